package dev.detent.internal.store;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.detent.EmittedMessage;
import dev.detent.Outcome;
import dev.detent.internal.diagnostic.LogScope;
import dev.detent.internal.driver.FamilyChanges;
import dev.detent.internal.driver.JournalDetails;
import dev.detent.internal.driver.StepResult;
import dev.detent.internal.pending.ChildGroup;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.repository.PendingReports;
import dev.detent.internal.sql.DueChange;
import dev.detent.internal.sql.FamilyRows;
import dev.detent.internal.sql.FamilyUpdate;
import dev.detent.internal.sql.HistoryRow;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.sql.WorkItem;
import dev.detent.internal.step.Interpreter;
import dev.detent.jdbc.HistoryEntry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Collects the results that one instance has had in memory, commits them, and then reports them. */
final class InstanceCommits<S, E, C> {
    private final StoreCall<S, E, C, ?> call;
    private final StoreCore<S, E, C> core;
    private final Interpreter<S, E, C> instance;
    private StoredBaseline baseline;

    // These describe the results that are not committed yet.
    private final List<HistoryRow> entries = new ArrayList<>();
    private final List<String> endedItems = new ArrayList<>();
    private final List<Runnable> reports = new ArrayList<>();
    private final Map<String, ChildGroup> decidedGroups = new HashMap<>();
    private List<EmittedMessage> latestMessages = List.of();

    private @Nullable WorkItem takenAdvance;

    private final Set<String> removedItems = new HashSet<>();
    private Runnable afterCommit = () -> {};

    /**
     * Begins with the instance as it was loaded.
     *
     * @param row null for an instance that is not stored yet
     */
    InstanceCommits(StoreCall<S, E, C, ?> call, Interpreter<S, E, C> instance, @Nullable InstanceRow row) {
        this.call = call;
        this.instance = instance;
        core = call.core;
        baseline = new StoredBaseline(row, instance.pendingWork());
        baseline.enteredAt(instance.stateName()).ifPresent(instance::setEnteredAt);
    }

    /** Locks the instance for a step that may run Java actions. */
    CompletableFuture<Void> lock() {
        return call.writer
                .lock(baseline.row())
                .thenAccept(row -> baseline = new StoredBaseline(row.orElse(null), baseline.pendingWork()));
    }

    /** Keeps an entry that has no report for the next commit. */
    void add(HistoryRow entry) {
        entries.add(entry);
    }

    /**
     * Has the next commit delete the work items of an attempt that has ended, and of those that it has made needless.
     */
    void noteEndOf(Invocation attempt) {
        endedItems.add(WorkItem.itemOf(core.table, attempt));
        endedItems.addAll(baseline.itemsEndedBy(instance));
    }

    /** Keeps the result's journal entry and its report for the next commit. */
    void note(StepResult<S, E, C> result, JournalEntries<S, E, C> journal, Interpreter<S, E, C> view) {
        if (result instanceof StepResult.ChildrenDecided<S, E, C> decided) {
            decided.groups().forEach(group -> decidedGroups.put(group.name(), group));
        }
        journal.of(result).ifPresent(entry -> {
            entries.add(entry);
            latestMessages = result.applied().map(Outcome.Applied::messages).orElse(List.of());
        });
        reports.add(() -> {
            result.report(core.reporter, view);
            result.applied().ifPresent(step -> core.stateWaiters.update(view, step));
        });
    }

    /**
     * Writes an operator's change, which the instance has had.
     *
     * @param amend adds what the change means for the instance's row and its work items
     */
    CompletableFuture<Void> commitIntervention(
            StepResult.Intervened<S, E, C> result, HistoryRow entry, UnaryOperator<InstanceChange> amend) {
        entries.add(entry);
        reports.add(() -> {
            result.report(core.reporter, instance);
            core.stateWaiters.update(instance, null);
        });
        return write(amend.apply(takeChange(null)));
    }

    /** Writes an instance that was kept elsewhere. */
    CompletableFuture<Void> commitImport() {
        entries.add(new HistoryRow(
                instance.revision(),
                0,
                Instant.ofEpochMilli(core.now()),
                HistoryEntry.Kind.RESTORED,
                HistoryRow.Cause.of("(restore)"),
                instance.leafNames(),
                List.of(),
                List.of(),
                JournalDetails.ofImport(instance)));
        return commit(null);
    }

    /** Writes the instance's work items, if another version of the workflow has worked out those that are stored. */
    CompletableFuture<Void> reschedule() {
        return baseline.isScheduledFor(core.table)
                ? completedFuture(null)
                : write(baseline.rescheduling(instance, List.copyOf(endedItems), core));
    }

    /** Has the next commit delete the work item of an attempt that has been made, whichever version has named it. */
    void removeWithNextCommit(WorkItem attempt) {
        endedItems.add(attempt.item());
    }

    /** Has the next commit that makes a new revision delete the item of an advance, which has been tried. */
    void noteTaken(WorkItem advance) {
        takenAdvance = advance;
    }

    /** Has the callback run after each commit. By then, every result that the instance has had is stored. */
    void afterEachCommit(Runnable callback) {
        afterCommit = callback;
    }

    /** Returns whether a commit of this call has deleted the work item of an attempt. */
    boolean hasRemoved(WorkItem attempt) {
        return removedItems.contains(attempt.item());
    }

    /** Writes the results that are not committed yet, if any need it, and then reports them. */
    CompletableFuture<Void> commit(InstanceChange.@Nullable Keyed keyed) {
        if (entries.isEmpty()) {
            endedItems.clear();
            call.writer.rollBack();
            report();
            return completedFuture(null);
        }
        return write(takeChange(keyed));
    }

    private InstanceChange takeChange(InstanceChange.@Nullable Keyed keyed) {
        HistoryRow last = entries.get(entries.size() - 1);
        FamilyChanges family = baseline.familyChanges(instance, last.at().toEpochMilli());
        entries.addAll(JournalEntries.ofChildren(family, decidedGroups, last));
        decidedGroups.clear();
        InstanceChange change = baseline.changeTo(
                        instance, List.copyOf(entries), latestMessages, keyed, List.copyOf(endedItems), core)
                .with(FamilyRows.of(family, instance, core.now()));

        entries.clear();
        latestMessages = List.of();
        endedItems.clear();
        InstanceRow before = change.before();
        if (takenAdvance != null && before != null && before.content().revision() != instance.revision()) {
            change = change.with(List.of(new DueChange.Remove(takenAdvance)));
            takenAdvance = null;
        }
        return change;
    }

    private CompletableFuture<Void> write(InstanceChange given) {
        return call.writer
                .write(given)
                .thenAcceptAsync(
                        change -> {
                            baseline = new StoredBaseline(change.after(), instance.pendingWork());
                            removedItems.addAll(change.work().dropped());
                            afterCommit.run();
                            call.environment
                                    .repository()
                                    .pendingReports()
                                    .ifPresent(pending -> change.witness().ifPresent(pending::noteWrite));
                            if (leavesDueWork(change)) {
                                reports.add(core.wakeSignal::signal);
                            }
                            report();
                        },
                        call);
    }

    private boolean leavesDueWork(InstanceChange change) {
        return !change.family().equals(FamilyUpdate.NONE)
                || change.work().added().stream()
                        .anyMatch(item -> item.due() <= core.now()
                                && !change.work().claims().containsKey(item));
    }

    /** Runs the reports now, or after the caller's commit if the call is in the caller's transaction. */
    private void report() {
        List<Runnable> due = List.copyOf(reports);
        reports.clear();
        Optional<PendingReports> pending = call.environment.repository().pendingReports();
        if (pending.isEmpty()) {
            due.forEach(Runnable::run);
        } else if (!due.isEmpty()) {
            pending.get().add(call.id, () -> {
                LogScope scope = core.reporter.logScope(call.id);
                try (scope) {
                    due.forEach(Runnable::run);
                }
            });
        }
    }
}
