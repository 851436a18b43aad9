package dev.detent.internal.verify.proof;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.verify.search.FieldUsage;
import dev.detent.internal.verify.search.SearchEvaluator;
import dev.detent.internal.verify.search.SearchVariable;
import dev.detent.internal.verify.search.ValuePartition;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The data of a real instance, which can be compared with the facts that a proof knows about data. */
public final class InstanceData extends SearchEvaluator {
    private final Map<String, Object> values;

    public InstanceData(Map<String, Object> values) {
        this.values = values;
    }

    /** Returns facts that state the exact value of each data field among the given fields. */
    public AbstractValuation.Facts facts(Set<SearchVariable> fields) {
        return new AbstractValuation.Facts(
                fields.stream()
                        .filter(field -> field.kind() == SearchVariable.Kind.DATA)
                        .collect(Collectors.toUnmodifiableMap(
                                field -> field, field -> new ValuePartition.Sample(valueOf(field), true))),
                Map.of());
    }

    /** Returns whether the instance's data is among the data that the facts stand for. */
    public boolean fits(AbstractValuation.Facts facts, FieldUsage uses) {
        return facts.samples().entrySet().stream()
                        .allMatch(known ->
                                known.getValue().includes(valueOf(known.getKey()), uses.thresholds(known.getKey())))
                && facts.answers().entrySet().stream()
                        .allMatch(known -> mayEvaluateTo(known.getKey(), known.getValue()));
    }

    /** Returns whether a condition on data can have this answer. A condition whose arithmetic fails can have either. */
    public boolean mayEvaluateTo(Expr condition, boolean answer) {
        try {
            return isTrue(condition) == answer;
        } catch (ArithmeticException undefined) {
            return true;
        }
    }

    private Object valueOf(SearchVariable field) {
        return values.getOrDefault(field.name(), Field.NO_VALUE);
    }

    @Override
    protected Object read(Expr.Read field, boolean toCompare) {
        return valueOf(SearchVariable.of(field));
    }

    @Override
    protected Object now() {
        return UNKNOWN;
    }

    @Override
    protected boolean assume(Expr condition) {
        throw new IllegalArgumentException("the condition reads more than data: " + condition);
    }
}
