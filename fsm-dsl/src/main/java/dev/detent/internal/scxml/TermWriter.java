package dev.detent.internal.scxml;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Writes a term as an expression of Detent's language, with only the parentheses that it needs. */
final class TermWriter {
    /** The levels of precedence, from the lowest to the highest. */
    private enum Level {
        CHOICE,
        OR,
        AND,
        COMPARISON,
        SUM,
        PRODUCT,
        PREFIX,
        PRIMARY;

        Level next() {
            return Stream.of(values())
                    .filter(level -> level.compareTo(this) > 0)
                    .findFirst()
                    .orElseThrow();
        }
    }

    private final StringBuilder text = new StringBuilder();
    private final NavigableMap<Integer, SourceSpan> places = new TreeMap<>();

    private TermWriter() {}

    /** Returns the text, which is all at the given place, apart from the names of states. */
    static SourceExcerpt write(Term term, SourceSpan place) {
        TermWriter writer = new TermWriter();
        writer.places.put(0, place);
        writer.append(term, Level.CHOICE);
        NavigableMap<Integer, SourceSpan> places = writer.places;
        return new SourceExcerpt(
                writer.text.toString(),
                offset -> requireNonNull(places.floorEntry(offset)).getValue());
    }

    private void append(Term term, Level lowest) {
        Level level = levelOf(term);
        boolean needsParentheses = level.compareTo(lowest) < 0;
        text.append(needsParentheses ? "(" : "");
        if (term.place() != null) {
            places.put(text.length(), term.place());
        }
        switch (term.form()) {
            case LITERAL, FIELD, OPTIONAL_FIELD, STATES -> text.append(term.text());
            case PREFIX -> append(term.text(), term.operand(0), Level.PREFIX);
            case INFIX -> {
                append(term.operand(0), level == Level.COMPARISON ? level.next() : level);
                for (Term operand : term.operands().subList(1, term.operands().size())) {
                    append(" " + term.text() + " ", operand, level.compareTo(Level.AND) <= 0 ? level : level.next());
                }
            }
            case CHOICE -> {
                append(term.operand(0), Level.OR);
                append(" ? ", term.operand(1), Level.OR);
                append(" : ", term.operand(2), Level.CHOICE);
            }
            case CALL -> appendAll(term.text() + "(", term.operands(), ")");
            case LIST -> appendAll("[", term.operands(), "]");
            case SUFFIX -> {
                append(term.operand(0), Level.PRIMARY);
                text.append(term.text());
            }
            case RECORD -> appendAll("{" + term.text(), term.operands(), "}");
        }
        text.append(needsParentheses ? ")" : "");
    }

    private void append(String before, Term term, Level lowest) {
        text.append(before);
        append(term, lowest);
    }

    private void appendAll(String opening, List<Term> terms, String closing) {
        for (int i = 0; i < terms.size(); i++) {
            append(i == 0 ? opening : ", ", terms.get(i), Level.CHOICE);
        }
        text.append(closing);
    }

    private static Level levelOf(Term term) {
        return switch (term.form()) {
            case CHOICE -> Level.CHOICE;
            case PREFIX -> Level.PREFIX;
            case STATES ->
                term.text().contains("||") ? Level.OR : term.text().contains("&&") ? Level.AND : Level.PREFIX;
            case INFIX ->
                switch (term.text()) {
                    case "||" -> Level.OR;
                    case "&&" -> Level.AND;
                    case "+", "-" -> Level.SUM;
                    case "*", "/", "%" -> Level.PRODUCT;
                    default -> Level.COMPARISON;
                };
            default -> Level.PRIMARY;
        };
    }
}
