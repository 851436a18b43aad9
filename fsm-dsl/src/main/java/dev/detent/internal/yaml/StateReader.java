package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.definition.State;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.yaml.YamlNode.Entry;
import dev.detent.internal.yaml.YamlNode.Mapping;
import java.util.ArrayList;
import java.util.List;

/** Reads {@code states} and the settings of each state. The limit on nesting bounds the depth of the recursion. */
final class StateReader {
    private StateReader() {}

    static List<State> states(MapReader parent) {
        List<State> states = new ArrayList<>();
        if (parent.node("states").orElse(null) instanceof Mapping map) {
            parent.markPartial(map.partial());
            addAll(map, parent, states);
            return states;
        }
        for (YamlNode item : parent.items("states")) {
            if (item instanceof Mapping map) {
                parent.mismatch(
                        item,
                        "a state in a list",
                        "a name",
                        "to give states settings, make 'states' a map: no '-', and a ':' after each name");
                // Declare the map's keys as states anyway, so that transitions which name them are not reported.
                map.entries()
                        .forEach(entry -> states.add(State.plain(
                                new Name(entry.key().text(), entry.key().place()))));
            } else {
                parent.name(item, "a state").map(State::plain).ifPresent(states::add);
            }
        }
        return states;
    }

    private static void addAll(Mapping map, MapReader parent, List<State> states) {
        for (Entry entry : map.entries()) {
            parent.name(entry.key(), "a state").ifPresent(name -> states.add(state(name, entry.value(), parent)));
        }
    }

    private static State state(Name name, YamlNode settings, MapReader parent) {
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
        MapReader reader = parent.nested(map, AllowedKeys.STATE);
        return State.builder(name)
                .description(reader.text("description"))
                .isFinal(reader.flag("final"))
                .accepting(reader.flag("accepting"))
                .entry(effects(reader, "entry"))
                .exit(effects(reader, "exit"))
                .tags(Name.texts(reader.names("tags")))
                .was(reader.names("was"))
                .allow(reader.names("allow"))
                .nesting(nesting(reader, parent))
                .defer(reader.names("defer"))
                .task(TaskReader.read(reader))
                .childInstances(ChildrenReader.read(reader))
                .compensates(reader.flag("compensate"))
                .output(reader.names("output"))
                .partial(reader.isPartial())
                .build();
    }

    private static Nesting nesting(MapReader state, MapReader parent) {
        boolean wasComplete = !state.isPartial();
        Nesting.Kind kind = kind(state);
        String key = kind.isHistory() ? "default" : "initial";
        String wrongKey = kind.isHistory() ? "initial" : "default";
        if (state.has(wrongKey)) {
            state.report(
                    DiagnosticCode.UNKNOWN_KEY,
                    state.placeOf(wrongKey),
                    (kind.isHistory() ? "a history state has no key " : "only a history state has the key ")
                            + quote(wrongKey),
                    NameSuggester.didYouMean(key));
        }
        Nesting nesting = new Nesting(kind, states(state), state.nonEmptyNames(key), List.of());
        // Nesting decides which states are reachable, so an error in the nesting marks the parent as partial too, and
        // through the parent the whole definition.
        parent.markPartial(state.isPartial() && (wasComplete || !nesting.equals(Nesting.NONE)));
        return nesting;
    }

    private static Nesting.Kind kind(MapReader state) {
        boolean parallel = state.flag("parallel");
        YamlNode history = state.node("history").orElse(null);
        if (history == null) {
            return parallel ? Nesting.Kind.PARALLEL : Nesting.Kind.PLAIN;
        }
        String depth = history instanceof YamlNode.Scalar word ? word.text() : "";
        if (!depth.equals("shallow") && !depth.equals("deep")) {
            state.mismatch(
                    history,
                    "'history'",
                    "shallow or deep",
                    "shallow remembers the last active child, and deep remembers the last active leaves");
        } else if (parallel) {
            state.report(
                    DiagnosticCode.SYNTAX,
                    state.placeOf("history"),
                    "a state cannot be both parallel and a history state",
                    "declare the history state as one of its children");
        }
        return depth.equals("deep") ? Nesting.Kind.DEEP_HISTORY : Nesting.Kind.SHALLOW_HISTORY;
    }

    private static List<Effect> effects(MapReader state, String key) {
        List<Effect> effects = new ArrayList<>();
        for (YamlNode item : state.items(key)) {
            if (item instanceof Mapping map) {
                effects.addAll(EffectReader.read(state.nested(map, AllowedKeys.EFFECTS)));
            } else {
                state.name(item, state.roleOfItem(key))
                        .ifPresent(name -> effects.add(new Effect(Effect.Kind.DO, name)));
            }
        }
        return effects;
    }
}
