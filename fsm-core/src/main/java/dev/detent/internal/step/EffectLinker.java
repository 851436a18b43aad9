package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.detent.Action;
import dev.detent.internal.binding.Bindings;
import dev.detent.internal.expr.Environment;
import dev.detent.internal.expr.Evaluator;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.pending.Emission;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Links the operations of labels to the Java behind their names. The workflow's own operations are linked once, when
 * this object is made, so that all the edges of a transition share its code. This class is thread-safe.
 */
final class EffectLinker<S, E, C> {
    /**
     * The linked operations of one label.
     *
     * @param positions the position of each of the operations in the label
     * @param timerChanges the starts and the stops of the states that have timers and no task, if they can come last.
     *     A compact instance does without them
     * @param firstAction the index of the first Java action, or {@link LinkedMicrostep#NO_OPERATION}
     */
    @SuppressWarnings("ArrayRecordComponent") // These records are never compared.
    record Effects<S, E, C>(
            Action<S, E, C>[] operations,
            List<Integer> positions,
            List<Operation> timerChanges,
            AppliedStep.Results<E> results,
            int firstAction,
            boolean mayFailAfterAction) {}

    private final Table table;
    private final Bindings<S, E, C> bindings;
    private final IdentityHashMap<Operation, Action<S, E, C>> operations = new IdentityHashMap<>();

    EffectLinker(Table table, Bindings<S, E, C> bindings) {
        this.table = table;
        this.bindings = bindings;
        table.operations()
                .filter(operation -> !operation.evaluated().isEmpty())
                .forEach(operation -> operations.computeIfAbsent(operation, this::link));
    }

    Effects<S, E, C> link(Label label) {
        List<Operation> all = label.operations();
        // The first start fixes the time of the step, so it must keep its place before Java that may be slow.
        boolean keepsOrder = all.stream()
                .dropWhile(operation -> operation.kind() != Operation.Kind.START)
                .anyMatch(operation -> operation.kind() == Operation.Kind.DO || operation.kind() == Operation.Kind.SET);
        Predicate<Operation> comesLast = operation -> !keepsOrder && changesOnlyTimers(operation);
        List<Integer> positions = IntStream.range(0, all.size())
                .filter(position -> runsInStep(all.get(position)) && !comesLast.test(all.get(position)))
                .boxed()
                .toList();
        List<Operation> linked = Lists.map(positions, all::get);
        int firstAction = Lists.map(linked, Operation::kind).indexOf(Operation.Kind.DO);
        return new Effects<>(
                linked.stream()
                        .map(operation -> requireNonNullElseGet(operations.get(operation), () -> link(operation)))
                        .toArray(LinkedMicrostep::newActions),
                positions,
                all.stream().filter(comesLast).toList(),
                new AppliedStep.Results<>(Lists.map(label.names(Operation.Kind.EMIT), Emission::named), List.of()),
                firstAction,
                firstAction != LinkedMicrostep.NO_OPERATION
                        && linked.subList(firstAction, linked.size()).stream().anyMatch(Operation::mayFail));
    }

    private static boolean runsInStep(Operation operation) {
        return operation.kind() != Operation.Kind.EMIT || !operation.payload().isEmpty();
    }

    private boolean changesOnlyTimers(Operation operation) {
        return (operation.kind() == Operation.Kind.START || operation.kind() == Operation.Kind.STOP)
                && table.schedule().of(operation.subject()).task() == null;
    }

    private Action<S, E, C> link(Operation operation) {
        return switch (operation.kind()) {
            case SET -> GuardLinker.linkSet(bindings, operation.assignments());
            case DO -> requireNonNull(bindings.actions().get(operation.name()));
            case RAISE -> linkRaise(operation);
            case EMIT -> linkEmit(operation);
            case LOG -> linkLog(operation);
            case START, STOP -> call -> ((StepContext<S, E, C>) call).startOrStop(operation);
        };
    }

    private Action<S, E, C> linkRaise(Operation raise) {
        int trigger = raise.subject();
        if (raise.payload().isEmpty()) {
            // The event is new each time, because a step tells the deferred events apart by their identity.
            return call ->
                    ((StepContext<S, E, C>) call).macrostep().raised.add(new PendingWork.QueuedEvent(trigger, null));
        }
        List<Field> declared = table.payloadOf(trigger);
        return GuardLinker.linkPayload(
                bindings,
                raise.payload(),
                (step, given) -> step.raised.add(new PendingWork.QueuedEvent(
                        trigger, Slots.of(declared, given).toMap(declared))));
    }

    private Action<S, E, C> linkEmit(Operation emit) {
        List<Field> fields = Lists.map(emit.payload(), entry -> entry.target().field());
        return GuardLinker.linkPayload(
                bindings,
                emit.payload(),
                (step, payload) -> step.messagesWithFields.add(
                        new Emission(emit.name(), payload, SensitiveValues.masked(fields, payload))));
    }

    /** Links a {@code log}, which never fails. The {@link Reporter} writes its line if the step commits. */
    private Action<S, E, C> linkLog(Operation log) {
        Evaluator evaluator = new Evaluator(
                name -> {
                    throw new IllegalStateException("a log cannot call Java");
                },
                Map.of(),
                Map.of());
        List<Evaluator.Value> entries = Lists.map(log.payload(), entry -> evaluator.value(entry.value()));
        String label = log.name();
        return call -> {
            StepContext<S, E, C> step = (StepContext<S, E, C>) call;
            if (!entries.isEmpty() && Boolean.parseBoolean(textOf(entries.subList(0, 1), step))) {
                String value = textOf(entries.subList(1, entries.size()), step);
                step.macrostep().logged.add(label.isEmpty() || value.isEmpty() ? label + value : label + ": " + value);
            }
        };
    }

    /** Returns the values one after another, or the empty string if one is absent or overflows. */
    private static String textOf(List<Evaluator.Value> parts, Environment environment) throws Exception {
        StringBuilder text = new StringBuilder();
        try {
            for (Evaluator.Value part : parts) {
                text.append(part.evaluate(environment));
            }
        } catch (ArithmeticException noValue) {
            return "";
        }
        return text.toString();
    }
}
