package dev.detent.internal.expr;

import static java.util.stream.Collectors.joining;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.syntax.SyntaxException;
import dev.detent.internal.syntax.TooLargeException;
import dev.detent.internal.time.Durations;
import dev.detent.internal.time.Timestamps;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A guard or a value as it was written, with its syntax tree. Two parsed expressions are equal if their texts are. */
public final class ParsedExpression {
    private static final Pattern LONE_CALL = Pattern.compile("[A-Za-z_$][\\w$]*+\\(\\)");

    /** Matches a word that may be a timestamp or a duration, written as it is in a default. */
    private static final Pattern BARE_TIME =
            Pattern.compile("(?<![\\w.])(?:\\d{4}-\\d\\d-\\d\\d[T ]\\d[\\d:.]*+ ?(?:Z|[-+]\\d[\\d:]*+)|\\d[\\w.]*+)");

    private final SourceExcerpt excerpt;
    private final SyntaxNode tree;

    private ParsedExpression(SourceExcerpt excerpt, SyntaxNode tree) {
        this.excerpt = excerpt;
        this.tree = tree;
    }

    /** Returns an expression that calls one Java guard. The name is not parsed, so it may contain any characters. */
    public static ParsedExpression javaGuard(String name, SourceSpan place) {
        String text = name + "()";
        return new ParsedExpression(
                new SourceExcerpt(text, offset -> place),
                new SyntaxNode(SyntaxNode.Kind.JAVA_GUARD, name, List.of(), 0, text.length(), 1));
    }

    /** Returns the conditions joined by {@code &&}, for display. The result stands at the place of the first. */
    public static ParsedExpression allOf(List<ParsedExpression> conditions) {
        if (conditions.size() == 1) {
            return conditions.get(0);
        }
        String text = conditions.stream()
                .map(part -> List.of("||", "?:").contains(part.tree.text()) ? "(" + part + ")" : part.text())
                .collect(joining(" && "));
        SourceSpan place = conditions.get(0).place();
        return new ParsedExpression(
                new SourceExcerpt(text, offset -> place),
                new SyntaxNode(SyntaxNode.Kind.OPERATOR, "&&", List.of(), 0, text.length(), 1));
    }

    /** Returns the parsed expression, or empty after reporting why the text is not an expression. */
    public static Optional<ParsedExpression> parse(SourceExcerpt excerpt, Limits limits, Findings findings) {
        return parse(excerpt, () -> {}, limits, findings);
    }

    /**
     * Returns the parsed expression, or empty after reporting why the text is not an expression.
     *
     * @param eachToken runs for each token that the parser reads, so that the caller can count the tokens and throw if
     *     there are too many
     */
    public static Optional<ParsedExpression> parse(
            SourceExcerpt excerpt, Runnable eachToken, Limits limits, Findings findings) {
        String text = excerpt.text();
        // The most common guard is a single Java call, which needs no parser. Most workflows therefore never build the
        // parser's tables.
        if (LONE_CALL.matcher(text).matches()) {
            return Optional.of(javaGuard(text.substring(0, text.length() - 2), excerpt.place(0, text.length())));
        }
        try {
            return Optional.of(
                    new ParsedExpression(excerpt, ExpressionParser.parse(text, eachToken, limits.get(Limit.NESTING))));
        } catch (SyntaxException e) {
            findings.add(
                    DiagnosticCode.SYNTAX,
                    excerpt.place(e.offset(), e.length()),
                    e.getMessage(),
                    helpForBareTime(text, e.offset()).orElseGet(() -> help(text.substring(e.offset()))));
        } catch (ExpressionParser.TooDeepException e) {
            limits.report(
                    Limit.NESTING,
                    excerpt.place(e.offset, 1),
                    "the expression is too deep for the nesting limit of %,d, or has over " + ExpressionParser.MAX_DEPTH
                            + " levels of operators",
                    findings);
        } catch (TooLargeException e) {
            e.report(limits, excerpt.place(0, 1), findings);
        }
        return Optional.empty();
    }

    /** Returns how to write the timestamp or the duration in which a syntax error lies, or empty if it lies in none. */
    private static Optional<String> helpForBareTime(String text, int offset) {
        return BARE_TIME
                .matcher(text)
                .results()
                .filter(word -> word.start() <= offset && offset < word.end())
                .map(MatchResult::group)
                .findFirst()
                .flatMap(word -> Timestamps.parse(word)
                        .map(time -> "timestamp")
                        .or(() -> Durations.parseDelay(word).map(delay -> "duration"))
                        .map(function -> "in an expression, write it as " + function + "(\"" + word + "\")"));
    }

    private static String help(String rest) {
        if (rest.matches("(?s)=.*")) {
            return "compare with ==, !=, <= or >=";
        }
        if (rest.matches("(?si)(and\\b|or\\b|&|\\|).*")) {
            return "join conditions with && or ||";
        }
        if (rest.matches("(?s)[\"'\u2018-\u201F].*")) {
            return "put a string between two straight quotes of the same kind";
        }
        return rest.isEmpty()
                ? "the expression ends too soon; if YAML cut it short at a ',' or a '#', quote it"
                : "write an expression such as: amount > 100 && !blocked";
    }

    /** Returns the text of the expression on one line. */
    public String text() {
        return excerpt.text().indexOf('\n') < 0
                ? excerpt.text().strip()
                : Stream.of(excerpt.text().split("\n"))
                        .map(String::strip)
                        .filter(line -> !line.isEmpty())
                        .collect(joining(" "));
    }

    /** Returns the length of the text, as a measure of the memory that a checked copy of the expression takes. */
    public int length() {
        return excerpt.text().length();
    }

    SyntaxNode tree() {
        return tree;
    }

    public SourceSpan place() {
        return excerpt.place(0, excerpt.text().length());
    }

    public SourceSpan placeOf(SyntaxNode node) {
        return excerpt.place(node.offset(), node.end() - node.offset());
    }

    /** Returns every call of a Java guard, in written order. */
    public List<SyntaxNode> javaGuards() {
        List<SyntaxNode> calls = new ArrayList<>();
        collectJavaGuards(tree, calls);
        return calls;
    }

    /** Returns the names of the fields of one origin that the expression mentions, whether or not they are declared. */
    public Set<String> fieldsRead(Expr.Origin origin) {
        Set<String> names = new LinkedHashSet<>();
        collectFields(tree, origin, names);
        return names;
    }

    private static void collectFields(SyntaxNode node, Expr.Origin origin, Set<String> names) {
        if (node.selectedOrigin() != null) {
            if (node.selectedOrigin() == origin) {
                names.add(node.text());
            }
        } else if (node.kind() == SyntaxNode.Kind.NAME && origin == Expr.Origin.DATA) {
            names.add(node.text());
        } else {
            node.children().forEach(child -> collectFields(child, origin, names));
        }
    }

    /**
     * Returns an expression that reads data fields under new names. The text stays as it was written, so that messages
     * quote what the author wrote.
     */
    public ParsedExpression withDataRenamed(Map<String, String> newNames) {
        return new ParsedExpression(
                excerpt, tree.withNames(name -> name.as(name.kind(), newNames.getOrDefault(name.text(), name.text()))));
    }

    /** Returns the name of the Java guard if the expression is only a call of that guard, or else empty. */
    public Optional<String> loneJavaGuard() {
        return tree.kind() == SyntaxNode.Kind.JAVA_GUARD ? Optional.of(tree.text()) : Optional.empty();
    }

    private static void collectJavaGuards(SyntaxNode node, List<SyntaxNode> calls) {
        if (node.kind() == SyntaxNode.Kind.JAVA_GUARD) {
            calls.add(node);
        }
        for (SyntaxNode child : node.children()) {
            collectJavaGuards(child, calls);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ParsedExpression parsed && excerpt.text().equals(parsed.excerpt.text());
    }

    @Override
    public int hashCode() {
        return excerpt.text().hashCode();
    }

    @Override
    public String toString() {
        return text();
    }
}
