package dev.detent.async;

import static dev.detent.async.Fixture.PATIENCE;
import static dev.detent.async.Fixture.failure;
import static dev.detent.async.Fixture.result;
import static dev.detent.async.Fixture.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import dev.detent.Instance;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.dsl.Workflows;
import dev.detent.testing.ManualClock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** An action or a task that hangs delays only its own instance, and is reported once. */
class HangsTest {
    /** Long enough that a healthy step does not count as stalled on a busy machine. */
    private static final Duration THRESHOLD = Duration.ofSeconds(4);

    private final ManualClock clock = new ManualClock();
    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final CountDownLatch release = new CountDownLatch(1);
    private final AtomicInteger hanging = new AtomicInteger();
    private final List<AsyncRuntime<?, ?, ?>> runtimes = new CopyOnWriteArrayList<>();
    private final List<ILoggingEvent> stalls = new CopyOnWriteArrayList<>();
    private final Logger log = (Logger) LoggerFactory.getLogger(Instance.class);
    private final AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            if (event.getLevel().equals(Level.WARN)
                    && event.getFormattedMessage().contains("has not ended")) {
                stalls.add(event);
            }
        }
    };

    @BeforeEach
    void captureLog() {
        appender.start();
        log.addAppender(appender);
    }

    @AfterEach
    void endHangs() {
        log.detachAppender(appender);
        release.countDown();
        runtimes.forEach(AsyncRuntime::close);
    }

    private void hangUntilReleased() {
        hanging.incrementAndGet();
        try {
            release.await();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private void hangIfStuck(String id) {
        if (id.startsWith("stuck")) {
            hangUntilReleased();
        }
    }

    /** Returns a workflow whose action and tasks hang for each id that begins with "stuck". */
    private WorkflowDraft<String, String, Void> orders() {
        return Workflows.parse("""
                        workflow: order
                        states: {New: , Charging: {task: charge}, Mailing: {task: mail}, Done: {final: true}}
                        transitions:
                          - {from: New, on: pay, to: Charging}
                          - {from: New, on: mail, to: Mailing}
                          - {from: New, on: cancel, do: notify, to: Done}
                          - {from: New, after: 1h, do: notify, to: Done}
                          - {from: [Charging, Mailing], done: true, to: Done}
                        """)
                .clock(clock)
                .action("notify", call -> hangIfStuck(call.id()))
                .task("charge", attempt -> {
                    hangIfStuck(attempt.id());
                    return "charged";
                })
                .asyncTask("mail", attempt -> new CompletableFuture<>());
    }

    private RuntimeBuilder<String, String, Void> builder(WorkflowDraft<String, String, Void> draft) {
        var builder = new RuntimeBuilder<>(draft.metrics(registry).compile());
        builder.closeTimeout(Duration.ZERO);
        return builder;
    }

    private RuntimeBuilder<String, String, Void> impatient(WorkflowDraft<String, String, Void> draft) {
        var builder = builder(draft);
        builder.stallThreshold = THRESHOLD;
        return builder;
    }

    private AsyncRuntime<String, String, Void> started(
            AsyncRuntime.Builder<String, String, Void> builder, String... ids) {
        var runtime = builder.build();
        runtimes.add(runtime);
        for (String id : ids) {
            result(runtime.start(id));
        }
        return runtime;
    }

    private static String[] stuckIds(int count) {
        return IntStream.range(0, count).mapToObj(number -> "stuck" + number).toArray(String[]::new);
    }

    private double stalled(String kind) {
        return registry.get("fsm.stalled")
                .tag("kind", kind)
                .tagKeys("workflow")
                .counter()
                .count();
    }

    private List<String> awaitStalls(int count) {
        await().atMost(PATIENCE).until(() -> stalled("step") + stalled("task") >= count);
        return stalls.stream().map(ILoggingEvent::getFormattedMessage).toList();
    }

    @Test
    void otherInstancesGoOnWhileHundredsOfActionsBlock() {
        String[] ids = stuckIds(300);
        var runtime = started(builder(orders()), ids);
        var stuck = List.of(ids).stream().map(id -> runtime.send(id, "cancel")).toList();

        runtime.start("other");

        assertThat(result(runtime.send("other", "cancel")).states()).containsExactly("Done");
        await().atMost(PATIENCE).until(() -> hanging.get() == ids.length);
        assertThat(stuck).noneMatch(CompletableFuture::isDone);
        release.countDown();
        assertThat(stuck).allMatch(call -> result(call).isApplied());
    }

    @Test
    void otherTimersFireWhileTheActionsOfManyTimersBlock() {
        var runtime = started(builder(orders()), stuckIds(100));
        result(runtime.start("other"));

        clock.advance(Duration.ofHours(1));

        assertThat(runtime.reaches("other", "Done")).succeedsWithin(PATIENCE);
        await().atMost(PATIENCE).until(() -> hanging.get() == 100);
    }

    @Test
    void otherTasksRunWhileHundredsOfTasksHang() {
        String[] ids = stuckIds(300);
        var runtime = started(builder(orders()), ids);
        List.of(ids).forEach(id -> result(runtime.send(id, "pay")));

        runtime.start("other");
        runtime.send("other", "pay");

        assertThat(runtime.reaches("other", "Done")).succeedsWithin(PATIENCE);
        await().atMost(PATIENCE).until(() -> hanging.get() == ids.length);
        release.countDown();
        assertThat(ids).allSatisfy(id -> result(runtime.reaches(id, "Done")));
    }

    @Test
    void aStalledStepIsLoggedOnceWithItsStackAndCounted() {
        var runtime = started(impatient(orders()), "stuck1", "stuck2", "quick");
        assertThat(stalled("step")).isZero();

        runtime.send("stuck1", "cancel");
        runtime.send("quick", "cancel");
        awaitStalls(1);
        // The second stall takes another whole threshold, in which the first could be reported again.
        clock.advance(Duration.ofHours(1));

        assertThat(awaitStalls(2))
                .containsExactly(
                        "order stuck1: the step on 'cancel' has not ended after 4 s",
                        "order stuck2: a step that was due has not ended after 4 s");
        assertThat(ThrowableProxyUtil.asString(stalls.get(0).getThrowableProxy()))
                .contains("hangUntilReleased");
        assertThat(stalled("step")).isEqualTo(2);
        assertThat(stalled("task")).isZero();
    }

    @Test
    void aStalledAttemptIsLoggedOnceAndCountedWhetherOrNotItHasAThread() {
        var runtime = started(impatient(orders()), "stuck", "quick", "async");

        runtime.send("quick", "pay");
        result(runtime.reaches("quick", "Done"));
        runtime.send("stuck", "pay");
        awaitStalls(1);
        runtime.send("async", "mail");

        assertThat(awaitStalls(2))
                .containsExactly(
                        "order stuck: attempt 1 of 1 at 'charge' has not ended after 4 s",
                        "order async: attempt 1 of 1 at 'mail' has not ended after 4 s");
        assertThat(ThrowableProxyUtil.asString(stalls.get(0).getThrowableProxy()))
                .contains("hangUntilReleased");
        assertThat(stalls.get(1).getThrowableProxy()).isNull();
        assertThat(stalled("task")).isEqualTo(2);
        assertThat(stalled("step")).isZero();
    }

    @Test
    void onTheUsersExecutorBothAStalledStepAndTheStepThatJoinsItAreReported() {
        ExecutorService thread = Executors.newSingleThreadExecutor();
        var runtime = started(impatient(Fixture.draft()).executor(thread), "outer", "inner");

        runtime.send(
                "outer",
                "run",
                task(() -> runtime.send("inner", "run", task(this::hangUntilReleased))
                        .join()));

        assertThat(awaitStalls(2))
                .containsExactlyInAnyOrder(
                        "shop outer: the step on 'run' has not ended after 4 s",
                        "shop inner: the step on 'run' has not ended after 4 s");
        thread.shutdown();
    }

    @Test
    void anAsyncActionThatStallsMayStillEndBeforeALongerTimeOut() {
        var runtime = started(impatient(Fixture.draft()).actionTimeout(Duration.ofHours(1)), "a");
        CompletableFuture<Void> action = new CompletableFuture<>();

        var paid = runtime.send("a", "pay", action);

        assertThat(awaitStalls(1))
                .containsExactly("shop a: an async action of the step on 'pay' has not ended after 4 s");
        action.complete(null);
        assertThat(result(paid).states()).containsExactly("Paid");
    }

    @Test
    void anAsyncActionThatTimesOutAtTheThresholdCountsAsStalled() {
        var runtime = started(impatient(Fixture.draft()).actionTimeout(THRESHOLD), "a");

        Throwable failure = failure(runtime.send("a", "pay", new CompletableFuture<>()));

        assertThat(failure).hasRootCauseInstanceOf(TimeoutException.class);
        assertThat(stalled("step")).isEqualTo(1);
        assertThat(result(runtime.send("a", "cancel")).states()).containsExactly("Canceled");
    }

    @Test
    void theActionTimeOutAndTheStallThresholdAreThirtySecondsByDefault() {
        var builder = builder(Fixture.draft());

        assertThat(builder.actionTimeout).isEqualTo(Duration.ofSeconds(30));
        assertThat(builder.stallThreshold).isEqualTo(Duration.ofSeconds(30));
    }
}
