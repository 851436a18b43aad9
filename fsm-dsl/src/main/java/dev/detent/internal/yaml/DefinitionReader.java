package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.FieldDeclarations;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.PatternDeclaration;
import dev.detent.internal.definition.Rule;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.input.ReadingBudget;
import dev.detent.internal.yaml.YamlNode.Entry;
import dev.detent.internal.yaml.YamlNode.Faulty;
import dev.detent.internal.yaml.YamlNode.Mapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the top level of a workflow file. */
final class DefinitionReader {
    /** A transition with fewer keys takes no less memory. */
    private static final int USUAL_KEYS = 3;

    private DefinitionReader() {}

    /** @param defaultName the workflow's name if the file gives none */
    static Optional<Definition> read(YamlNode root, String defaultName, ReadingBudget quota, Findings findings) {
        if (!(root instanceof Mapping map)) {
            if (!(root instanceof Faulty)) {
                findings.add(
                        DiagnosticCode.TYPE_MISMATCH,
                        root.place(),
                        "a workflow must be a map, but this is " + root.describe(),
                        "start with keys such as 'states:' and 'transitions:'");
            }
            return Optional.empty();
        }
        MapReader fields = new MapReader(map, AllowedKeys.WORKFLOW, quota, findings);
        Name name = fields.name("workflow").orElse(new Name(defaultName, map.place()));
        int version = fields.positiveInteger("version", 1);
        String description = fields.text("description");
        List<State> states = StateReader.states(fields);
        List<Name> initial = fields.someNames("initial");
        Map<String, List<FieldDeclaration>> payloads = new HashMap<>();
        List<Name> events = events(fields, payloads);
        List<Transition> transitions = transitions(fields, quota);
        List<Rule> rules = RuleReader.read(fields);
        FieldDeclarations schema = new FieldDeclarations(
                FieldReader.read(fields.node("data").orElse(null), "'data'", fields),
                FieldReader.read(fields.node("context").orElse(null), "'context'", fields),
                payloads);
        PatternDeclaration pattern = pattern(fields);
        boolean minimize = fields.flag("minimize");
        boolean nondeterministic = fields.flag("nondeterministic");
        List<Name> allow = fields.names("allow");
        return Optional.of(Definition.builder(name)
                .version(version)
                .description(description)
                .states(states)
                .initial(initial)
                .events(events)
                .transitions(transitions)
                .rules(rules)
                .schema(schema)
                .pattern(pattern)
                .minimize(minimize)
                .nondeterministic(nondeterministic)
                .allow(allow)
                .prefixMatching(fields.flag("prefixMatching"))
                .partial(fields.isPartial())
                .build());
    }

    private static @Nullable PatternDeclaration pattern(MapReader fields) {
        Map<String, SourceExcerpt> definitions = new LinkedHashMap<>();
        List<Entry> defined = fields.entries("define", "{name: pattern}");
        for (Entry entry : defined) {
            fields.excerpt(entry.value(), quote(entry.key().text()), "a pattern")
                    .ifPresent(text -> definitions.put(entry.key().text(), text));
        }
        if (fields.has("define") && !fields.has("pattern")) {
            fields.report(
                    DiagnosticCode.SYNTAX,
                    fields.placeOf("define"),
                    "'define' names parts of a pattern, and there is none",
                    "add 'pattern', or remove this");
        }
        // Without one of its definitions, a pattern would take that name for an event.
        return fields.node("pattern")
                .flatMap(node -> fields.excerpt(node, "'pattern'", "a pattern"))
                .filter(text -> definitions.size() == defined.size())
                .map(text -> new PatternDeclaration(text, definitions))
                .orElse(null);
    }

    /** Gives the events, and adds the fields of those that have any to {@code payloads}. */
    private static @Nullable List<Name> events(MapReader fields, Map<String, List<FieldDeclaration>> payloads) {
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
            List<FieldDeclaration> payload = FieldReader.read(
                    entry.value(), "the payload of " + quote(entry.key().text()), fields);
            if (!payload.isEmpty()) {
                payloads.put(entry.key().text(), payload);
            }
        }
        return names;
    }

    private static List<Transition> transitions(MapReader fields, ReadingBudget quota) {
        List<Transition> transitions = new ArrayList<>();
        for (YamlNode item : fields.items("transitions")) {
            if (item instanceof Mapping map) {
                quota.spend(Math.max(0, USUAL_KEYS - map.entries().size()), map.place());
                transitions.add(TransitionReader.read(map.place(), fields.nested(map, AllowedKeys.TRANSITION)));
            } else if (!item.isNull()) {
                fields.mismatch(item, "a transition", "a map", "write it as {from: A, on: event, to: B}");
            }
        }
        return transitions;
    }
}
