package dev.detent.kafka;

import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Which of an instance's waiting attempts have been asked for. A snapshot does not tell. */
final class OutstandingRequests {
    private final Supplier<PendingWork> pendingWork;
    private final Map<String, StoredValue.Requested> byKey;

    OutstandingRequests(Supplier<PendingWork> pendingWork, Map<String, StoredValue.Requested> requested) {
        this.pendingWork = pendingWork;
        byKey = new LinkedHashMap<>(requested);
    }

    void add(Invocation invocation, long deadline) {
        int resends = requestFor(invocation).map(StoredValue.Requested::resends).orElse(0);
        byKey.put(
                invocation.key(),
                new StoredValue.Requested(invocation.attempt(), deadline, resends, PendingWork.NEVER));
    }

    boolean isOut(Invocation invocation) {
        return requestFor(invocation)
                .filter(StoredValue.Requested::awaitsAnswer)
                .isPresent();
    }

    /** When a waiting attempt times out; or, if no answer is awaited, when it should be asked for. */
    long nextTime(Invocation invocation) {
        return requestFor(invocation)
                .map(request -> Math.min(request.deadline(), request.resendAt()))
                .orElse(invocation.due());
    }

    long nextTime() {
        return waiting().mapToLong(this::nextTime).min().orElse(PendingWork.NEVER);
    }

    Optional<Invocation> firstToTimeOut(long by) {
        return waiting()
                .filter(invocation -> isOut(invocation) && nextTime(invocation) <= by)
                .min(Comparator.comparingLong(this::nextTime));
    }

    /** Forgets those that have ended, or whose state has been left. */
    Map<String, StoredValue.Requested> unanswered() {
        byKey.keySet()
                .removeIf(key -> waiting()
                        .noneMatch(invocation -> invocation.key().equals(key)
                                && requestFor(invocation).isPresent()));
        return byKey;
    }

    private Optional<StoredValue.Requested> requestFor(Invocation invocation) {
        return Optional.ofNullable(byKey.get(invocation.key()))
                .filter(request -> request.attempt() == invocation.attempt());
    }

    private Stream<Invocation> waiting() {
        return pendingWork.get().invocations().stream().filter(Invocation::isWaiting);
    }
}
