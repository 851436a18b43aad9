package dev.detent.internal.step;

import dev.detent.EmittedMessage;
import dev.detent.Instance;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.internal.binding.ObserverSettings;
import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.diagnostic.LogScope;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Operation;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reports finished steps to the log, the meters and the listeners. A runtime calls the reporter after a step has been
 * committed or has failed.
 */
public final class Reporter<S, E, C> {
    private static final Logger LOG = LoggerFactory.getLogger(Instance.class);

    private final LinkedWorkflow<S, E, C> linked;
    private final List<Listener<S, E, C>> listeners;
    private final boolean hasListeners;
    private final boolean writesLogs;
    private final boolean hasObservers;
    private final @Nullable MeterRegistry registry;
    private final @Nullable WorkflowMeters meters;
    private final @Nullable Function<? super C, ?> identity;

    public Reporter(LinkedWorkflow<S, E, C> linked, ObserverSettings<S, E, C> observers) {
        this.linked = linked;
        listeners = observers.listeners();
        hasListeners = !listeners.isEmpty();
        identity = observers.identity();
        registry = observers.registry();
        meters = registry == null ? null : new WorkflowMeters(linked, registry, observers.timings());
        writesLogs = observers.writesLogs() && linked.table.isScxml() && linked.table.has(Operation.Kind.LOG);
        hasObservers = hasListeners || meters != null || writesLogs;
    }

    /**
     * Registers and returns the gauges for a runtime that keeps instances in memory. Returns null if the workflow has
     * no metrics.
     */
    public @Nullable InstanceGauges gauges() {
        return meters == null ? null : meters.gauges();
    }

    /** Returns the registry, for a runtime that has meters of its own, or null if the workflow has no metrics. */
    public @Nullable MeterRegistry registry() {
        return registry;
    }

    public boolean hasListeners() {
        return hasListeners;
    }

    public boolean hasObservers() {
        return hasObservers;
    }

    public boolean identifies() {
        return identity != null;
    }

    /** Returns the id of a sync instance with this context, or null if the workflow derives no id. */
    public @Nullable String identify(@Nullable C context) {
        return identity == null || context == null ? null : String.valueOf(identity.apply(context));
    }

    public LogScope logScope(String id) {
        return new LogScope(linked.table.name(), id);
    }

    /** Returns the monotonic time at which a step begins, in nanoseconds, or 0 if steps are not timed. */
    public long begin() {
        return meters == null ? 0 : meters.begin();
    }

    public void started(Interpreter<S, E, C> instance, Outcome.Applied<S, E> start, long began) {
        if (LOG.isDebugEnabled()) {
            LOG.debug("{}: started in {}", describe(instance), start.to());
        }
        if (meters != null) {
            meters.applied(instance, (AppliedStep<S, E>) start, began);
        }
        writeLogs(instance, (AppliedStep<S, E>) start);
        notifyListeners(instance, listener -> listener.started(instance.view()));
        reportResults(instance, (AppliedStep<S, E>) start);
    }

    public void settled(Interpreter<S, E, C> instance, Outcome<S, E> outcome, long began) {
        // This method is small enough to be inlined, so a step that nobody observes makes no call here.
        if (hasObservers || LOG.isDebugEnabled()) {
            report(instance, outcome, began);
        }
    }

    private void report(Interpreter<S, E, C> instance, Outcome<S, E> outcome, long began) {
        if (LOG.isDebugEnabled()) {
            LOG.debug("{}: {}", describe(instance), MessageText.printable(outcome.toString()));
        }
        if (outcome instanceof AppliedStep<S, E> applied) {
            writeLogs(instance, applied);
            if (meters != null) {
                meters.applied(instance, applied, began);
            }
            if (hasListeners) {
                notifyListeners(instance, listener -> listener.applied(instance.view(), applied));
                reportResults(instance, applied);
            }
        } else if (outcome instanceof DeferredStep<S, E> deferred) {
            notifyListeners(instance, listener -> listener.deferred(instance.view(), deferred));
        } else if (outcome instanceof RefusedStep<S, E> refused) {
            if (meters != null) {
                meters.refused(refused.row(), linked.numberOf(refused.event()), refused.why());
            }
            if (hasListeners) {
                notifyListeners(instance, listener -> listener.refused(instance.view(), refused));
            }
        }
    }

    /**
     * Counts the refusal of a name that matches no constant of the events' enum. Listeners are not told, because there
     * is no event value to give them.
     */
    public void refusedUnknown(Interpreter<S, E, C> instance) {
        if (meters != null) {
            meters.refused(instance.linkedRow(), ValueNumbering.UNKNOWN, Outcome.Why.UNKNOWN_EVENT);
        }
    }

    /** Reports a failed step. The event is null for the start and for {@code advance()}. */
    public void failed(Interpreter<S, E, C> instance, @Nullable E event, Throwable failure) {
        int eventless = instance.hasStarted() ? Edge.ALWAYS : WorkflowMeters.START;
        failedOn(event == null ? eventless : linked.numberOf(event), instance, failure);
    }

    /** Reports the failure of a step that a timer or the end of a task triggered. */
    public void failedDue(Interpreter<S, E, C> instance, Throwable failure) {
        failedOn(
                instance.pendingWork().nextStepTime() == PendingWork.NEVER
                        ? Edge.ALWAYS
                        : Math.max(Edge.ALWAYS, instance.due().trigger()),
                instance,
                failure);
    }

    private void failedOn(int trigger, Interpreter<S, E, C> instance, Throwable failure) {
        LOG.warn("{}: a step failed in {}", describe(instance), instance.state(), redacted(instance, failure));
        if (meters != null) {
            meters.failed(instance.linkedRow(), trigger);
        }
        notifyListeners(instance, listener -> listener.failed(instance.view(), failure));
    }

    public void attemptFailed(Interpreter<S, E, C> instance, TaskAttempt.Result<C> result) {
        Throwable redacted = linked.sensitiveValues(instance)
                .and(linked.table.fields().data(), result.attempt().data())
                .redact(result.failure().orElseThrow());
        LOG.warn("{}: {} failed", describe(instance), result.attempt(), redacted);
        notifyListeners(instance, listener -> listener.attemptFailed(instance.view(), result));
    }

    public void canceled(Interpreter<S, E, C> instance) {
        LOG.debug("{}: canceled in {}", describe(instance), instance.state());
        notifyListeners(instance, listener -> listener.canceled(instance.view()));
    }

    public void lateResult(Interpreter<S, E, C> instance, TaskAttempt.Result<C> result) {
        notifyListeners(instance, lateResultNotification(instance, result));
    }

    /** Reports a late result for an instance that its runtime no longer keeps. Any thread may call this method. */
    public void lateResultAfterRelease(Interpreter<S, E, C> instance, TaskAttempt.Result<C> result) {
        callListeners(instance, lateResultNotification(instance, result));
    }

    private Consumer<Listener<S, E, C>> lateResultNotification(
            Interpreter<S, E, C> instance, TaskAttempt.Result<C> result) {
        LOG.info(
                "{}: {} {} too late to count",
                describe(instance),
                result.attempt(),
                result.failure().isEmpty() ? "succeeded" : "failed");
        return result.attempt().hasUndo() ? listener -> {} : listener -> listener.lateResult(instance.view(), result);
    }

    /** Reports a start that failed before the instance existed. Listeners are not told, as there is no instance. */
    public void failedToStart(String id, Throwable failure) {
        failedToLoad(id, failure);
        if (meters != null) {
            meters.failed(linked.start.target, WorkflowMeters.START);
        }
    }

    public void failedToLoad(String id, Throwable failure) {
        LOG.warn(
                "{} {}: the instance could not be made",
                linked.table.name(),
                MessageText.printable(id),
                SensitiveValues.NONE.redact(failure));
    }

    public void cutOff(long calls) {
        LOG.warn("{}: closing the runtime cut off {}", linked.table.name(), MessageText.count(calls, "call"));
    }

    /** Returns the failure as it may be logged. Listeners and callers are given the failure itself. */
    private Throwable redacted(Interpreter<S, E, C> instance, Throwable failure) {
        return linked.sensitiveValues(instance).redact(failure);
    }

    /** Returns the workflow's name and the instance's id, with which a line of the log begins. */
    public String describe(Interpreter<?, ?, ?> instance) {
        String id = instance.idOrNull();
        return id == null ? linked.table.name() : linked.table.name() + " " + MessageText.printable(id);
    }

    private void writeLogs(Interpreter<S, E, C> instance, AppliedStep<S, E> applied) {
        if (writesLogs && LOG.isInfoEnabled()) {
            applied.results
                    .logged()
                    .forEach(line -> LOG.info("{}: {}", describe(instance), MessageText.printable(line)));
        }
    }

    private void reportResults(Interpreter<S, E, C> instance, AppliedStep<S, E> applied) {
        for (EmittedMessage message : applied.messages()) {
            notifyListeners(instance, listener -> listener.emitted(instance.view(), message));
        }
        for (E event : applied.dropped()) {
            notifyListeners(instance, listener -> listener.dropped(instance.view(), event));
        }
        for (Invocation invocation : applied.results.lateInvocations()) {
            lateResult(instance, new TaskAttempt<>(instance, invocation).succeeded(invocation.value()));
        }
    }

    private void notifyListeners(Interpreter<S, E, C> instance, Consumer<Listener<S, E, C>> notification) {
        instance.setInCallback(true);
        callListeners(instance, notification);
        instance.setInCallback(false);
    }

    private void callListeners(Interpreter<S, E, C> instance, Consumer<Listener<S, E, C>> notification) {
        for (Listener<S, E, C> listener : listeners) {
            try {
                notification.accept(listener);
            } catch (Throwable thrown) { // Errors too: the step is committed, so its caller must not see a failure.
                LOG.error("{}: a listener failed", linked.table.name(), redacted(instance, thrown));
            }
        }
    }
}
