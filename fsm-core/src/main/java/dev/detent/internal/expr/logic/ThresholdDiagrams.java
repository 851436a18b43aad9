package dev.detent.internal.expr.logic;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.NumberLine;
import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.logic.DecisionDiagrams.Cut;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Builds the diagram for the comparison of a field with a constant. Conditions that are true for the same values must
 * produce the same cut, and a condition that is true for all values or for none must produce no cut. For example, for
 * an int field, {@code n > 2.5} is the same as {@code n >= 3}, and is always true if the field has {@code min: 3}.
 */
final class ThresholdDiagrams {
    private final DecisionDiagrams diagrams;
    private final Map<Integer, NavigableSet<String>> sortedValues = new HashMap<>();

    ThresholdDiagrams(DecisionDiagrams diagrams) {
        this.diagrams = diagrams;
    }

    /**
     * Returns the diagram of {@code field > constant} if {@code strict} is true, or else of {@code field >= constant}.
     */
    int above(int variable, Field field, Object constant, boolean strict) {
        if (constant instanceof String text) {
            // The smallest string that is greater than a text is that text followed by the character with code 0.
            return string(variable, field, strict ? text + '\0' : text);
        }
        BigDecimal number = NumberLine.positionOf(constant);
        if (!field.type().is(Type.Kind.INT)) {
            return between(variable, new Cut(number.stripTrailingZeros(), strict), field.min(), field.max());
        }
        BigDecimal least = strict
                ? number.setScale(0, RoundingMode.FLOOR).add(BigDecimal.ONE)
                : number.setScale(0, RoundingMode.CEILING);
        return between(
                variable,
                new Cut(least, false),
                requireNonNullElse(field.min(), Long.MIN_VALUE),
                requireNonNullElse(field.max(), Long.MAX_VALUE));
    }

    private int between(int variable, Cut cut, @Nullable Number min, @Nullable Number max) {
        if (min != null && cut.compareTo(new Cut(NumberLine.positionOf(min), false)) <= 0) {
            return DecisionDiagrams.TRUE;
        }
        if (max != null && cut.compareTo(new Cut(NumberLine.positionOf(max), true)) >= 0) {
            return DecisionDiagrams.FALSE;
        }
        return diagrams.atOrAbove(variable, cut);
    }

    private int string(int variable, Field field, String least) {
        if (field.allowed().isEmpty()) {
            return least.isEmpty() ? DecisionDiagrams.TRUE : diagrams.atOrAbove(variable, new Cut(least, false));
        }
        NavigableSet<String> allowed = sortedValues.computeIfAbsent(variable, key -> new TreeSet<>(field.allowed()));
        String first = allowed.ceiling(least);
        if (first == null) {
            return DecisionDiagrams.FALSE;
        }
        return first.equals(allowed.first())
                ? DecisionDiagrams.TRUE
                : diagrams.atOrAbove(variable, new Cut(first, false));
    }
}
