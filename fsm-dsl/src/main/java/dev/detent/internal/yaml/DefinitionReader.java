package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.CalendarDeclaration;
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
    /**
     * Each transition is charged to the reading budget for at least this many keys, because a transition with fewer
     * keys takes no less memory.
     */
    private static final int MIN_CHARGED_KEYS = 3;

    private DefinitionReader() {}

    /**
     * Returns the definition in a YAML document, or empty if the document's root is not a map.
     *
     * @param defaultName the workflow's name if the file gives none
     */
    static Optional<Definition> read(YamlNode root, String defaultName, ReadingBudget budget, Findings findings) {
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
        MapReader reader = new MapReader(map, AllowedKeys.WORKFLOW, budget, findings);
        Name name = reader.name("workflow").orElse(new Name(defaultName, map.place()));
        int version = reader.positiveInteger("version", 1);
        String description = reader.text("description");
        List<State> states = StateReader.states(reader);
        List<Name> initial = reader.nonEmptyNames("initial");
        Map<String, List<FieldDeclaration>> payloads = new HashMap<>();
        List<Name> events = events(reader, payloads);
        List<Transition> transitions = transitions(reader, budget);
        List<Rule> rules = RuleReader.read(reader);
        FieldDeclarations schema = new FieldDeclarations(
                FieldReader.read(reader.node("data").orElse(null), "'data'", reader),
                FieldReader.read(reader.node("context").orElse(null), "'context'", reader),
                payloads,
                reader.names("dropped"));
        List<CalendarDeclaration> calendars = CalendarReader.read(reader);
        PatternDeclaration pattern = pattern(reader);
        boolean minimize = reader.flag("minimize");
        boolean nondeterministic = reader.flag("nondeterministic");
        List<Name> allow = reader.names("allow");
        return Optional.of(Definition.builder(name)
                .version(version)
                .description(description)
                .states(states)
                .initial(initial)
                .events(events)
                .transitions(transitions)
                .rules(rules)
                .schema(schema)
                .calendars(calendars)
                .pattern(pattern)
                .minimize(minimize)
                .nondeterministic(nondeterministic)
                .allow(allow)
                .prefixMatching(reader.flag("prefixMatching"))
                .partial(reader.isPartial())
                .build());
    }

    private static @Nullable PatternDeclaration pattern(MapReader reader) {
        Map<String, SourceExcerpt> definitions = new LinkedHashMap<>();
        List<Entry> defined = reader.entries("define", "{name: pattern}");
        for (Entry entry : defined) {
            reader.excerpt(entry.value(), quote(entry.key().text()), "a pattern")
                    .ifPresent(text -> definitions.put(entry.key().text(), text));
        }
        if (reader.has("define") && !reader.has("pattern")) {
            reader.report(
                    DiagnosticCode.SYNTAX,
                    reader.placeOf("define"),
                    "'define' names parts of a pattern, and there is none",
                    "add 'pattern', or remove this");
        }
        // The pattern is dropped if an entry of 'define' could not be read, because the pattern would mistake that
        // entry's name for an event.
        return reader.node("pattern")
                .flatMap(node -> reader.excerpt(node, "'pattern'", "a pattern"))
                .filter(text -> definitions.size() == defined.size())
                .map(text -> new PatternDeclaration(text, definitions))
                .orElse(null);
    }

    /**
     * Returns the declared events, and adds their payload fields to {@code payloads}. Returns null if no events are
     * declared, or if an item in their list cannot be read.
     */
    private static @Nullable List<Name> events(MapReader reader, Map<String, List<FieldDeclaration>> payloads) {
        YamlNode node = reader.node("events").orElse(null);
        if (node == null || node.isNull()) {
            return null;
        }
        if (!(node instanceof Mapping map)) {
            List<Name> names = reader.names("events");
            // An incomplete list is dropped. Otherwise the transitions on the missing event would be reported too.
            return names.size() == reader.items("events").size() ? names : null;
        }
        List<Name> names = new ArrayList<>();
        for (Entry entry : map.entries()) {
            reader.name(entry.key(), "an event").ifPresent(names::add);
            List<FieldDeclaration> payload = FieldReader.read(
                    entry.value(), "the payload of " + quote(entry.key().text()), reader);
            if (!payload.isEmpty()) {
                payloads.put(entry.key().text(), payload);
            }
        }
        return names;
    }

    private static List<Transition> transitions(MapReader reader, ReadingBudget budget) {
        List<Transition> transitions = new ArrayList<>();
        for (YamlNode item : reader.items("transitions")) {
            if (item instanceof Mapping map) {
                budget.spend(Math.max(0, MIN_CHARGED_KEYS - map.entries().size()), map.place());
                transitions.add(TransitionReader.read(map.place(), reader.nested(map, AllowedKeys.TRANSITION)));
            } else if (!item.isNull()) {
                reader.mismatch(item, "a transition", "a map", "write it as {from: A, on: event, to: B}");
            }
        }
        return transitions;
    }
}
