package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.detent.Attempt;
import dev.detent.Task;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import dev.detent.testing.ManualClock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;

/** The files, the clock and the remote services of a test of children or compensation. */
final class FamilyFixture implements AutoCloseable {
    private static final List<String> TASKS =
            List.of("charge", "refund", "reserve", "release", "notify", "retract", "pick", "putBack");

    final ManualClock clock = new ManualClock();
    final MeterRegistry meters = new SimpleMeterRegistry();

    private final FamilyDriver driver;
    private final Path folder;
    private final List<Attempt<Void>> attempts = new CopyOnWriteArrayList<>();
    private final Map<String, Queue<Task<Void>>> scripts = new ConcurrentHashMap<>();
    private final List<CountDownLatch> holds = new ArrayList<>();
    private final Set<String> used = new HashSet<>();

    FamilyFixture(FamilyDriver driver, Path folder) {
        this.driver = driver;
        this.folder = folder;
    }

    /** Writes the file of a workflow. */
    FamilyFixture file(String name, String yaml) {
        assertThatCode(() -> Files.writeString(folder.resolve(name + ".yaml"), yaml))
                .doesNotThrowAnyException();
        TASKS.stream().filter(task -> yaml.contains(": " + task)).forEach(used::add);
        return this;
    }

    FamilyDriver.Member start(String yaml) {
        return start(yaml, Map.of());
    }

    FamilyDriver.Member start(String yaml, Map<String, ?> data) {
        return driver.start(compile(yaml), data);
    }

    FamilyDriver.Member deploy(String yaml) {
        return driver.deploy(compile(yaml));
    }

    private Workflow<String, String, Void> compile(String yaml) {
        file("order", yaml);
        var draft = Workflows.load(folder.resolve("order.yaml")).clock(clock).metrics(meters);
        used.forEach(task -> draft.task(task, this::run));
        return draft.compile();
    }

    private Object run(Attempt<Void> attempt) throws Exception {
        Task<Void> scripted = scriptOf(attempt.task()).poll();
        attempts.add(attempt);
        return scripted == null ? Map.of("receipt", "r-" + attempt.task()) : scripted.run(attempt);
    }

    private Queue<Task<Void>> scriptOf(String task) {
        return scripts.computeIfAbsent(task, absent -> new ConcurrentLinkedQueue<>());
    }

    /** Makes the next attempts at the task throw these. */
    FamilyFixture failing(String task, Exception... failures) {
        Stream.of(failures)
                .forEach(failure -> scriptOf(task).add(attempt -> {
                    throw failure;
                }));
        return this;
    }

    /** Keeps the next attempt at the task in flight, even if it is interrupted, until the result is run. */
    Runnable holding(String task, Task<Void> afterwards) {
        CountDownLatch hold = new CountDownLatch(1);
        holds.add(hold);
        scriptOf(task).add(attempt -> {
            while (catchThrowable(hold::await) != null) {
                Thread.onSpinWait();
            }
            return afterwards.run(attempt);
        });
        return hold::countDown;
    }

    /** Returns the names of the tasks and the undos that have been called, in order. */
    List<String> calls() {
        return attempts.stream().map(Attempt::task).toList();
    }

    List<Attempt<Void>> attemptsAt(String task) {
        return attempts.stream().filter(attempt -> attempt.task().equals(task)).toList();
    }

    void eventually(ThrowingRunnable assertion) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(3))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> {
                    driver.catchUp();
                    assertion.run();
                });
    }

    void awaitState(FamilyDriver.Member member, String... states) {
        eventually(() -> assertThat(member.view().states()).containsExactly(states));
    }

    void awaitCalls(String... tasks) {
        eventually(() -> assertThat(calls()).containsExactly(tasks));
    }

    void awaitParked(FamilyDriver.Member member) {
        eventually(() -> assertThat(member.view().snapshot()).contains("\"parked\""));
    }

    /** Gives the runtime time to make a further call, and checks that it makes none. */
    void assertCallsStay(String... tasks) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .during(Duration.ofMillis(60))
                .untilAsserted(() -> {
                    driver.catchUp();
                    assertThat(calls()).containsExactly(tasks);
                });
    }

    @Override
    public void close() {
        holds.forEach(CountDownLatch::countDown);
        driver.close();
    }
}
