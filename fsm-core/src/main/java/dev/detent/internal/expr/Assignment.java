package dev.detent.internal.expr;

import java.util.List;

/** One checked entry of a {@code set}. */
public record Assignment(Expr.Read target, Expr value, ParsedExpression written) {
    /** A compiled {@code set}. */
    public interface Update {
        void apply(Environment environment) throws Exception;
    }

    /** One compiled entry, which writes its value into the new data. */
    public interface Store {
        void into(Slots next, Environment environment) throws Exception;
    }

    /**
     * Compiles the entries of one {@code set}. The update computes every value from the old data, and replaces the data
     * only after every value has been found to fit its field.
     */
    public static Update compile(List<Assignment> assignments, Evaluator evaluator) {
        Store[] stores = assignments.stream()
                .map(assignment -> assignment.store(evaluator))
                .toArray(Store[]::new);
        return environment -> {
            Slots next = environment.copyOfData();
            for (Store store : stores) {
                store.into(next, environment);
            }
            environment.replaceData(next);
        };
    }

    /**
     * Returns whether computing the value can fail, or the value may not fit its field. Failures of Java code do not
     * count.
     */
    public boolean mayFail() {
        Field field = target.field();
        return value.mayFail()
                || field.min() != null
                || field.max() != null
                || !field.allowed().isEmpty();
    }

    public Store store(Evaluator evaluator) {
        int index = target.index();
        Field field = target.field();
        if (field.type().isPrimitive()) {
            Evaluator.IntValue number = evaluator.number(value);
            return (next, environment) -> next.numbers[index] = field.checkRange(number.evaluate(environment));
        }
        Evaluator.Value object = evaluator.value(value);
        return (next, environment) -> next.objects[index] = field.accept(object.evaluate(environment));
    }

    @Override
    public String toString() {
        return target.field().name() + " = " + written;
    }
}
