package dev.detent.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.detent.Outcome;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.driver.StepResult;
import dev.detent.internal.sql.HistoryRow;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.step.LinkedWorkflow;
import dev.detent.jdbc.HistoryEntry;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reason for a change to an instance. It is written to the history only if the change made a new revision. */
record ChangeCause<S, E>(
        HistoryEntry.Kind kind,
        String trigger,
        long time,
        @Nullable String event,
        @Nullable Outcome<S, E> outcome,
        InstanceChange.@Nullable Keyed keyed) {

    static <S, E> ChangeCause<S, E> of(HistoryEntry.Kind kind, String trigger, long time) {
        return new ChangeCause<>(kind, trigger, time, null, null, null);
    }

    static <S, E> ChangeCause<S, E> of(StepResult.AttemptEnded<S, E, ?> ended) {
        String trigger = ended.result().attempt() + " " + MessageText.kebabCase(ended.disposition());
        return of(HistoryEntry.Kind.ATTEMPTED, trigger, ended.time());
    }

    /** Returns the cause of a step that has no event of its own, although the step may have taken a deferred event. */
    static <S, E> ChangeCause<S, E> of(StepResult.Stepped<S, E, ?> step) {
        if (!(step.outcome() instanceof Outcome.Applied<S, E> applied)) {
            return of(HistoryEntry.Kind.LAPSED, requireNonNullElse(step.dueTrigger(), "(always)"), step.time());
        }
        HistoryEntry.Kind kind =
                step.origin() == StepResult.Origin.START ? HistoryEntry.Kind.STARTED : HistoryEntry.Kind.APPLIED;
        return new ChangeCause<>(kind, applied.trigger(), step.time(), null, applied, null);
    }

    static <S, E> ChangeCause<S, E> ofEvent(
            String event, Outcome<S, E> outcome, InstanceChange.@Nullable Keyed keyed, long time) {
        HistoryEntry.Kind kind = outcome.isApplied() ? HistoryEntry.Kind.APPLIED : HistoryEntry.Kind.DEFERRED;
        return new ChangeCause<>(kind, event, time, event, outcome, keyed);
    }

    List<String> emitted() {
        return outcome instanceof Outcome.Accepted<S, E> accepted ? accepted.emitted() : List.of();
    }

    HistoryRow entry(long revision, List<String> states, LinkedWorkflow<S, E, ?> linked) {
        return new HistoryRow(
                revision,
                Instant.ofEpochMilli(time),
                kind,
                trigger,
                Optional.ofNullable(event),
                Optional.ofNullable(keyed).map(InstanceChange.Keyed::key),
                states,
                passed(states, linked),
                emitted());
    }

    /** Returns the leaves that the step entered, and that are not among those in which it ended. */
    private List<String> passed(List<String> ended, LinkedWorkflow<S, E, ?> linked) {
        if (!(outcome instanceof Outcome.Applied<S, E> step)) {
            return List.of();
        }
        return linked.leavesVisitedBy(step).stream()
                .filter(leaf -> !ended.contains(leaf))
                .toList();
    }
}
