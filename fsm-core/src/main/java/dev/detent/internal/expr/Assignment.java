package dev.detent.internal.expr;

import java.util.List;

/** One checked entry of a {@code set}. */
public record Assignment(Expr.Read target, Expr value, Formula written) {
    /** A compiled {@code set}. */
    public interface Update {
        void apply(Environment environment) throws Exception;
    }

    private interface Store {
        void into(Slots next, Environment environment) throws Exception;
    }

    /** All values are computed from the old data, which is replaced only once all have been found to fit. */
    public static Update compile(List<Assignment> assignments, Evaluator evaluator) {
        Store[] stores = assignments.stream()
                .map(assignment -> assignment.store(evaluator))
                .toArray(Store[]::new);
        return environment -> {
            Slots next = environment.dataSlots.copy();
            for (Store store : stores) {
                store.into(next, environment);
            }
            environment.dataSlots = next;
        };
    }

    private Store store(Evaluator evaluator) {
        int index = target.index();
        Field field = target.field();
        if (field.type().isPrimitive()) {
            Evaluator.IntValue number = evaluator.number(value);
            return (next, environment) -> next.numbers[index] = field.checkRange(number.in(environment));
        }
        Evaluator.Value object = evaluator.value(value);
        return (next, environment) -> next.objects[index] = field.accept(object.in(environment));
    }

    @Override
    public String toString() {
        return target.field().name() + " = " + written;
    }
}
