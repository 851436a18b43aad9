package dev.detent.internal.prove;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.FieldScope;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Operation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a proof knows of the fields on one way through one transition. It errs only by allowing too much: a value that
 * is not tracked may be anything, and each condition on it may go either way.
 */
final class Knowledge extends Evaluation {
    /**
     * What the ways of one proof share.
     *
     * @param samples null if no field is tracked
     * @param assumed gathers what was left free, to explain a failed proof
     */
    record Terms(Uses uses, @Nullable Samples samples, Choices choices, Set<String> assumed) {}

    private final Terms terms;

    /** The samples of data fields, by name; and the answers to conditions on fields that are never set. */
    private Map<Object, Object> lasting;

    /** The same for payloads, the context and all other conditions, which are free at each decision. */
    private final Map<Object, Object> passing = new HashMap<>();

    private boolean hasPayload = true;

    Knowledge(Terms terms, Map<Object, Object> lasting) {
        this.terms = terms;
        this.lasting = lasting;
    }

    Map<Object, Object> lasting() {
        return lasting;
    }

    /** Begins the next decision. */
    void decide(boolean withPayload) {
        passing.clear();
        hasPayload = withPayload;
    }

    @Override
    Object read(Expr.Read read, boolean toCompare) {
        Samples samples = terms.samples();
        Field field = read.field();
        if (read.origin() == Expr.Origin.EVENT && !hasPayload) {
            return field.accept(null);
        }
        if (samples == null) {
            return UNKNOWN;
        }
        boolean isData = read.origin() == Expr.Origin.DATA;
        Samples.Sample sample = (Samples.Sample) (isData ? lasting.get(field.name()) : passing.get(read));
        if (sample == null && (toCompare || samples.areExact(read.origin(), field))) {
            sample = terms.choices().pick(samples.of(read.origin(), field));
            remember(isData ? field.name() : read, sample, isData);
        }
        return sample != null && (toCompare || sample.exact()) ? sample.value() : UNKNOWN;
    }

    @Override
    boolean assume(Expr condition) {
        boolean lasts = terms.samples() != null && isSettled(condition);
        Boolean answer = (Boolean) (lasts ? lasting : passing).get(condition);
        if (answer == null) {
            noteFields(condition);
            answer = terms.choices().either();
            remember(condition, answer, lasts);
        }
        return answer;
    }

    /** @throws BadValueException or {@link ArithmeticException} where the step would fail */
    void perform(Label label) {
        for (Operation operation : label.operations()) {
            if (terms.samples() != null && operation.kind() == Operation.Kind.SET) {
                set(operation.assignments());
            }
            if (operation.kind() == Operation.Kind.DO) {
                // An action may change what the context and the Java guards say.
                passing.keySet()
                        .removeIf(key -> !(key instanceof Expr.Read read && read.origin() == Expr.Origin.EVENT));
            }
        }
    }

    private void set(List<Assignment> assignments) {
        List<Assignment> tracked = assignments.stream()
                .filter(entry -> terms.uses().isRead(Variable.of(entry.target())))
                .toList();
        List<Object> values = tracked.stream()
                .map(entry -> entry.value() instanceof Expr.Literal
                                || Samples.isFinite(entry.target().field())
                        ? value(entry.value())
                        : UNKNOWN)
                .toList();
        Map<Object, Object> next = new HashMap<>(lasting);
        for (int i = 0; i < tracked.size(); i++) {
            Field field = tracked.get(i).target().field();
            if (UNKNOWN.equals(values.get(i))) {
                terms.assumed().add("the values that " + quote(field.name()) + " is set to");
                next.remove(field.name());
            } else {
                next.put(field.name(), new Samples.Sample(field.accept(values.get(i)), true));
            }
        }
        lasting = Map.copyOf(next);
        passing.keySet().removeIf(key -> key instanceof Expr.Apply);
    }

    private void remember(Object key, Object value, boolean lasts) {
        if (lasts) {
            Map<Object, Object> next = new HashMap<>(lasting);
            next.put(key, value);
            lasting = Map.copyOf(next);
        } else {
            passing.put(key, value);
        }
    }

    /** Whether it reads only data that is never set. */
    private boolean isSettled(Expr expr) {
        if (expr instanceof Expr.Apply apply) {
            return apply.operands().stream().allMatch(this::isSettled);
        }
        return expr instanceof Expr.Literal
                || (expr instanceof Expr.Read read
                        && read.origin() == Expr.Origin.DATA
                        && !terms.uses().isAssigned(read.field().name()));
    }

    private void noteFields(Expr expr) {
        if (expr instanceof Expr.Apply apply) {
            apply.operands().forEach(this::noteFields);
        } else if (expr instanceof Expr.Read read) {
            terms.assumed()
                    .add("calculations with "
                            + quote(FieldScope.written(
                                    read.origin(), read.field().name())));
        }
    }
}
