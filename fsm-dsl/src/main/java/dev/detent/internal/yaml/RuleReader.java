package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Rule;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.yaml.YamlNode.Entry;
import dev.detent.internal.yaml.YamlNode.Mapping;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads the {@code rules} of a workflow. A rule whose claim cannot be read is reported and left out. */
final class RuleReader {
    private static final List<String> KINDS = List.of("forbid", "never", "must", "invariant", "eventually");

    /** The keys that belong to one kind of rule, each with its kind. */
    private static final Map<String, String> KIND_OF_KEY =
            new TreeMap<>(Map.of("in", "invariant", "from", "eventually", "within", "eventually"));

    private RuleReader() {}

    static List<Rule> read(MapReader workflow) {
        List<Rule> rules = new ArrayList<>();
        for (Entry entry : workflow.entries("rules", "{name: {never: pattern}}")) {
            Optional<Name> name = workflow.name(entry.key(), "a rule");
            if (entry.value() instanceof Mapping map) {
                name.flatMap(known -> rule(known, workflow.nested(map, AllowedKeys.RULE)))
                        .ifPresent(rules::add);
            } else {
                workflow.mismatch(
                        entry.value(),
                        "the rule " + quote(entry.key().text()),
                        "a map",
                        "give the rule a name, and under it one of " + MessageText.list(KINDS));
            }
        }
        return rules;
    }

    private static Optional<Rule> rule(Name name, MapReader reader) {
        List<String> kinds = KINDS.stream().filter(reader::has).toList();
        if (kinds.size() != 1) {
            if (!reader.isPartial()) {
                reader.report(
                        DiagnosticCode.SYNTAX,
                        kinds.isEmpty() ? name.place() : reader.placeOf(kinds.get(1)),
                        "a rule needs exactly one of " + MessageText.list(KINDS) + ", but this has "
                                + (kinds.isEmpty() ? "none" : MessageText.list(kinds)),
                        "write a rule for each claim");
            }
            return Optional.empty();
        }
        String kind = kinds.get(0);
        YamlNode node = reader.node(kind).orElseThrow();
        ParsedExpression given = reader.node("given")
                .flatMap(text -> reader.parseExpression(reader.excerpt(text, "'given'", "a guard")))
                .orElse(null);
        KIND_OF_KEY.forEach((key, owner) -> {
            if (reader.has(key) && !owner.equals(kind)) {
                reader.report(
                        DiagnosticCode.SYNTAX,
                        reader.placeOf(key),
                        quote(key) + " belongs to a rule with " + quote(owner),
                        "remove it, or write another rule");
            }
        });
        Optional<Rule.Claim> claim = switch (kind) {
            case "forbid" -> forbid(node, reader);
            case "invariant" ->
                Optional.ofNullable(reader.expression(kind))
                        .map(condition ->
                                new Rule.Invariant(condition, reader.name("in").orElse(null)));
            case "eventually" -> eventually(reader);
            default ->
                reader.excerpt(node, quote(kind), "a pattern")
                        .map(pattern -> kind.equals("never") ? new Rule.Never(pattern) : new Rule.Must(pattern));
        };

        return claim.map(parsed -> new Rule(name, reader.placeOf(kind), parsed, given));
    }

    private static Optional<Rule.Claim> forbid(YamlNode node, MapReader rule) {
        if (!(node instanceof Mapping map)) {
            rule.mismatch(node, "'forbid'", "a map", "write it as {from: A, to: B}");
            return Optional.empty();
        }
        MapReader reader = rule.nested(map, AllowedKeys.FORBID);
        if (!reader.isPartial() && !(reader.has("from") && reader.has("to"))) {
            reader.report(
                    DiagnosticCode.SYNTAX,
                    map.place(),
                    "'forbid' needs both 'from' and 'to'",
                    "write it as {from: A, to: B}");
        }
        Optional<Name> to = reader.name("to");
        return reader.name("from").flatMap(from -> to.map(target -> new Rule.Forbid(from, target)));
    }

    private static Optional<Rule.Claim> eventually(MapReader reader) {
        if (!reader.has("from") && !reader.isPartial()) {
            reader.report(
                    DiagnosticCode.SYNTAX,
                    reader.placeOf("eventually"),
                    "'eventually' needs 'from'",
                    "name the state from whose entry on the rule applies");
        }
        List<Name> targets = reader.nonEmptyNames("eventually");
        Duration within = reader.duration("within", false).orElse(null);
        return reader.name("from")
                .filter(from -> !targets.isEmpty())
                .map(from -> new Rule.Eventually(from, targets, within));
    }
}
