package dev.detent.kafka;

import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.LogScope;
import dev.detent.kafka.StepDurations.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the instances of one partition. For each input or deadline, it loads the instance, runs a {@link
 * RecordHandler}, stores the result and forwards the records.
 */
final class PartitionInstances<S, E, C> {
    /** The most instances woken in one poll, so that a backlog of deadlines does not delay inputs for long. */
    private static final int MAX_WOKEN = 1_000;

    /*
     * These two limit how long due steps may keep the thread from other instances. An input gets longer, since
     * it is a dead letter if the steps before it are not all taken. Both are on the workflow's clock, which tests can
     * set.
     */
    private static final long POLL_MILLIS = 100;
    private static final long INPUT_MILLIS = 5_000;

    /**
     * The result of handling one input or deadline, which is yet to be written.
     *
     * @param cause the input; null for a deadline
     * @param deadline the time of the due entry in the deadline index; {@link PendingWork#NEVER} for an input
     */
    record Change(
            String id,
            RecordHandler<?, ?, ?> handler,
            @Nullable ReceivedInput cause,
            long deadline) {}

    private final ProcessorCore<S, E, C> core;
    private final ProcessorSettings settings;
    private final ProcessorContext<String, Object> context;
    private final TransactionBudget budget;
    private final RecordLimit limit;
    private final KeyValueStore<String, byte[]> store;
    private final DeadlineIndex deadlines;

    PartitionInstances(
            ProcessorCore<S, E, C> core,
            ProcessorSettings settings,
            ProcessorContext<String, Object> context,
            TransactionBudget budget,
            RecordLimit limit) {
        this.core = core;
        this.settings = settings;
        this.context = context;
        this.budget = budget;
        this.limit = limit;
        store = context.getStateStore(settings.instancesStore());
        deadlines = new DeadlineIndex(context.getStateStore(settings.deadlinesStore()));
    }

    /** Takes an input however long that lasts, and writes nothing. */
    Change take(ReceivedInput input) {
        return take(input, ParsedInput.of(input.input()), true);
    }

    /** Takes an input and writes the result. Returns false if the input must wait for another transaction. */
    boolean takeIfTimeAllows(ReceivedInput input) {
        ParsedInput command = ParsedInput.of(input.input());
        boolean unopened = budget.isUnopened();
        if (!unopened && !hasTimeFor(workOf(input, command))) {
            return false;
        }
        Change change = take(input, command, unopened);
        write(change);
        return !change.handler().isInputPostponed();
    }

    private Change take(ReceivedInput input, ParsedInput command, boolean unopened) {
        RecordHandler.Limits limits = limits(input.id(), input.headers(), core.now() + INPUT_MILLIS, unopened);
        return new Change(
                input.id(),
                run(workOf(input, command), limits, handler -> handler.take(command)),
                input,
                PendingWork.NEVER);
    }

    /** Takes one poll's due steps however long that lasts, and writes nothing. */
    List<Change> wake() {
        List<Change> changes = new ArrayList<>();
        wake(true, changes::add);
        return changes;
    }

    /** Takes one poll's due steps and writes the results. Returns false if some must wait for another transaction. */
    boolean wakeAsTimeAllows() {
        // A poll that finds nothing must not start the budget's time.
        if (deadlines.due(core.now(), 1).isEmpty()) {
            return true;
        }
        if (!budget.isUnopened()) {
            return wake(false, this::write);
        }
        wake().forEach(this::write);
        return true;
    }

    private boolean wake(boolean unopened, Consumer<Change> changes) {
        long now = core.now();
        long until = now + POLL_MILLIS;
        for (DeadlineIndex.Entry due : deadlines.due(now, MAX_WOKEN)) {
            Work work = new Work("deadline", due.id(), due.time());
            if (!unopened && !hasTimeFor(work)) {
                return false;
            }
            RecordHandler.Limits limits = limits(due.id(), new RecordHeaders(), until, unopened);
            changes.accept(new Change(due.id(), run(work, limits, RecordHandler::takeDeadline), null, due.time()));
            if (core.now() >= until) {
                break;
            }
        }
        return true;
    }

    /**
     * Returns whether work may join an open transaction. The first work of each kind waits for a transaction of its
     * own, unless one source record has become several inputs, which a test driver expects to be taken together.
     */
    private boolean hasTimeFor(Work work) {
        return budget.hasTime()
                && settings.durations().expectsQuick(work, () -> budget.isOpenedByCurrentCallback(context));
    }

    private Work workOf(ReceivedInput input, ParsedInput command) {
        String event = command.event();
        String kind = event != null && core.declaresEvent(event) ? "event " + event : command.type();
        return new Work(kind, input.id(), input.timestamp());
    }

    /**
     * Returns the limits for handling one input or deadline of the instance.
     *
     * @param unopened whether the transaction has no writes yet, so that its time-out does not limit the handler
     */
    private RecordHandler.Limits limits(String id, Headers headers, long until, boolean unopened) {
        BooleanSupplier hasTime = () -> unopened || budget.hasTime();
        RecordLimit stored = limit.lessKey(id);
        return new RecordHandler.Limits(settings.actionTimeout(), until, hasTime, stored, stored.lessHeaders(headers));
    }

    private RecordHandler<S, E, C> run(Work work, RecordHandler.Limits limits, Consumer<RecordHandler<S, E, C>> steps) {
        long began = System.nanoTime();
        RecordHandler<S, E, C> handler = new RecordHandler<>(core, limits, work.id(), store.get(work.id()));
        LogScope scope = core.reporter.logScope(work.id());
        try (scope) {
            steps.accept(handler);
        }
        settings.durations().record(work, budget.isQuick(System.nanoTime() - began));
        return handler;
    }

    /** Writes the change and forwards its records. Must be called from a callback of this partition. */
    void write(Change change) {
        budget.noteWrite(context);
        String id = change.id();
        RecordHandler<?, ?, ?> handler = change.handler();
        if (handler.changesValue()) {
            store.put(id, handler.value());
        }
        deadlines.move(id, change.deadline(), PendingWork.NEVER);
        deadlines.move(
                id,
                handler.wakeBefore() == change.deadline() ? PendingWork.NEVER : handler.wakeBefore(),
                handler.wakeAfter());

        // With the timestamp of an old input, a topic's retention could delete a record before anyone has read it.
        long now = context.currentSystemTimeMs();
        ReceivedInput cause = change.cause();
        Record<String, Object> envelope =
                cause == null ? new Record<>(id, null, now) : new Record<>(cause.key(), null, now, cause.headers());
        for (Object output : handler.out()) {
            if (output instanceof RecordHandler.Failure failure) {
                settings.deadLetters().report(id, failure, cause);
                context.forward(DeadLetterWriter.write(failure, cause, envelope, limit));
            } else {
                settings.unusedStreams().reportIfDiscarded(output);
                context.forward(envelope.withValue(output));
            }
        }
        if (!budget.hasTime()) {
            context.commit();
        }
    }
}
