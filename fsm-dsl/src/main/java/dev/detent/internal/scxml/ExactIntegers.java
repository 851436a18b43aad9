package dev.detent.internal.scxml;

import dev.detent.internal.expr.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes sure that arithmetic on ints either gives ECMAScript's result or fails. ECMAScript calculates with doubles,
 * which round beyond 2^53.
 *
 * <p>Fields are bounded by {@link #MAX}, so most results are exact. A result that may have been rounded is far beyond
 * that bound, in both languages and with the same sign. It can therefore still be compared with an exact value, and a
 * {@code set} of it fails. Only where such a result could come back into range is it multiplied and divided by a
 * constant, which makes it overflow.
 */
final class ExactIntegers {
    /** The greatest magnitude of a field or a literal. A double can add several such numbers without rounding. */
    static final long MAX = 999_999_999_999_999L;

    private static final double MAX_EXACT = 0x1p53;
    private static final double NEVER = Double.POSITIVE_INFINITY;

    /** A product with this factor overflows if the other factor is beyond {@link #MAX_CHECKED}. */
    private static final Term FACTOR = Term.number(1L << 13);

    private static final double MAX_CHECKED = 0x1p50;

    /**
     * A term, with what is known of its magnitude.
     *
     * @param max the greatest magnitude of an exact term
     * @param roundedFrom a magnitude that the term has reached in both languages if they disagree
     */
    private record Bounded(Term term, double max, double roundedFrom) {
        boolean isExact() {
            return roundedFrom == NEVER;
        }

        Bounded exact() {
            return isExact()
                    ? this
                    : new Bounded(
                            Term.calculation(Term.calculation(term, "*", FACTOR), "/", FACTOR), MAX_CHECKED, NEVER);
        }

        /** Returns this term, made exact unless a rounded value stays out of range when the other is added to it. */
        Bounded apartFrom(Bounded other) {
            return other.isExact() && roundedFrom - other.max > 2 * MAX_CHECKED ? this : exact();
        }
    }

    private ExactIntegers() {}

    static Term checked(Term term) {
        return bounded(term).term();
    }

    /** Returns the term in a form that fails where it might be rounded, for a value that no field's bounds check. */
    static Term exact(Term term) {
        return bounded(term).exact().term();
    }

    private static Bounded bounded(Term term) {
        if (term.operands().isEmpty()) {
            boolean isNumber = term.form() == Term.Form.LITERAL && term.type() == Type.Kind.INT;
            return new Bounded(term, isNumber ? Math.abs(Double.parseDouble(term.text())) : (double) MAX, NEVER);
        }
        List<Bounded> operands = new ArrayList<>();
        for (Term operand : term.operands()) {
            operands.add(bounded(operand));
        }
        if (term.form() == Term.Form.INFIX && term.operand(0).type() == Type.Kind.INT) {
            return arithmetic(term, operands.get(0), operands.get(1));
        }
        return new Bounded(
                with(term, operands),
                operands.stream().mapToDouble(Bounded::max).max().orElseThrow(),
                term.type() == Type.Kind.INT
                        ? operands.stream()
                                .mapToDouble(Bounded::roundedFrom)
                                .min()
                                .orElseThrow()
                        : NEVER);
    }

    private static Bounded arithmetic(Term term, Bounded first, Bounded second) {
        if (term.text().equals("%")) {
            return new Bounded(with(term, List.of(first.exact(), second)), second.max(), NEVER);
        }
        if (term.text().equals("*")) {
            return result(
                    with(term, List.of(first, second)),
                    first.max() * second.max(),
                    Math.min(first.roundedFrom(), second.roundedFrom()));
        }
        Bounded left = first.apartFrom(second);
        Bounded right = second.apartFrom(left);
        Term checked = with(term, List.of(left, right));
        return term.type() == Type.Kind.INT
                ? result(
                        checked,
                        left.max() + right.max(),
                        Math.min(left.roundedFrom() - right.max(), right.roundedFrom() - left.max()))
                : new Bounded(checked, 0, NEVER);
    }

    private static Bounded result(Term term, double max, double operandsRoundedFrom) {
        return max < MAX_EXACT && operandsRoundedFrom == NEVER
                ? new Bounded(term, max, NEVER)
                : new Bounded(term, MAX_EXACT, Math.min(operandsRoundedFrom, MAX_EXACT));
    }

    private static Term with(Term term, List<Bounded> operands) {
        return Term.of(
                term.form(),
                term.type(),
                term.text(),
                operands.stream().map(Bounded::term).toList());
    }
}
