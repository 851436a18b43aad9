package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.model.Definition;
import dev.detent.internal.model.Name;
import dev.detent.internal.model.State;
import dev.detent.internal.model.Transition;
import dev.detent.internal.yaml.YamlNode.Entry;
import dev.detent.internal.yaml.YamlNode.Faulty;
import dev.detent.internal.yaml.YamlNode.Mapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the top level of a workflow file. */
final class DefinitionReader {
    private DefinitionReader() {}

    /** @param defaultName the workflow's name if the file gives none */
    static Optional<Definition> read(YamlNode root, String defaultName, Findings findings) {
        if (!(root instanceof Mapping map)) {
            if (!(root instanceof Faulty)) {
                findings.add(
                        Code.TYPE_MISMATCH,
                        root.place(),
                        "a workflow must be a map, but this is " + root.describe(),
                        "start with keys such as 'states:' and 'transitions:'");
            }
            return Optional.empty();
        }
        Fields fields = new Fields(map, Keys.WORKFLOW, findings);
        Name name = fields.name("workflow").orElse(new Name(defaultName, map.place()));
        int version = fields.positiveInteger("version", 1);
        String description = fields.text("description");
        List<State> states = StateReader.states(fields);
        Name initial = fields.name("initial").orElse(null);
        List<Name> events = events(fields);
        List<Transition> transitions = transitions(fields);
        boolean minimize = fields.flag("minimize");
        boolean nondeterministic = fields.flag("nondeterministic");
        List<Name> allow = fields.names("allow");
        return Optional.of(new Definition(
                name,
                version,
                description,
                states,
                initial,
                events,
                transitions,
                minimize,
                nondeterministic,
                allow,
                fields.isPartial()));
    }

    private static @Nullable List<Name> events(Fields fields) {
        YamlNode node = fields.node("events").orElse(null);
        if (node == null || node.isNull()) {
            return null;
        }
        if (!(node instanceof Mapping map)) {
            List<Name> names = fields.names("events");
            // With an event missing from the list, its transitions would be reported too.
            return names.size() == fields.items("events").size() ? names : null;
        }
        List<Name> names = new ArrayList<>();
        for (Entry entry : map.entries()) {
            fields.name(entry.key(), "an event").ifPresent(names::add);
            if (entry.value() instanceof Mapping payload) {
                if (!payload.entries().isEmpty()) {
                    fields.report(
                            Code.UNSUPPORTED,
                            payload.place(),
                            "payload fields are not supported yet",
                            "remove them; Java guards and actions get the payload from their call");
                }
            } else if (!entry.value().isNull()) {
                fields.mismatch(
                        entry.value(), "the payload of " + quote(entry.key().text()), "a map", "leave it empty");
            }
        }
        return names;
    }

    private static List<Transition> transitions(Fields fields) {
        List<Transition> transitions = new ArrayList<>();
        for (YamlNode item : fields.items("transitions")) {
            if (item instanceof Mapping map) {
                transitions.add(TransitionReader.read(map.place(), fields.nested(map, Keys.TRANSITION)));
            } else if (!item.isNull()) {
                fields.mismatch(item, "a transition", "a map", "write it as {from: A, on: event, to: B}");
            }
        }
        return transitions;
    }
}
