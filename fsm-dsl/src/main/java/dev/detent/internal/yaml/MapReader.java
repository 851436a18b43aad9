package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.TimerDeclaration;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.ParsedTemplate;
import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.UntypedText;
import dev.detent.internal.expr.ValueConversion;
import dev.detent.internal.input.ReadingBudget;
import dev.detent.internal.time.Durations;
import dev.detent.internal.time.Timestamps;
import dev.detent.internal.yaml.YamlNode.Entry;
import dev.detent.internal.yaml.YamlNode.Faulty;
import dev.detent.internal.yaml.YamlNode.Mapping;
import dev.detent.internal.yaml.YamlNode.Scalar;
import dev.detent.internal.yaml.YamlNode.Sequence;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of one YAML map by key and type. An invalid value is reported and then treated as absent, and the
 * map is marked as partial. A misspelled key is reported and then read as the key that was probably meant.
 */
final class MapReader {
    private final ReadingBudget budget;
    private final Findings findings;
    private final Map<String, Entry> entries = new HashMap<>();
    private final NullHandling nulls;
    private boolean partial;

    /** Creates a reader for the top-level map of a document. */
    MapReader(Mapping map, AllowedKeys keys, ReadingBudget budget, Findings findings) {
        this(map, keys, new NullHandling(map), budget, findings);
    }

    private MapReader(Mapping map, AllowedKeys keys, NullHandling nulls, ReadingBudget budget, Findings findings) {
        this.nulls = nulls;
        this.budget = budget;
        this.findings = findings;
        partial = map.partial();
        List<Entry> others = new ArrayList<>();
        for (Entry entry : map.entries()) {
            if (!keys.known().contains(entry.key().text())) {
                others.add(entry);
            } else if (!nulls.countsAsAbsent(entry)) {
                entries.put(entry.key().text(), entry);
            }
        }
        others.forEach(entry -> reportKey(entry, keys));
    }

    private void reportKey(Entry entry, AllowedKeys keys) {
        String key = entry.key().text();
        SourceSpan place = entry.key().place();
        Optional<String> meant = keys.closestKey(key).filter(likely -> !entries.containsKey(likely));
        String message = keys.owner() + " has no key " + quote(key);
        if (meant.isPresent() && !entry.value().isNull()) {
            findings.add(DiagnosticCode.UNKNOWN_KEY, place, message, NameSuggester.didYouMean(meant.get()));
            entries.put(meant.get(), entry);
        } else {
            report(DiagnosticCode.UNKNOWN_KEY, place, message, keys.help(entry, meant, has("states")));
        }
    }

    /** Returns whether something in this map was reported and left out. */
    boolean isPartial() {
        return partial;
    }

    boolean has(String key) {
        return entries.containsKey(key);
    }

    /** Returns the span of a key, which must be present in the map. */
    SourceSpan placeOf(String key) {
        return requireNonNull(entries.get(key)).key().place();
    }

    Optional<YamlNode> node(String key) {
        return Optional.ofNullable(entries.get(key)).map(Entry::value);
    }

    /**
     * Returns the items of the list under a key. A single value counts as a list of one item, and an absent or empty
     * value counts as an empty list.
     */
    List<YamlNode> items(String key) {
        return node(key).map(MapReader::items).orElse(List.of());
    }

    static List<YamlNode> items(YamlNode node) {
        if (node instanceof Sequence list) {
            return list.items();
        }
        return node instanceof Scalar scalar && scalar.plain() && scalar.text().isEmpty() ? List.of() : List.of(node);
    }

    Optional<Name> name(String key) {
        return node(key).flatMap(node -> name(node, quote(key)));
    }

    /**
     * Returns the name in a node, or empty if the node is not a name, which is reported as an error.
     *
     * @param what what a diagnostic calls the value, such as "a state"
     */
    Optional<Name> name(YamlNode node, String what) {
        if (node instanceof Scalar scalar && !scalar.text().isEmpty()) {
            return Optional.of(new Name(scalar.text(), scalar.place()));
        }
        mismatch(
                node,
                what,
                "a name",
                node instanceof Scalar
                        ? "write the name here"
                        : "write one name; quote it if it has brackets or a colon");
        return Optional.empty();
    }

    List<Name> names(String key) {
        List<Name> names = new ArrayList<>();
        for (YamlNode item : items(key)) {
            name(item, roleOfItem(key)).ifPresent(names::add);
        }
        return List.copyOf(names);
    }

    /** Returns what a diagnostic calls one of the {@link #items} of a key. */
    String roleOfItem(String key) {
        return (node(key).orElse(null) instanceof Sequence ? "an item of " : "") + quote(key);
    }

    /** Returns the names under a key, as {@link #names} does, but reports a key that is present with no names. */
    List<Name> nonEmptyNames(String key) {
        if (has(key) && items(key).isEmpty()) {
            report(
                    DiagnosticCode.TYPE_MISMATCH,
                    placeOf(key),
                    quote(key) + " is empty",
                    "give it a name, or a list of names");
        }
        return names(key);
    }

    @Nullable
    String text(String key) {
        YamlNode node = node(key).orElse(null);
        if (node instanceof Scalar scalar) {
            return scalar.text().isEmpty() ? null : scalar.text();
        }
        if (node != null) {
            mismatch(node, quote(key), "text", "quote it if it has brackets or a colon");
        }
        return null;
    }

    /**
     * Returns the entries of the map under a key. The keys of that map are the user's own names, so none is checked.
     */
    List<Entry> entries(String key, String example) {
        YamlNode node = node(key).orElse(null);
        if (node instanceof Mapping map) {
            return map.entries();
        }
        if (node != null && !node.isNull()) {
            mismatch(node, quote(key), "a map", "write it as " + example);
        }
        return List.of();
    }

    /** Returns the text of an expression or a pattern, or empty if the node has no such text, which is an error. */
    Optional<SourceExcerpt> excerpt(YamlNode node, String what, String expected) {
        if (node instanceof Scalar scalar && !scalar.text().isBlank() && !nulls.isUndeclared(node)) {
            return Optional.of(ScalarLocator.of(scalar));
        }
        mismatch(
                node,
                what,
                expected,
                node instanceof Scalar
                        ? "write it here; the empty string is '\"\"'"
                        : "quote it: YAML reads a leading bracket as a list or a map");
        return Optional.empty();
    }

    /** Returns whether a node is spelled as YAML's null, and that spelling is not a name in this document. */
    boolean meansNull(YamlNode node) {
        return nulls.isUndeclared(node);
    }

    Optional<ParsedExpression> parseExpression(Optional<SourceExcerpt> text) {
        Optional<ParsedExpression> expression = text.flatMap(budget::parse);
        partial |= expression.isEmpty();
        return expression;
    }

    /** Returns the expression under a key, or null if there is none or it is faulty. */
    @Nullable
    ParsedExpression expression(String key) {
        return node(key)
                .flatMap(node -> parseExpression(excerpt(node, quote(key), "an expression")))
                .orElse(null);
    }

    /** Returns the reason under a key, or null if there is none or it is faulty. */
    @Nullable
    ParsedTemplate template(String key) {
        if (text(key) == null) {
            return null;
        }
        Optional<ParsedTemplate> template =
                ParsedTemplate.parse(ScalarLocator.of((Scalar) node(key).orElseThrow()), budget::parse, findings);
        partial |= template.isEmpty();
        return template.orElse(null);
    }

    /** Returns the timer under the key of its kind, which must be present, or null if the timer is faulty. */
    @Nullable
    TimerDeclaration timer(TimerDeclaration.Kind kind, @Nullable Name calendar) {
        String key = MessageText.kebabCase(kind);
        YamlNode node = node(key).orElseThrow();
        if (!(node instanceof Scalar scalar)) {
            boolean isTime = kind == TimerDeclaration.Kind.AT;
            mismatch(
                    node,
                    quote(key),
                    isTime ? "a timestamp" : "a positive duration",
                    isTime ? Timestamps.FORMS : Durations.FORMS);
            return null;
        }
        Optional<TimerDeclaration> timer =
                TimerDeclaration.read(kind, ScalarLocator.of(scalar), calendar, budget::parse, findings);
        partial |= timer.isEmpty();
        return timer.orElse(null);
    }

    /** Returns the boolean under a key, or false if the key is absent or its value is invalid. */
    boolean flag(String key) {
        YamlNode node = node(key).orElse(null);
        Object value = node instanceof Scalar scalar
                ? ValueConversion.convert(new UntypedText(scalar.text()), Type.BOOL)
                : null;
        if (node != null && value == null) {
            mismatch(node, quote(key), "true or false", "write '" + key + ": true', or leave the key out");
        }
        return Boolean.TRUE.equals(value);
    }

    int positiveInteger(String key, int otherwise) {
        YamlNode node = node(key).orElse(null);
        if (node instanceof Scalar scalar
                && scalar.text().matches("0*[1-9][0-9]{0,9}")
                && Long.parseLong(scalar.text()) <= Integer.MAX_VALUE) {
            return Integer.parseInt(scalar.text());
        }
        if (node != null && !(node instanceof Faulty)) {
            // This avoids mismatch(), which would mark the map as partial. A wrong number affects no other check.
            String message = quote(key) + " must be a positive integer, but is " + node.describe();
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    node.place(),
                    message,
                    "write a whole number from 1 to " + Integer.MAX_VALUE);
        }
        return otherwise;
    }

    /** Returns the duration under a key. Returns empty if the key is absent, or after reporting an invalid value. */
    Optional<Duration> duration(String key, boolean mayBeZero) {
        YamlNode node = node(key).orElse(null);
        Optional<Duration> duration = node instanceof Scalar scalar
                ? Durations.parse(scalar.text()).filter(time -> mayBeZero || !time.isZero())
                : Optional.empty();
        if (node != null && duration.isEmpty()) {
            mismatch(node, quote(key), mayBeZero ? "a duration" : "a positive duration", Durations.FORMS);
        }
        return duration;
    }

    void mismatch(YamlNode node, String what, String expected, String help) {
        partial = true;
        if (!(node instanceof Faulty)) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    node.place(),
                    what + " must be " + expected + ", but is " + node.describe(),
                    help);
        }
    }

    void report(DiagnosticCode code, SourceSpan place, String message, String help) {
        partial = true;
        findings.add(code, place, message, help);
    }

    /** Returns a reader for a map that is nested in this one. */
    MapReader nested(Mapping map, AllowedKeys keys) {
        return new MapReader(map, keys, nulls, budget, findings);
    }

    /** Marks this map as partial if {@code leftOut}, which means that something within it was reported and left out. */
    void markPartial(boolean leftOut) {
        partial |= leftOut;
    }
}
