package dev.detent.internal.store;

import dev.detent.Outcome;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.driver.AttemptDisposition;
import dev.detent.internal.driver.JournalDetails;
import dev.detent.internal.driver.StepResult;
import dev.detent.internal.sql.HistoryRow;
import dev.detent.internal.step.Interpreter;
import dev.detent.jdbc.HistoryEntry;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes the journal's entries for the results of one command. The entries get their ordinals when they are written. */
final class JournalEntries<S, E, C> {
    private final StoreCore<S, E, C> core;
    private final Interpreter<S, E, C> instance;
    private final HistoryRow.Cause ownCause;
    private final Map<String, Object> payload;

    /**
     * Prepares the entries of a command.
     *
     * @param ownCause the cause of the command's own result, if that is an event's step or an operator's action
     * @param payload the declared payload of the command's event
     */
    JournalEntries(
            StoreCore<S, E, C> core,
            Interpreter<S, E, C> instance,
            HistoryRow.Cause ownCause,
            Map<String, Object> payload) {
        this.core = core;
        this.instance = instance;
        this.ownCause = ownCause;
        this.payload = payload;
    }

    /** Returns the entry for the result that the instance has just had, or empty if the result needs none. */
    Optional<HistoryRow> of(StepResult<S, E, C> result) {
        if (result instanceof StepResult.Retried<S, E, C> retried) {
            return Optional.of(entry(result, retried.time(), HistoryEntry.Kind.RETRIED, ownCause));
        }
        if (result instanceof StepResult.AttemptEnded<S, E, C> ended) {
            AttemptDisposition disposition = ended.disposition();
            var cause = HistoryRow.Cause.of(ended.result().attempt() + " " + MessageText.kebabCase(disposition));
            return disposition == AttemptDisposition.STALE || disposition == AttemptDisposition.DUPLICATE
                    ? Optional.empty()
                    : Optional.of(entry(result, ended.time(), HistoryEntry.Kind.ATTEMPTED, cause));
        }
        return ofStep((StepResult.Stepped<S, E, C>) result);
    }

    private Optional<HistoryRow> ofStep(StepResult.Stepped<S, E, C> step) {
        Outcome<S, E> outcome = step.outcome();
        if (outcome instanceof Outcome.Refused<S, E> refused) {
            var cause = new HistoryRow.Cause(
                    ownCause.trigger(), ownCause.event(), ownCause.key(), ownCause.actor(), refused.reason());
            return cause.key() == null && cause.actor() == null
                    ? Optional.empty()
                    : Optional.of(entry(step, step.time(), HistoryEntry.Kind.REFUSED, cause));
        }
        if (outcome == null) {
            return Optional.ofNullable(step.dueTrigger())
                    .map(trigger -> entry(step, step.time(), HistoryEntry.Kind.LAPSED, HistoryRow.Cause.of(trigger)));
        }
        if (!(outcome instanceof Outcome.Applied<S, E> applied)) {
            return Optional.of(entry(step, step.time(), HistoryEntry.Kind.DEFERRED, ownCause));
        }
        return Optional.of(entry(
                step,
                step.time(),
                step.origin() == StepResult.Origin.START ? HistoryEntry.Kind.STARTED : HistoryEntry.Kind.APPLIED,
                step.origin() == StepResult.Origin.EVENT ? ownCause : HistoryRow.Cause.of(applied.trigger())));
    }

    private HistoryRow entry(StepResult<S, E, C> result, long time, HistoryEntry.Kind kind, HistoryRow.Cause cause) {
        List<String> states = instance.leafNames();
        List<String> passed = result.applied().stream()
                .flatMap(step -> core.linked.leavesVisitedBy(step).stream())
                .filter(leaf -> !states.contains(leaf))
                .toList();
        List<String> emitted = result.applied().map(Outcome.Applied::emitted).orElse(List.of());
        return new HistoryRow(
                instance.revision(),
                0,
                Instant.ofEpochMilli(time),
                kind,
                cause,
                states,
                passed,
                emitted,
                JournalDetails.of(result, instance, payload));
    }
}
