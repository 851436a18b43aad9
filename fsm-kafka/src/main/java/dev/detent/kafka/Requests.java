package dev.detent.kafka;

import dev.detent.internal.step.Agenda;
import dev.detent.internal.step.InstanceState;
import dev.detent.internal.step.Job;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Which of an instance's waiting attempts have been asked for. A snapshot does not tell. */
final class Requests {
    private final InstanceState<?, ?, ?> instance;
    private final Map<String, Stored.Requested> byKey;

    Requests(InstanceState<?, ?, ?> instance, Map<String, Stored.Requested> requested) {
        this.instance = instance;
        byKey = new LinkedHashMap<>(requested);
    }

    void add(Job job, long deadline) {
        byKey.put(job.key(), new Stored.Requested(job.attempt(), deadline));
    }

    boolean isOut(Job job) {
        return requestFor(job).isPresent();
    }

    /** When a waiting attempt times out; or, if it has not been asked for, when it should be. */
    long nextTime(Job job) {
        return requestFor(job).map(Stored.Requested::deadline).orElse(job.due());
    }

    long nextTime() {
        return waiting().mapToLong(this::nextTime).min().orElse(Agenda.NEVER);
    }

    Optional<Job> firstToTimeOut(long by) {
        return waiting().filter(job -> isOut(job) && nextTime(job) <= by).min(Comparator.comparingLong(this::nextTime));
    }

    /** Forgets those that have ended, or whose state has been left. */
    Map<String, Stored.Requested> unanswered() {
        byKey.keySet().removeIf(key -> waiting().noneMatch(job -> job.key().equals(key) && isOut(job)));
        return byKey;
    }

    private Optional<Stored.Requested> requestFor(Job job) {
        return Optional.ofNullable(byKey.get(job.key())).filter(request -> request.attempt() == job.attempt());
    }

    private Stream<Job> waiting() {
        return instance.agenda().jobs().stream().filter(Job::isWaiting);
    }
}
