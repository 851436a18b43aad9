package dev.detent.kafka;

import dev.detent.internal.step.Agenda;
import dev.detent.internal.step.Job;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Which of an instance's waiting attempts have been asked for. A snapshot does not tell. */
final class Requests {
    private final Supplier<Agenda> agenda;
    private final Map<String, Stored.Requested> byKey;

    Requests(Supplier<Agenda> agenda, Map<String, Stored.Requested> requested) {
        this.agenda = agenda;
        byKey = new LinkedHashMap<>(requested);
    }

    void add(Job job, long deadline) {
        int resends = requestFor(job).map(Stored.Requested::resends).orElse(0);
        byKey.put(job.key(), new Stored.Requested(job.attempt(), deadline, resends, Agenda.NEVER));
    }

    boolean isOut(Job job) {
        return requestFor(job).filter(Stored.Requested::awaitsAnswer).isPresent();
    }

    /** When a waiting attempt times out; or, if no answer is awaited, when it should be asked for. */
    long nextTime(Job job) {
        return requestFor(job)
                .map(request -> Math.min(request.deadline(), request.resendAt()))
                .orElse(job.due());
    }

    long nextTime() {
        return waiting().mapToLong(this::nextTime).min().orElse(Agenda.NEVER);
    }

    Optional<Job> firstToTimeOut(long by) {
        return waiting().filter(job -> isOut(job) && nextTime(job) <= by).min(Comparator.comparingLong(this::nextTime));
    }

    /** Forgets those that have ended, or whose state has been left. */
    Map<String, Stored.Requested> unanswered() {
        byKey.keySet()
                .removeIf(key -> waiting()
                        .noneMatch(
                                job -> job.key().equals(key) && requestFor(job).isPresent()));
        return byKey;
    }

    private Optional<Stored.Requested> requestFor(Job job) {
        return Optional.ofNullable(byKey.get(job.key())).filter(request -> request.attempt() == job.attempt());
    }

    private Stream<Job> waiting() {
        return agenda.get().jobs().stream().filter(Job::isWaiting);
    }
}
