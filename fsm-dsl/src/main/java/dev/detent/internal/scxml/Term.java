package dev.detent.internal.scxml;

import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.StringLiterals;
import dev.detent.internal.expr.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A typed expression of Detent's language, in which fields can be replaced by their values. {@link TermWriter} gives
 * its text. The factories fold the conditions that are constant.
 *
 * @param size a measure of the length of the text. Operands may be shared, so it can be exponential in the memory used
 * @param place where a term that names a state was written; null for any other term
 */
record Term(
        Form form,
        Type.Kind type,
        String text,
        List<Term> operands,
        int size,
        @Nullable SourceSpan place) {
    static final Term TRUE = leaf(Form.LITERAL, Type.Kind.BOOL, "true");
    static final Term FALSE = leaf(Form.LITERAL, Type.Kind.BOOL, "false");

    private static final int CHARS_PER_UNIT = 32;

    /** The ways in which a term is written. */
    enum Form {
        LITERAL,
        FIELD,
        /** A field that has no value while ECMAScript's variable is {@code undefined}. */
        OPTIONAL_FIELD,
        /** A condition on the active states, whose text is final. */
        STATES,
        PREFIX,
        INFIX,
        CHOICE,
        CALL,
        /** The operand, followed by the text. */
        SUFFIX,
        /** The text is the record up to its last value, and the operand is that value. */
        RECORD,
        LIST
    }

    static Term leaf(Form form, Type.Kind type, String text) {
        return of(form, type, text, List.of());
    }

    static Term of(Form form, Type.Kind type, String text, List<Term> operands) {
        long size = 1L
                + text.length() / CHARS_PER_UNIT
                + operands.stream().mapToLong(Term::size).sum();
        return new Term(form, type, text, operands, (int) Math.min(size, Integer.MAX_VALUE), null);
    }

    static Term states(String condition, SourceSpan place) {
        return new Term(
                Form.STATES, Type.Kind.BOOL, condition, List.of(), 1 + condition.length() / CHARS_PER_UNIT, place);
    }

    static Term number(long value) {
        return leaf(Form.LITERAL, Type.Kind.INT, Long.toString(value));
    }

    static Term string(String value) {
        return leaf(Form.LITERAL, Type.Kind.STRING, StringLiterals.write(value));
    }

    /** Returns arithmetic or a join, whose result has the type of its operands. */
    static Term calculation(Term left, String operator, Term right) {
        return of(Form.INFIX, left.type, operator, List.of(left, right));
    }

    static Term comparison(Term left, String operator, Term right) {
        return of(Form.INFIX, Type.Kind.BOOL, operator, List.of(left, right));
    }

    static Term all(List<Term> conditions) {
        return chain("&&", conditions, TRUE, FALSE);
    }

    static Term any(List<Term> conditions) {
        return chain("||", conditions, FALSE, TRUE);
    }

    private static Term chain(String operator, List<Term> conditions, Term neutral, Term deciding) {
        List<Term> open =
                conditions.stream().filter(own -> !own.equals(neutral)).toList();
        if (open.contains(deciding)) {
            return deciding;
        }
        return open.isEmpty()
                ? neutral
                : open.size() == 1 ? open.get(0) : of(Form.INFIX, Type.Kind.BOOL, operator, open);
    }

    static Term choice(Term condition, Term ifTrue, Term ifFalse) {
        if (condition.form == Form.LITERAL || ifTrue.equals(ifFalse)) {
            return condition.equals(TRUE) ? ifTrue : ifFalse;
        }
        return of(Form.CHOICE, ifTrue.type, "?:", List.of(condition, ifTrue, ifFalse));
    }

    Term negated() {
        if (form == Form.LITERAL) {
            return equals(TRUE) ? FALSE : TRUE;
        }
        if (form == Form.INFIX && (text.equals("==") || text.equals("!="))) {
            return of(form, type, text.equals("==") ? "!=" : "==", operands);
        }
        return form == Form.PREFIX ? operand(0) : of(Form.PREFIX, type, "!", List.of(this));
    }

    /** Returns the condition under which this term is not {@code undefined}. */
    Term isDefined() {
        return switch (form) {
            case OPTIONAL_FIELD -> of(Form.CALL, Type.Kind.BOOL, "has", List.of(this));
            case CHOICE -> choice(operand(0), operand(1).isDefined(), operand(2).isDefined());
            default -> TRUE;
        };
    }

    Term operand(int index) {
        return operands.get(index);
    }

    boolean isField() {
        return form == Form.FIELD || form == Form.OPTIONAL_FIELD;
    }

    boolean readsAnyOf(Set<Term> fields) {
        return isField() ? fields.contains(this) : operands.stream().anyMatch(own -> own.readsAnyOf(fields));
    }

    /** Returns this term with each of the given fields replaced by its value. */
    Term substituted(Map<Term, Term> values) {
        if (operands.isEmpty() || values.isEmpty()) {
            return isField() ? values.getOrDefault(this, this) : this;
        }
        List<Term> replaced = new ArrayList<>();
        for (Term operand : operands) {
            replaced.add(operand.substituted(values));
        }
        return switch (text) {
            case "&&" -> all(replaced);
            case "||" -> any(replaced);
            case "!" -> replaced.get(0).negated();
            case "?:" -> choice(replaced.get(0), replaced.get(1), replaced.get(2));
            case "has" -> replaced.get(0).isDefined();
            default -> of(form, type, text, replaced);
        };
    }
}
