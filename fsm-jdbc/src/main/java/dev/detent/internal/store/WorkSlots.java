package dev.detent.internal.store;

import dev.detent.internal.threads.ConcurrencyShares;
import dev.detent.jdbc.ParkedWork;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives out an engine's concurrency, by the rules of {@link ConcurrencyShares}. A slot is reserved before its item is
 * claimed, so the poller and the steps that claim their own tasks never exceed the limit together. Thread-safe.
 */
final class WorkSlots {
    private final int concurrency;

    /**
     * All workflows of the engine. Their running items count against the concurrency, whether or not they are served.
     */
    private final List<PolledWorkflow> workflows;

    /** The workflows that may have due tasks for which there was no slot. */
    private final Set<PolledWorkflow> waiting = new HashSet<>();

    WorkSlots(int concurrency, List<PolledWorkflow> workflows) {
        this.concurrency = concurrency;
        this.workflows = workflows;
    }

    /** Returns those of the workflows that take the kind of work, and are not at their limit. */
    synchronized List<PolledWorkflow> withRoom(ParkedWork.Kind kind, List<PolledWorkflow> served) {
        ConcurrencyShares<PolledWorkflow> shares = sharesOf(kind);
        List<PolledWorkflow> takers =
                served.stream().filter(workflow -> workflow.takes(kind)).toList();
        noteWaiting(kind, takers.stream().filter(shares::isAtLimit).toList());
        return takers.stream().filter(workflow -> !shares.isAtLimit(workflow)).toList();
    }

    /** Divides the free slots among workflows that have due items, and reserves them. */
    synchronized Map<PolledWorkflow, Integer> reserve(ParkedWork.Kind kind, List<PolledWorkflow> claimants) {
        Map<PolledWorkflow, Integer> given = sharesOf(kind).divide(claimants, Integer.MAX_VALUE);
        given.forEach((workflow, slots) -> workflow.claims.reserve(kind, slots));
        return given;
    }

    /**
     * Notes that the workflows may have more due items, so that the next slot to become free begins a round. Returns
     * whether a slot is free for one of them already.
     */
    synchronized boolean noteStillWaiting(ParkedWork.Kind kind, List<PolledWorkflow> claimants) {
        noteWaiting(kind, claimants);
        return !sharesOf(kind).divide(claimants, 1).isEmpty();
    }

    /**
     * Reserves up to so many slots for tasks that are not stored yet, and returns their number. Such tasks get none
     * while older ones wait, which a chain of tasks could otherwise keep waiting for ever.
     */
    synchronized int reserveOutOfTurn(PolledWorkflow workflow, int wanted) {
        if (isAwaited() || workflow.isStopping()) {
            return 0;
        }
        int slots =
                sharesOf(ParkedWork.Kind.TASK).divide(List.of(workflow), wanted).getOrDefault(workflow, 0);
        workflow.claims.reserve(ParkedWork.Kind.TASK, slots);
        return slots;
    }

    /** Notes that the workflow has no item of the kind that it could claim now. */
    synchronized void noteNotWaiting(ParkedWork.Kind kind, PolledWorkflow workflow) {
        if (kind == ParkedWork.Kind.TASK) {
            waiting.remove(workflow);
        }
    }

    /** Keeps the workflow from getting more slots. */
    synchronized void stop(PolledWorkflow workflow) {
        workflow.stop();
        waiting.remove(workflow);
    }

    /** Returns whether a task may be waiting for a slot. */
    synchronized boolean isAwaited() {
        return !waiting.isEmpty();
    }

    private void noteWaiting(ParkedWork.Kind kind, List<PolledWorkflow> some) {
        if (kind == ParkedWork.Kind.TASK) {
            some.stream().filter(workflow -> !workflow.isStopping()).forEach(waiting::add);
        }
    }

    private ConcurrencyShares<PolledWorkflow> sharesOf(ParkedWork.Kind kind) {
        ConcurrencyShares<PolledWorkflow> shares = new ConcurrencyShares<>(concurrency);
        workflows.forEach(workflow -> shares.add(workflow, workflow.claims.slotsInUse(kind), workflow.takes(kind)));
        return shares;
    }
}
