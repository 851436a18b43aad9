package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.Workflow;
import dev.detent.async.UndeliveredException;
import dev.detent.testing.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EngineTest extends OnEngine {
    private final CompletableFuture<String> bank = new CompletableFuture<>();
    private final Set<Thread> earlierThreads = Thread.getAllStackTraces().keySet();

    private Workflow<String, String, Void> slowJob(String name) {
        return job(name, id -> {
            actions.incrementAndGet();
            return bank;
        });
    }

    @Test
    void eachWorkflowHasItsOwnInstancesAndOutbox() {
        List<String> delivered = new CopyOnWriteArrayList<>();
        var engine = open(engine());
        var orders = engine.register(
                draft(CHARGE).compile(), settings -> settings.outbox(message -> delivered.add(message.name())));
        var refunds = engine.register(draft(named("refund", CHARGE)).compile());
        for (var store : List.of(orders, refunds)) {
            store.start("17");
            store.fire("17", "pay");
        }

        await().until(() ->
                state(orders, "17").equals("Paid") && state(refunds, "17").equals("Paid"));
        await().until(() ->
                database.rows("SELECT workflow, kind FROM detent_work").equals(List.of("refund|MESSAGE")));
        assertThat(delivered).containsExactly("charging");
    }

    @Test
    void eachWorkflowsTimersFollowItsOwnClock() {
        ManualClock later = new ManualClock(Instant.parse("2030-01-01T00:00:00Z"));
        var engine = open(engine().withoutWorkers());
        var orders = engine.register(draft(CHARGE).compile());
        var refunds =
                engine.register(draft(named("refund", CHARGE)).clock(later).compile());
        List.of(orders, refunds).forEach(store -> store.start("17"));

        later.advance(Duration.ofMinutes(30));
        engine.runDueWork();
        assertThat(List.of(state(orders, "17"), state(refunds, "17"))).containsExactly("New", "Canceled");
        clock.advance(Duration.ofMinutes(30));
        engine.runDueWork();
        assertThat(state(orders, "17")).isEqualTo("Canceled");
    }

    @Test
    void aWorkflowsNameMayBeAnyText() {
        var engine = open(engine().withoutWorkers());
        var stores = Stream.of("'007'", "'NULL'", "'a \"b\", {c} \\ \u00e9 \ud83d\ude00'")
                .map(name -> engine.register(quickJob(name)))
                .toList();
        stores.forEach(store -> store.start("17"));
        engine.runDueWork();

        assertThat(stores).allMatch(store -> done(store) == 1);
    }

    @Test
    void storesAreFoundByName() {
        var engine = open(engine());
        var second = engine.register(quickJob("second"));
        engine.register(quickJob("first"));

        assertThat(engine.workflowNames()).containsExactly("second", "first");
        assertThat(engine.store("second")).containsSame(second);
        assertThat(engine.store("third")).isEmpty();
    }

    @Test
    void aNameIsRegisteredOnceUntilItsStoreIsClosed() {
        var engine = open(engine().withoutWorkers());
        var first = engine.register(quickJob("job"));

        assertThatThrownBy(() -> engine.register(quickJob("job")))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("'job' is registered already");
        first.start("17");
        first.close();
        var second = engine.register(quickJob("job"));
        first.close();
        engine.runDueWork();
        assertThat(engine.store("job")).containsSame(second);
        assertThat(done(second)).isEqualTo(1);
    }

    @Test
    void aRegistrationThatFailsLeavesNothingBehind() {
        var engine = open(engine());

        assertThatThrownBy(() -> engine.register(quickJob("job"), settings -> settings.parkAfter(0)))
                .hasMessage("parkAfter must be at least 1, not 0");
        assertThat(engine.workflowNames()).isEmpty();
        engine.runDueWork();
    }

    @Test
    void aStoreRunsOnlyItsOwnDueWork() {
        var engine = open(engine().withoutWorkers());
        var first = engine.register(quickJob("first"));
        var second = engine.register(quickJob("second"));
        List.of(first, second).forEach(store -> store.start("17"));
        first.runDueWork();

        assertThat(List.of(done(first), done(second))).containsExactly(1L, 0L);
    }

    @Test
    void theEngineAlsoRunsTheWorkThatOneWorkflowGivesAnother() {
        var engine = open(engine().withoutWorkers());
        var jobs = engine.register(quickJob("job"));
        var orders = engine.register(
                draft(ORDER).compile(), settings -> settings.outbox(message -> jobs.start(message.name())));
        orders.start("17");
        orders.fire("17", "pay");
        engine.runDueWork();

        assertThat(done(jobs)).isEqualTo(2);
    }

    @Test
    void aStepCannotRunTheDueWorkOfItsEngine() {
        var engine = open(engine().withoutWorkers());
        var jobs = engine.register(quickJob("job"));
        var orders = engine.register(
                draft(ORDER, "act").action("act", call -> jobs.runDueWork()).compile());
        orders.start("17");

        assertThatThrownBy(() -> orders.fire("17", "pay"))
                .rootCause()
                .hasMessageContaining("cannot be called from a step");
    }

    @Test
    void closingAStoreLeavesTheOthersRunningAndFreesItsShare() {
        var engine = open(engine().concurrency(1));
        var closed = engine.register(slowJob("closed"));
        var kept = engine.register(quickJob("kept"));
        closed.start("17");
        await().until(() -> actions.get() == 1);
        closed.async().close();
        kept.async().start("17").join();

        await().until(() -> done(kept) == 1);
        assertThat(engine.workflowNames()).containsExactly("kept");
        assertThatThrownBy(() -> closed.start("18")).isInstanceOf(UndeliveredException.class);
    }

    @Test
    void closingTheEngineWaitsForTheWorkOfAllStoresAndClosesThem() {
        var engine = open(engine().closeTimeout(Duration.ofMinutes(1)));
        var stores = List.of(engine.register(slowJob("first")), engine.register(slowJob("second")));
        stores.forEach(store -> store.start("17"));
        await().until(() -> actions.get() == 2);
        var closing = CompletableFuture.runAsync(engine::close, task -> new Thread(task).start());
        stores.forEach(EngineTest::awaitClosing);

        assertThat(closing).isNotDone();
        bank.complete("receipt");
        closing.join();
        assertThat(stores)
                .allSatisfy(store ->
                        assertThat(triggers(store, "17")).endsWith("attempt 1 of 1 at 'work' succeeded", "done:work"));
        assertThat(database.rows("SELECT item FROM detent_work WHERE kind = 'TASK'"))
                .isEmpty();
        assertThat(engine.workflowNames()).isEmpty();
        assertThatThrownBy(() -> engine.register(quickJob("third"))).hasMessageContaining("the engine is closed");
    }

    private static void awaitClosing(WorkflowStore<String, String, Void> store) {
        await().untilAsserted(
                        () -> assertThatThrownBy(() -> store.options("unknown")).hasMessageContaining("closed"));
    }

    @Test
    void aStepThatHasBegunCanCallAnotherStoreWhileTheEngineCloses() {
        var engine = open(engine().withoutWorkers().closeTimeout(Duration.ofMinutes(1)));
        var jobs = engine.register(quickJob("job"));
        var orders = engine.register(draft(ORDER, "act")
                .action("act", call -> {
                    actions.incrementAndGet();
                    bank.join();
                    jobs.async().start("17");
                })
                .compile());
        orders.start("17");
        var paid = orders.async().send("17", "pay");
        await().until(() -> actions.get() == 1);
        var closing = CompletableFuture.runAsync(engine::close, task -> new Thread(task).start());
        List.of(jobs, orders).forEach(EngineTest::awaitClosing);
        bank.complete("receipt");
        closing.join();

        assertThat(paid.join().isApplied()).isTrue();
        assertThat(jobs.find("17")).isPresent();
    }

    @Test
    void aStepCanCloseItsEngine() {
        var engine = open(engine().closeTimeout(Duration.ofMinutes(10)));
        var orders = engine.register(
                draft(ORDER, "act").action("act", call -> engine.close()).compile());
        orders.start("17");

        assertThat(orders.fire("17", "pay").isApplied()).isTrue();
        await().until(() -> engine.workflowNames().isEmpty());
    }

    @Test
    void twentyWorkflowsHaveOnePollerWhichEndsWithTheEngine() {
        var engine = open(engine());
        IntStream.range(0, 20)
                .forEach(number -> engine.register(quickJob("job" + number)).start("17"));
        await().until(() -> database.rows("SELECT item FROM detent_work").isEmpty());

        assertThat(pollers()).isEqualTo(1);
        engine.close();
        await().until(() -> pollers() == 0);
    }

    @Test
    void aStoreWithAnEngineOfItsOwnEndsItsPoller() {
        var store = open(builder(draft(ORDER)));
        await().until(() -> pollers() == 1);
        store.close();

        await().until(() -> pollers() == 0);
    }

    private long pollers() {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(thread -> !earlierThreads.contains(thread.getKey()))
                .map(Map.Entry::getValue)
                .filter(stack -> Stream.of(stack)
                        .anyMatch(frame -> frame.getClassName().endsWith(".WorkPoller")
                                && frame.getMethodName().equals("runUntilShutDown")))
                .count();
    }
}
