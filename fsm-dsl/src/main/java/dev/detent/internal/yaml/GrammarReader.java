package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.input.ReadingBudget;
import dev.detent.internal.syntax.CompiledGrammar;
import dev.detent.internal.syntax.Grammar;
import dev.detent.internal.syntax.SyntaxException;
import dev.detent.internal.syntax.TooLargeException;
import dev.detent.internal.yaml.YamlNode.Entry;
import dev.detent.internal.yaml.YamlNode.Faulty;
import dev.detent.internal.yaml.YamlNode.Mapping;
import dev.detent.internal.yaml.YamlNode.Scalar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Reads a grammar file, and builds its tables. */
final class GrammarReader {
    private static final AllowedKeys KEYS = new AllowedKeys(
            "a grammar",
            List.of("define", "tokens", "skip", "rules"),
            Map.of("definitions", "define", "terminals", "tokens", "ignore", "skip", "productions", "rules"));

    private final MapReader sections;
    private final Grammar.Builder builder;
    private final Set<String> tokens = new HashSet<>();
    private final Map<String, SourceSpan> rules = new HashMap<>();

    /** The span of the part that was read last. If a limit is exceeded, the error is reported there. */
    private SourceSpan lastReadSpan;

    private GrammarReader(Mapping map, ReadingBudget budget, Findings findings) {
        sections = new MapReader(map, KEYS, budget, findings);
        builder = Grammar.builder(budget.limits());
        lastReadSpan = map.place();
    }

    static Optional<CompiledGrammar> read(YamlNode root, ReadingBudget budget, Findings findings) {
        if (!(root instanceof Mapping map)) {
            if (!(root instanceof Faulty)) {
                String message = "a grammar must be a map, but this is " + root.describe();
                findings.add(DiagnosticCode.TYPE_MISMATCH, root.place(), message, FileKind.GRAMMAR.requiredKeyHelp());
            }
            return Optional.empty();
        }
        GrammarReader reader = new GrammarReader(map, budget, findings);
        try {
            reader.readSections(map.place());
            if (findings.hasErrors()) {
                return Optional.empty();
            }
            Grammar grammar = reader.builder.build();
            reader.reportUnproductiveRules(grammar);
            reader.lastReadSpan = map.place();
            return findings.hasErrors()
                    ? Optional.empty()
                    : Optional.of(CompiledGrammar.analyze(grammar, budget.limits()));
        } catch (TooLargeException refusal) {
            refusal.report(budget.limits(), reader.lastReadSpan, findings);
            return Optional.empty();
        }
    }

    private void readSections(SourceSpan start) {
        entries("define").forEach(this::define);
        for (Entry entry : entries("tokens")) {
            String name = entry.key().text();
            if (isSymbol(entry.key())) {
                tokens.add(name);
                pattern(entry.value(), "the token " + quote(name), text -> builder.token(name, text));
            }
        }
        sections.items("skip").forEach(item -> pattern(item, "'skip'", builder::skip));
        entries("rules").forEach(this::rule);
        if (rules.isEmpty() && !sections.isPartial()) {
            sections.report(
                    DiagnosticCode.SYNTAX,
                    start,
                    "the grammar has no rules",
                    "add 'rules:', and under it 'S: [a S, b]'");
        }
    }

    private List<Entry> entries(String key) {
        YamlNode node = sections.node(key).orElse(null);
        if (node instanceof Mapping map) {
            sections.markPartial(map.partial());
            return map.entries();
        }
        if (node != null && !node.isNull()) {
            sections.mismatch(node, quote(key), "a map", "write a line 'name: value' for each");
        }
        return List.of();
    }

    private void define(Entry entry) {
        String name = entry.key().text();
        if (!name.matches("[\\p{L}_][^{}]*")) {
            sections.report(
                    DiagnosticCode.SYNTAX,
                    entry.key().place(),
                    quote(name) + " cannot name a definition",
                    "start the name with a letter or '_', and leave out braces");
        } else if (!pattern(entry.value(), "the definition " + quote(name), text -> builder.define(name, text))) {
            // Define the name with a placeholder pattern, so that each use of the name is not reported as well.
            builder.define(name, ".");
        }
    }

    /** Passes a pattern to {@code use}, and returns whether the pattern was valid. An invalid pattern is reported. */
    private boolean pattern(YamlNode node, String what, Consumer<String> use) {
        if (!(node instanceof Scalar scalar) || scalar.text().isEmpty()) {
            sections.mismatch(node, what, "a pattern", "put the pattern in single quotes, as in '[0-9]+'");
            return false;
        }
        lastReadSpan = scalar.place();
        try {
            use.accept(scalar.text());
            return true;
        } catch (SyntaxException mistake) {
            sections.report(
                    DiagnosticCode.SYNTAX,
                    errorSpan(scalar, mistake),
                    mistake.getMessage(),
                    "a pattern consists of characters, and | * + ? {n} {n,m} ( ) . [a-z] [^a-z] {name}");
            return false;
        }
    }

    /**
     * Returns the span of a syntax error within a scalar. If the scalar was written with an escape or a folded line,
     * returns the span of the whole scalar.
     */
    private static SourceSpan errorSpan(Scalar scalar, SyntaxException mistake) {
        String text = scalar.text();
        SourceSpan whole = scalar.place();
        int quote = scalar.plain() ? 0 : 1;
        if (whole.length() != text.codePointCount(0, text.length()) + 2 * quote) {
            return whole;
        }
        return new SourceSpan(
                whole.source(),
                whole.line(),
                whole.column() + quote + text.codePointCount(0, mistake.offset()),
                text.codePointCount(mistake.offset(), mistake.offset() + mistake.length()));
    }

    private void rule(Entry entry) {
        String head = entry.key().text();
        lastReadSpan = entry.key().place();
        if (!isSymbol(entry.key())) {
            return;
        }
        if (tokens.contains(head)) {
            sections.report(
                    DiagnosticCode.DUPLICATE_KEY,
                    lastReadSpan,
                    quote(head) + " is both a token and a rule",
                    "rename one of them");
            return;
        }
        rules.put(head, lastReadSpan);
        List<YamlNode> alternatives = MapReader.items(entry.value());
        if (alternatives.isEmpty()) {
            String message = "the rule " + quote(head) + " has no alternative";
            sections.report(
                    DiagnosticCode.TYPE_MISMATCH,
                    lastReadSpan,
                    message,
                    "list its alternatives; \"\" is the empty one");
        }
        for (YamlNode alternative : alternatives) {
            if (alternative instanceof Scalar scalar) {
                builder.rule(head, scalar.text());
            } else {
                sections.mismatch(alternative, "an alternative", "text", "quote it if it has brackets or a colon");
            }
        }
    }

    private boolean isSymbol(Scalar key) {
        boolean valid = key.text().matches("\\S+");
        if (!valid) {
            sections.report(
                    DiagnosticCode.SYNTAX,
                    key.place(),
                    quote(key.text()) + " cannot name a token or a rule",
                    "use one word: spaces separate the symbols of an alternative");
        }
        return valid;
    }

    private void reportUnproductiveRules(Grammar grammar) {
        for (String rule : grammar.unproductiveRules()) {
            sections.report(
                    DiagnosticCode.SYNTAX,
                    rules.getOrDefault(rule, lastReadSpan),
                    "no text matches the rule " + quote(rule),
                    "each of its alternatives uses a rule that recurses without end; add an alternative that does not");
        }
    }
}
