package dev.detent.internal.expr;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceExcerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A reason as it was written: text in which {@code ${expression}} stands for a value, and a backslash before the dollar
 * sign for those characters themselves.
 *
 * @param texts the text before each expression, and then the text after the last
 */
public record ParsedTemplate(String written, List<String> texts, List<ParsedExpression> expressions) {
    private static final Pattern OPENING = Pattern.compile("\\$\\{");

    /** Matches up to the closing brace, and passes over the strings in the expression. */
    private static final Pattern EXPRESSION =
            Pattern.compile("((?:[^}\"']|\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+')*+)}");

    /** Returns the template, or empty after a mistake in it has been reported. */
    public static Optional<ParsedTemplate> parse(
            SourceExcerpt excerpt, Function<SourceExcerpt, Optional<ParsedExpression>> parser, Findings findings) {
        String written = excerpt.text();
        List<String> texts = new ArrayList<>();
        List<ParsedExpression> expressions = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        int position = 0;
        for (Matcher opening = OPENING.matcher(written); opening.find(position); ) {
            text.append(written, position, opening.start());
            int start = opening.end();
            position = start;
            if (opening.start() > 0 && written.charAt(opening.start() - 1) == '\\') {
                text.replace(text.length() - 1, text.length(), "${");
                continue;
            }
            Matcher inner = EXPRESSION.matcher(written).region(start, written.length());
            if (!inner.lookingAt()) {
                findings.add(
                        DiagnosticCode.SYNTAX,
                        excerpt.place(opening.start(), 2),
                        "this '${' is never closed",
                        "end the expression with '}'; for the characters themselves, put a backslash before them");
                return Optional.empty();
            }
            Optional<ParsedExpression> expression = parser.apply(new SourceExcerpt(
                    inner.group(1), offset -> excerpt.placeAt().apply(start + offset)));
            if (expression.isEmpty()) {
                return Optional.empty();
            }
            expressions.add(expression.get());
            texts.add(text.toString());
            text.setLength(0);
            position = inner.end();
        }
        texts.add(text.append(written, position, written.length()).toString());
        return Optional.of(new ParsedTemplate(written, List.copyOf(texts), List.copyOf(expressions)));
    }

    public ParsedTemplate withExpressions(UnaryOperator<ParsedExpression> replacement) {
        return new ParsedTemplate(
                written, texts, expressions.stream().map(replacement).toList());
    }

    @Override
    public String toString() {
        return written;
    }
}
