package dev.detent.internal.prove;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Expr;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The data of a real instance, set against what a proof knows of data. */
final class KnownData extends Evaluation {
    private final Map<String, Object> values;

    KnownData(Map<String, Object> values) {
        this.values = values;
    }

    /** Returns the exact values of those of the fields that are data. */
    Knowledge.Facts facts(Set<Variable> fields) {
        return new Knowledge.Facts(
                fields.stream()
                        .filter(field -> field.kind() == Variable.Kind.DATA)
                        .collect(Collectors.toUnmodifiableMap(
                                field -> field, field -> new Samples.Sample(valueOf(field), true))),
                Map.of());
    }

    /** Whether this is among the data that the facts stand for. */
    boolean fits(Knowledge.Facts facts, Uses uses) {
        return facts.samples().entrySet().stream()
                        .allMatch(known ->
                                known.getValue().includes(valueOf(known.getKey()), uses.thresholds(known.getKey())))
                && facts.answers().entrySet().stream().allMatch(known -> mayGive(known.getKey(), known.getValue()));
    }

    /** Whether a condition on data has this answer. One whose arithmetic fails may be taken to have either. */
    boolean mayGive(Expr condition, boolean answer) {
        try {
            return holds(condition) == answer;
        } catch (ArithmeticException undefined) {
            return true;
        }
    }

    private Object valueOf(Variable field) {
        return requireNonNull(values.get(field.name()));
    }

    @Override
    Object read(Expr.Read field, boolean toCompare) {
        return valueOf(Variable.of(field));
    }

    @Override
    boolean assume(Expr condition) {
        throw new IllegalArgumentException("the condition reads more than data: " + condition);
    }
}
