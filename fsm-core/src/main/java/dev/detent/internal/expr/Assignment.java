package dev.detent.internal.expr;

import java.util.List;
import java.util.Map;

/** One checked entry of a {@code set}, or of the payload of a {@code raise} or an {@code emit}. */
public record Assignment(Expr.Read target, Expr value, ParsedExpression written) {
    /** A compiled {@code set}. */
    public interface Update {
        void apply(Environment environment) throws Exception;
    }

    /** A compiled payload. */
    public interface Payload {
        Map<String, Object> evaluate(Environment environment) throws Exception;
    }

    /** One compiled entry, which writes its value into the new data or payload. */
    public interface Store {
        void into(Slots next, Environment environment) throws Exception;
    }

    /**
     * Compiles the entries of one {@code set}. The update computes every value from the old data, and replaces the data
     * only after every value has been found to fit its field.
     */
    public static Update compile(List<Assignment> assignments, Evaluator evaluator) {
        Store store = inOrder(assignments.stream()
                .map(assignment -> assignment.store(evaluator))
                .toList());
        boolean setsNumbers =
                assignments.stream().anyMatch(own -> own.target().field().isUnboxed());
        boolean setsObjects =
                assignments.stream().anyMatch(own -> !own.target().field().isUnboxed());
        return environment -> {
            Slots next = environment.dataSlots.copy(setsNumbers, setsObjects);
            store.into(next, environment);
            environment.replaceData(next);
        };
    }

    /** Joins the entries in halves, so that a single one needs no loop, and many make a shallow tree. */
    private static Store inOrder(List<Store> stores) {
        if (stores.size() <= 1) {
            return stores.isEmpty() ? (next, environment) -> {} : stores.get(0);
        }
        Store first = inOrder(stores.subList(0, stores.size() / 2));
        Store second = inOrder(stores.subList(stores.size() / 2, stores.size()));
        return (next, environment) -> {
            first.into(next, environment);
            second.into(next, environment);
        };
    }

    /** Compiles the entries of a payload. The result is a map of their values, without those that are absent. */
    public static Payload compilePayload(List<Assignment> entries, Evaluator evaluator) {
        List<Field> fields =
                entries.stream().map(entry -> entry.target().field()).toList();
        List<Store> stores =
                entries.stream().map(entry -> entry.store(evaluator)).toList();
        return environment -> {
            Slots values = new Slots(fields.size());
            for (Store store : stores) {
                store.into(values, environment);
            }
            return values.toMap(fields);
        };
    }

    /**
     * Returns whether computing the value can fail, or the value may not fit its field. Failures of Java code do not
     * count.
     */
    public boolean mayFail() {
        return value.mayFail() || target.field().isRestricted();
    }

    public Assignment withValue(Expr other) {
        return new Assignment(target, other, written);
    }

    public Store store(Evaluator evaluator) {
        int index = target.index();
        Field field = target.field();
        if (field.isUnboxed()) {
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
