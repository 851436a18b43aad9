package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.model.Effect;
import dev.detent.internal.model.Name;
import dev.detent.internal.model.State;
import dev.detent.internal.yaml.YamlNode.Entry;
import dev.detent.internal.yaml.YamlNode.Mapping;
import java.util.ArrayList;
import java.util.List;

/** Reads {@code states}, and the settings of each. It recurses only as deep as the nesting limit lets a file go. */
final class StateReader {
    private StateReader() {}

    static List<State> states(Fields parent, Limits limits) {
        List<State> states = new ArrayList<>();
        if (parent.node("states").orElse(null) instanceof Mapping map) {
            parent.markPartial(map.partial());
            addAll(map, parent, states, limits);
            return states;
        }
        for (YamlNode item : parent.items("states")) {
            if (item instanceof Mapping map) {
                parent.mismatch(
                        item,
                        "a state in a list",
                        "a name",
                        "to give states settings, make 'states' a map: no '-', and a ':' after each name");
                // Read as it was meant, so that transitions still find these states.
                map.entries()
                        .forEach(entry -> states.add(State.plain(
                                new Name(entry.key().text(), entry.key().place()))));
            } else {
                parent.name(item, "a state").map(State::plain).ifPresent(states::add);
            }
        }
        return states;
    }

    private static void addAll(Mapping map, Fields parent, List<State> states, Limits limits) {
        for (Entry entry : map.entries()) {
            parent.name(entry.key(), "a state")
                    .ifPresent(name -> states.add(state(name, entry.value(), parent, limits)));
        }
    }

    private static State state(Name name, YamlNode settings, Fields parent, Limits limits) {
        if (settings.isNull()) {
            return State.plain(name);
        }
        if (!(settings instanceof Mapping map)) {
            parent.mismatch(
                    settings,
                    "the settings of " + quote(name.text()),
                    "a map",
                    "write them as {final: true}, or leave them empty");
            return State.plain(name);
        }
        Fields fields = parent.nested(map, Keys.STATE);
        State state = new State(
                name,
                fields.text("description"),
                fields.flag("final"),
                fields.flag("accepting"),
                effects(fields, "entry", limits),
                effects(fields, "exit", limits),
                Name.texts(fields.names("tags")),
                fields.names("was"),
                fields.names("allow"),
                states(fields, limits),
                fields.isPartial());
        // Nesting decides what is reachable, and the checks cannot follow it.
        parent.markPartial(!state.children().isEmpty());
        return state;
    }

    private static List<Effect> effects(Fields state, String key, Limits limits) {
        List<Effect> effects = new ArrayList<>();
        for (YamlNode item : state.items(key)) {
            if (item instanceof Mapping map) {
                effects.addAll(TransitionReader.effects(state.nested(map, Keys.EFFECTS), limits));
            } else {
                state.name(item, quote(key)).ifPresent(name -> effects.add(new Effect(Effect.Kind.DO, name)));
            }
        }
        return effects;
    }
}
