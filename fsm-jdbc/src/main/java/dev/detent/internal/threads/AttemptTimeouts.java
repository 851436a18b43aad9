package dev.detent.internal.threads;

import dev.detent.internal.driver.AttemptTracker;
import dev.detent.internal.driver.RunningAttempt;
import dev.detent.internal.step.TaskAttempt;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The time-outs of the attempts that one store is running. Thread-safe. */
public final class AttemptTimeouts<C> {
    /** The time-out of an attempt. The future completes when the poller has seen the deadline pass. */
    public record Timeout<C>(TaskAttempt<C> attempt, long deadline, CompletableFuture<Void> expired) {}

    /** The time-outs of each id. The lists are immutable. */
    private final Map<String, List<Timeout<C>>> byId = new ConcurrentHashMap<>();

    public void add(Timeout<C> timeout) {
        byId.merge(
                timeout.attempt().id(),
                List.of(timeout),
                (old, added) -> Stream.concat(old.stream(), added.stream()).toList());
    }

    public void remove(Timeout<C> timeout) {
        byId.computeIfPresent(timeout.attempt().id(), (id, all) -> {
            List<Timeout<C>> others =
                    all.stream().filter(other -> !other.equals(timeout)).toList();
            return others.isEmpty() ? null : others;
        });
    }

    public void expire(long now) {
        byId.values().stream()
                .flatMap(List::stream)
                .filter(timeout -> timeout.deadline() <= now)
                .forEach(timeout -> timeout.expired().complete(null));
    }

    /** Tells a call's driver of its instance's time-outs, so that the call does not overtake one that is due. */
    public void addTo(AttemptTracker<C> attempts, String id) {
        for (Timeout<C> timeout : byId.getOrDefault(id, List.of())) {
            RunningAttempt<C> running = new RunningAttempt<>(timeout.attempt());
            running.setDeadline(timeout.deadline());
            attempts.add(running);
        }
    }
}
