package dev.detent.internal.step;

import dev.detent.Outcome;
import dev.detent.internal.binding.Bindings;
import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.PayloadReader;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Statechart;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TransitionSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the {@link LinkedMicrostep} objects of a workflow, so that a step looks nothing up by name. */
final class MicrostepLinker<S, E, C> {
    final Table table;
    final Bindings<S, E, C> bindings;
    final ValueNumbering<S> states;
    final ValueNumbering<E> events;
    final EffectLinker<S, E, C> effects;

    /** The numbered microsteps, indexed by number. */
    final List<LinkedMicrostep<S, E, C>> microsteps = new ArrayList<>();

    private final RuleEnforcer.@Nullable DataCheck invariants;

    /** Whether a guard or a {@code set} of any {@code always} transition can fail. */
    private final boolean alwaysMayFail;

    private final Map<Integer, PayloadReader> payloadReaders = new HashMap<>();
    private final IdentityHashMap<Label, EffectLinker.Effects<S, E, C>> linkedLabels = new IdentityHashMap<>();

    MicrostepLinker(
            Table table,
            Bindings<S, E, C> bindings,
            ValueNumbering<S> states,
            ValueNumbering<E> events,
            RuleEnforcer.@Nullable DataCheck invariants) {
        this.table = table;
        this.bindings = bindings;
        this.states = states;
        this.events = events;
        this.invariants = invariants;
        effects = new EffectLinker<>(table, bindings);
        Statechart chart = table.chart();
        Stream<Label> always = chart != null
                ? chart.labels().stream()
                : table.rows().stream()
                        .flatMap(row -> row.edgesOn(Edge.ALWAYS).stream())
                        .map(Edge::label);
        alwaysMayFail = always.anyMatch(Lookahead::mayFail);
    }

    /** Links an edge while the workflow is loaded. */
    LinkedMicrostep<S, E, C> numbered(
            LinkedRow<S, E, C> source,
            Edge edge,
            LinkedRow<S, E, C> target,
            LinkedMicrostep.Decision<S, E, C> decision) {
        E event = table.isEvent(edge.trigger()) ? events.value(edge.trigger()) : null;
        Condition guard = edge.label().guard();
        EffectLinker.Effects<S, E, C> linked = linkedLabels.computeIfAbsent(edge.label(), effects::link);
        List<Field> fields = table.payloadOf(edge.trigger());
        boolean mayGoOn = table.chart() != null
                || !target.properties().edgesOn(Edge.ALWAYS).isEmpty();
        boolean isWatched = invariants != null && (mayGoOn || invariants.watches(edge));
        LinkedMicrostep<S, E, C> microstep = new LinkedMicrostep<>(
                microsteps.size(),
                source,
                edge,
                target,
                new LinkedMicrostep.Trigger<>(
                        event,
                        edge.transitions().equals(TransitionSet.NONE)
                                ? LinkedWorkflow.START
                                : table.triggerName(edge.trigger()),
                        fields.isEmpty()
                                ? null
                                : payloadReaders.computeIfAbsent(edge.trigger(), key -> new PayloadReader(fields))),
                decision,
                linked,
                (mayGoOn && alwaysMayFail) || isWatched,
                mayGoOn || isWatched,
                event == null || guard == null ? null : refusal(source, event, guard, decision.next()));
        microsteps.add(microstep);
        return microstep;
    }

    /**
     * Makes a microstep that a chart on bit sets takes in one step. Any thread may call this method.
     *
     * @param candidate one of the candidates that were selected
     */
    LinkedMicrostep<S, E, C> unnumbered(
            LinkedMicrostep<S, E, C> candidate,
            LinkedRow<S, E, C> source,
            Edge edge,
            EffectLinker.Effects<S, E, C> linked,
            LinkedRow<S, E, C> target) {
        return new LinkedMicrostep<>(
                LinkedMicrostep.UNNUMBERED,
                source,
                edge,
                target,
                new LinkedMicrostep.Trigger<>(
                        candidate.outcome.event(), candidate.outcome.trigger(), candidate.payloadReader),
                LinkedMicrostep.Decision.none(),
                linked,
                alwaysMayFail || invariants != null,
                true,
                null);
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
}
