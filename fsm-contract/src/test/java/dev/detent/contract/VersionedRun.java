package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Attempt;
import dev.detent.EmittedMessage;
import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.Task;
import dev.detent.TaskResult;
import dev.detent.Workflow;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.internal.time.Durations;
import dev.detent.testing.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * One instance that lives through several deployments. Each deployment restores the latest snapshot in a fresh runtime
 * with a clock of its own, so that the runtimes before it stand still. Times are counted from the instance's start.
 */
final class VersionedRun {
    static final Instant START = new ManualClock().instant();

    private final Driver driver;
    private final Queue<Task<Journal>> replies = new ConcurrentLinkedQueue<>();
    private final Journal heard = new Journal();
    private final List<String> keys = new CopyOnWriteArrayList<>();
    private final List<String> tasks = new CopyOnWriteArrayList<>();
    private ManualClock clock = new ManualClock();
    private Driver.Run<String, String> run;

    VersionedRun(Driver driver) {
        this.driver = driver;
    }

    static Duration duration(String text) {
        return Durations.parse(text).orElseThrow();
    }

    /** Returns the snapshot as the release would have written it, provided that it lists no task. */
    static String inFormatOne(String snapshot) {
        return snapshot.replace("\"format\":2", "\"format\":1")
                .replaceAll(",\"(entered|statesWere|fieldsWere)\":\\{[^}]*}", "")
                .replaceAll(",\"does\":\\[[^]]*]", "");
    }

    VersionedRun start(String yaml) {
        return start(yaml, Map.of());
    }

    VersionedRun start(String yaml, Map<String, ?> data) {
        run = driver.start(compile(1, yaml), data, new Journal());
        return advance();
    }

    VersionedRun deploy(int version, String yaml) {
        return deploy(version, yaml, 2);
    }

    VersionedRun deploy(int version, String yaml, int format) {
        String snapshot = format == 1 ? inFormatOne(snapshot()) : snapshot();
        clock = new ManualClock(clock.instant());
        run = driver.restore(compile(version, yaml), snapshot, new Journal());
        return advance();
    }

    /** Moves the clock to this time in one jump, as an outage does, and lets the instance catch up. */
    VersionedRun at(String time) {
        return at(START.plus(duration(time)));
    }

    private VersionedRun at(Instant time) {
        clock.advance(Duration.between(clock.instant(), time));
        return advance();
    }

    private VersionedRun advance() {
        run.advance();
        return this;
    }

    /** Checks that nothing more is heard until this time, and that exactly these messages are heard then. */
    void assertEmitsAt(String time, String... messages) {
        assertThat(at(START.plus(duration(time)).minusMillis(1)).heard())
                .as("before %s", time)
                .isEmpty();
        assertThat(at(time).heard()).as("at %s", time).containsExactly(messages);
    }

    VersionedRun send(String... events) {
        for (String event : events) {
            assertThat(run.send(event).isApplied())
                    .as("whether %s is applied", event)
                    .isTrue();
        }
        return this;
    }

    VersionedRun send(String event, Map<String, ?> payload) {
        assertThat(run.send(event, payload)).matches(Outcome::isApplied, "is applied");
        return advance();
    }

    /** Makes the next attempt that has no reply yet throw. An attempt with no reply succeeds. */
    VersionedRun willThrow(Exception failure) {
        replies.add(attempt -> {
            throw failure;
        });
        return this;
    }

    /** Makes the next attempt that has no reply yet take this long, and then succeed. */
    VersionedRun willSucceedAfter(String time) {
        replies.add(attempt -> {
            clock.advance(duration(time));
            return null;
        });
        return this;
    }

    /** Makes the next attempt that has no reply yet take this long, and then throw. */
    VersionedRun willThrowAfter(String time, Exception failure) {
        replies.add(attempt -> {
            clock.advance(duration(time));
            throw failure;
        });
        return this;
    }

    /** Returns the messages and the late results since the last call. */
    List<String> heard() {
        return heard.take();
    }

    /** Returns the key of each attempt so far. */
    List<String> keys() {
        return keys;
    }

    /** Returns the task of each attempt so far. */
    List<String> tasks() {
        return tasks;
    }

    Driver.Run<String, String> run() {
        return run;
    }

    List<String> states() {
        return run.states();
    }

    Map<String, Object> data() {
        return run.data();
    }

    String snapshot() {
        return run.snapshot();
    }

    private Workflow<String, String, Journal> compile(int version, String yaml) {
        WorkflowDraft<String, String, Journal> draft = Journal.draft("version: " + version + "\n" + yaml);
        Stream.of("charge", "capture").forEach(name -> draft.task(name, this::attempt));
        return draft.clock(clock)
                .identifyBy(context -> "the-one")
                .listener(new Listener<>() {
                    @Override
                    public void emitted(InstanceView<String, Journal> instance, EmittedMessage message) {
                        heard.note(message.name() + (message.payload().isEmpty() ? "" : " " + message.payload()));
                    }

                    @Override
                    public void lateResult(InstanceView<String, Journal> instance, TaskResult<Journal> result) {
                        heard.note("late " + (result.failure().isEmpty() ? "success" : "failure"));
                    }
                })
                .compile();
    }

    private Object attempt(Attempt<Journal> attempt) throws Exception {
        keys.add(attempt.key());
        tasks.add(attempt.task());
        Task<Journal> reply = replies.poll();
        return reply == null ? null : reply.run(attempt);
    }
}
