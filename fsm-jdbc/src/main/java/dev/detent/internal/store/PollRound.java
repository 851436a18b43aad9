package dev.detent.internal.store;

import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.WorkTable;
import dev.detent.internal.sql.dialect.WorkFilter;
import dev.detent.jdbc.ParkedWork;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/**
 * One round of the poller. The round stores the results of the items that have ended, and renews the leases of the
 * others. It then asks with one statement which workflows have due items, and claims as many as there is room for. A
 * failure ends the round only for the workflow that it concerns. Not thread-safe.
 */
final class PollRound {
    private final Database database;
    private final WorkSlots slots;
    private final LongSupplier turns;

    private final List<PolledWorkflow> all;

    final List<PolledWorkflow> served;
    final Map<PolledWorkflow, RuntimeException> failures = new LinkedHashMap<>();
    /** The workflows that have had claims in this round, or due items that found no room. */
    private final Set<PolledWorkflow> busy = new HashSet<>();

    private boolean hasLeftSlotsFree;

    PollRound(
            Database database,
            WorkSlots slots,
            LongSupplier turns,
            List<PolledWorkflow> all,
            Predicate<PolledWorkflow> scope) {
        this.database = database;
        this.slots = slots;
        this.turns = turns;
        this.all = all;
        served = all.stream().filter(scope).toList();
    }

    void run() {
        served.forEach(workflow -> attempt(workflow, workflow::timeOutAttempts));
        all.forEach(workflow -> workflow.claims.collectEnded());
        served.forEach(workflow -> attempt(workflow, workflow::updateClaims));

        // A task can end at any moment of the round, and make work due that the round has not seen.
        served.stream().filter(workflow -> !workflow.claims.isEmpty()).forEach(busy::add);
        Map<WorkFilter, PolledWorkflow> wanted = new LinkedHashMap<>();
        for (ParkedWork.Kind kind : ParkedWork.Kind.values()) {
            for (PolledWorkflow workflow : slots.withRoom(kind, served)) {
                attempt(workflow, () -> wanted.put(workflow.dueItems(kind), workflow));
            }
        }
        Set<WorkFilter> due = findDue(wanted);
        wanted.forEach((filter, workflow) -> {
            if (!due.contains(filter)) {
                slots.noteNotWaiting(filter.kind(), workflow);
            }
        });
        for (ParkedWork.Kind kind : ParkedWork.Kind.values()) {
            claim(
                    kind,
                    wanted.entrySet().stream()
                            .filter(entry -> entry.getKey().kind() == kind && due.contains(entry.getKey()))
                            .map(Map.Entry::getValue)
                            .toList());
        }
        // A workflow that cannot claim must not keep the steps of the others from claiming their own tasks.
        failures.keySet().forEach(workflow -> slots.noteNotWaiting(ParkedWork.Kind.TASK, workflow));
    }

    /** Returns whether a workflow that was served without failure may need another round. */
    boolean hasWorkLeft() {
        return busy.stream().anyMatch(workflow -> !failures.containsKey(workflow));
    }

    /** Returns whether a slot is free for a workflow that may have more due items, so that a round is due at once. */
    boolean hasLeftSlotsFree() {
        return hasLeftSlotsFree;
    }

    private Set<WorkFilter> findDue(Map<WorkFilter, PolledWorkflow> wanted) {
        wanted.values().removeIf(failures::containsKey);
        if (wanted.isEmpty()) {
            return Set.of();
        }
        try {
            return Set.copyOf(database.read(sql -> WorkTable.withDueItems(sql, List.copyOf(wanted.keySet()))));
        } catch (RuntimeException failure) {
            failAll(failure);
            return Set.of();
        }
    }

    /**
     * Claims for the workflows that have due items. The slots that one workflow cannot fill are divided again among the
     * others. Once each has filled its share, the claims stop even if items have ended meanwhile. A backlog could
     * otherwise keep the round from ever ending, and so hold up the leases, the time-outs and all other work.
     */
    private void claim(ParkedWork.Kind kind, List<PolledWorkflow> due) {
        List<PolledWorkflow> claimants = new ArrayList<>(due);
        claimants.removeIf(failures::containsKey);
        List<PolledWorkflow> exhausted;
        do {
            exhausted = claimShares(kind, claimants);
        } while (claimants.removeAll(exhausted));
        busy.addAll(claimants);
        hasLeftSlotsFree |= slots.noteStillWaiting(kind, claimants);
    }

    /** Divides the free slots, claims for them, and returns the workflows that could not fill their shares. */
    private List<PolledWorkflow> claimShares(ParkedWork.Kind kind, List<PolledWorkflow> claimants) {
        claimants.sort(Comparator.comparingLong(workflow -> workflow.lastServed(kind)));
        List<PolledWorkflow> exhausted = new ArrayList<>();
        slots.reserve(kind, claimants).forEach((workflow, room) -> {
            AtomicInteger started = new AtomicInteger();
            attempt(workflow, () -> started.set(workflow.take(kind, room, turns.getAsLong())));
            workflow.claims.release(kind, room);
            if (started.get() > 0) {
                busy.add(workflow);
            }
            if (started.get() < room) {
                slots.noteNotWaiting(kind, workflow);
                exhausted.add(workflow);
            }
        });
        return exhausted;
    }

    /** Runs a part of the round for a workflow, unless an earlier part has failed for that workflow. */
    private void attempt(PolledWorkflow workflow, Runnable part) {
        if (failures.containsKey(workflow)) {
            return;
        }
        try {
            part.run();
        } catch (RuntimeException failure) {
            failures.put(workflow, failure);
            if (Database.isConnectionFailure(failure)) {
                // Each of the other workflows would otherwise wait for its own time-out of the pool.
                failAll(failure);
            }
        }
    }

    private void failAll(RuntimeException failure) {
        served.forEach(workflow -> failures.putIfAbsent(workflow, failure));
    }
}
