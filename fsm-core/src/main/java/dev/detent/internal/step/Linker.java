package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.Action;
import dev.detent.Guard;
import dev.detent.Outcome;
import dev.detent.internal.binding.Bindings;
import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.PayloadReader;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a table's rows and edges into {@link LinkedRow} and {@link LinkedMicrostep} objects, so that a step looks
 * nothing up by name.
 */
final class Linker<S, E, C> {
    private final Table table;
    private final Bindings<S, E, C> bindings;
    private final ValueNumbering<S> states;
    private final ValueNumbering<E> events;
    private final RuleEnforcer.@Nullable DataCheck invariants;

    /** Whether a guard or a {@code set} of any {@code always} transition can fail. */
    private final boolean alwaysMayFail;

    private final List<RowView<S, E>> views = new ArrayList<>();
    private final List<LinkedMicrostep<S, E, C>> microsteps = new ArrayList<>();

    // These caches let all the sources of one transition share the code that is compiled for the transition.
    private final Map<Integer, PayloadReader> payloadReaders = new HashMap<>();
    private final Map<Condition, Guard<S, E, C>> guards = new HashMap<>();
    private final IdentityHashMap<Operation, List<Action<S, E, C>>> operations = new IdentityHashMap<>();
    private final IdentityHashMap<Label, Effects<S, E, C>> effects = new IdentityHashMap<>();

    @SuppressWarnings("ArrayRecordComponent") // These records are never compared.
    private record Effects<S, E, C>(
            Action<S, E, C>[] operations,
            AppliedStep.Results<E> results,
            int firstAction,
            boolean mayFailAfterAction) {}

    Linker(
            Table table,
            Bindings<S, E, C> bindings,
            ValueNumbering<S> states,
            ValueNumbering<E> events,
            RuleEnforcer.@Nullable DataCheck invariants) {
        this.invariants = invariants;
        this.table = table;
        this.bindings = bindings;
        this.states = states;
        this.events = events;
        alwaysMayFail = table.rows().stream()
                .flatMap(row -> row.edgesOn(Edge.ALWAYS).stream())
                .anyMatch(Lookahead::mayFail);
        for (Row row : table.rows()) {
            int number = views.size();
            views.add(new RowView<>(
                    number,
                    table.describe(number),
                    states.value(table.stateOf(number)),
                    row.configuration().states().stream().map(states::value).toList(),
                    IntStream.of(row.triggers())
                            .filter(table::isEvent)
                            .mapToObj(events::value)
                            .toList()));
        }
    }

    /** Returns all the microsteps that have been linked so far, indexed by number. */
    List<LinkedMicrostep<S, E, C>> microsteps() {
        return microsteps;
    }

    LinkedMicrostep<S, E, C> linkStart() {
        return link(
                views.get(table.start().target()),
                table.start(),
                LinkedWorkflow.START,
                new LinkedMicrostep.Decision<>(null, null, null));
    }

    LinkedRow<S, E, C> linkRow(int number) {
        Row row = table.row(number);
        TreeMap<Integer, LinkedMicrostep<S, E, C>> firstMicrosteps = new TreeMap<>();
        IntStream.concat(IntStream.of(row.triggers()), IntStream.of(Edge.ALWAYS))
                .forEach(trigger -> {
                    List<Edge> edges = row.edgesOn(trigger);
                    if (!edges.isEmpty()) {
                        firstMicrosteps.put(trigger, linkChain(views.get(number), edges));
                    }
                });

        return new LinkedRow<>(views.get(number), row.defers(), firstMicrosteps);
    }

    private LinkedMicrostep<S, E, C> linkChain(RowView<S, E> row, List<Edge> edges) {
        GuardLinker<S, E, C> linker = GuardLinker.ofSelection(bindings, edges);
        LinkedMicrostep<S, E, C> first = requireNonNull(decisions(row, edges, 0, linker));
        if (first.refusal != null
                && table.row(row.number()).refusingGuards(first.edge.trigger()).stream()
                        .anyMatch(Condition::hasComputedReason)) {
            first.computedRefusal = new ComputedRefusal<>(first, edge -> linker.evaluator(edge, states));
        }
        return first;
    }

    /**
     * Links edges that share their first {@code depth} guards, which are known to be true. Returns the microstep to try
     * first, or null if there are no edges.
     */
    private @Nullable LinkedMicrostep<S, E, C> decisions(
            RowView<S, E> row, List<Edge> edges, int depth, GuardLinker<S, E, C> linker) {
        LinkedMicrostep<S, E, C> next = null;
        int first;
        for (int last = edges.size() - 1; last >= 0; last = first - 1) {
            first = last;
            while (first > 0 && edges.get(first - 1).label().guards().size() > depth + 1) {
                first--;
            }
            Edge edge = edges.get(last);
            Condition written = edge.label().guard();
            Guard<S, E, C> guard = null;
            if (written != null) {
                guard = linker.isIndependent()
                        ? guards.computeIfAbsent(written, key -> linker.link(edge, false, states))
                        : linker.link(edge, depth == 0 && first == 0, states);
            }
            LinkedMicrostep<S, E, C> wider = decisions(row, edges.subList(first, last), depth + 1, linker);
            next = link(
                    row, edge, table.triggerName(edge.trigger()), new LinkedMicrostep.Decision<>(guard, wider, next));
        }
        return next;
    }

    private LinkedMicrostep<S, E, C> link(
            RowView<S, E> source, Edge edge, String trigger, LinkedMicrostep.Decision<S, E, C> decision) {
        E event = table.isEvent(edge.trigger()) ? events.value(edge.trigger()) : null;
        Condition guard = edge.label().guard();
        Effects<S, E, C> linked = effects.computeIfAbsent(edge.label(), this::link);
        List<Field> fields = table.payloadOf(edge.trigger());
        boolean mayGoOn = !table.row(edge.target()).edgesOn(Edge.ALWAYS).isEmpty();
        boolean isWatched = invariants != null && (mayGoOn || invariants.watches(edge));
        LinkedMicrostep<S, E, C> microstep = new LinkedMicrostep<>(
                edge,
                decision,
                linked.operations(),
                linked.mayFailAfterAction() || (mayGoOn && alwaysMayFail) || isWatched
                        ? linked.firstAction()
                        : LinkedMicrostep.NO_OPERATION,
                fields.isEmpty()
                        ? null
                        : payloadReaders.computeIfAbsent(edge.trigger(), key -> new PayloadReader(fields)),
                mayGoOn || isWatched,
                new AppliedStep<>(
                        source, event, trigger, views.get(edge.target()), linked.results(), microsteps.size()),
                event == null || guard == null ? null : refusal(source, event, guard, decision.next()));
        microsteps.add(microstep);
        return microstep;
    }

    /**
     * Returns the outcome for when this guard and all later guards of the chain are false, or null if that cannot
     * happen. The refusal names the first guard that has a reason, or else the first guard.
     */
    private @Nullable RefusedStep<S, E> refusal(
            RowView<S, E> row, E event, Condition guard, @Nullable LinkedMicrostep<S, E, C> next) {
        if (next != null) {
            RefusedStep<S, E> later = next.refusal;
            if (later == null || (guard.reason() == null && later.givenReason() != null)) {
                return later;
            }
        }
        return new RefusedStep<>(row, event, Outcome.Why.GUARD, guard.clauses().get(0), guard.reason());
    }

    private Effects<S, E, C> link(Label label) {
        List<Operation> linked = LinkedMicrostep.linked(label);
        int firstAction = Lists.map(linked, Operation::kind).indexOf(Operation.Kind.DO);
        return new Effects<>(
                label.operations().stream()
                        .flatMap(operation -> operations.computeIfAbsent(operation, this::link).stream())
                        .toArray(LinkedMicrostep::newActions),
                new AppliedStep.Results<>(
                        Lists.map(label.names(Operation.Kind.EMIT), Emission::named), List.of(), List.of()),
                firstAction,
                firstAction != LinkedMicrostep.NO_OPERATION
                        && linked.subList(firstAction, linked.size()).stream().anyMatch(Operation::mayFail));
    }

    private List<Action<S, E, C>> link(Operation operation) {
        int subject = operation.subject();
        return switch (operation.kind()) {
            case SET -> List.of(GuardLinker.linkSet(bindings, operation.assignments()));
            case DO -> List.of(requireNonNull(bindings.actions().get(operation.name())));
            case RAISE -> List.of(linkRaise(operation));
            case EMIT -> operation.payload().isEmpty() ? List.of() : List.of(linkEmit(operation));

            case START -> List.of(call -> ((StepContext<S, E, C>) call).startTimersAndTask(subject));
            case STOP ->
                List.of(call -> ((StepContext<S, E, C>) call).macrostep().stop(subject, table));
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
}
