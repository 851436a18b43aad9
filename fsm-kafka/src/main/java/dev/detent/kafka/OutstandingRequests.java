package dev.detent.kafka;

import dev.detent.internal.driver.AttemptTracker;
import dev.detent.internal.driver.RunningAttempt;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.TaskAttempt;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Converts between the requests that the store lists for an instance and the attempts that the driver tracks. */
final class OutstandingRequests<C> {
    final AttemptTracker<C> attempts = new AttemptTracker<>();
    private final Interpreter<?, ?, C> instance;
    private final Map<String, StoredValue.Requested> stored;

    OutstandingRequests(Interpreter<?, ?, C> instance, Map<String, StoredValue.Requested> stored) {
        this.instance = instance;
        this.stored = stored;
        for (Invocation invocation : instance.pendingWork().invocations()) {
            storedFor(invocation).ifPresent(request -> {
                RunningAttempt<C> attempt = new RunningAttempt<>(new TaskAttempt<>(instance, invocation));
                attempt.setDeadline(request.deadline());
                attempt.relaunchAt(request.resendAt());
                attempts.add(attempt);
            });
        }
    }

    /** Notes the answer to a request. The request may have timed out already, or its state may have been left. */
    void answer(TaskAttempt.Result<C> result, long now) {
        RunningAttempt<C> running = instance.pendingWork()
                .invocation(result.attempt().key())
                .filter(invocation -> invocation.attempt() == result.attempt().number())
                .flatMap(attempts::awaitedBy)
                .orElseGet(() -> new RunningAttempt<>(result.attempt()));
        running.end(result, now);
        attempts.add(running);
    }

    /** Returns the requests whose answers the instance still waits for, by the keys of their invocations. */
    Map<String, StoredValue.Requested> unanswered() {
        Map<String, StoredValue.Requested> byKey = new LinkedHashMap<>();
        for (Invocation invocation : instance.pendingWork().invocations()) {
            int resends =
                    storedFor(invocation).map(StoredValue.Requested::resends).orElse(0);
            attempts.awaitedBy(invocation)
                    .ifPresent(attempt -> byKey.put(
                            invocation.key(),
                            new StoredValue.Requested(
                                    invocation.attempt(), attempt.deadline(), resends, attempt.relaunchTime())));
        }
        return byKey;
    }

    private Optional<StoredValue.Requested> storedFor(Invocation invocation) {
        return Optional.ofNullable(stored.get(invocation.key()))
                .filter(request -> invocation.isWaiting() && request.attempt() == invocation.attempt());
    }
}
