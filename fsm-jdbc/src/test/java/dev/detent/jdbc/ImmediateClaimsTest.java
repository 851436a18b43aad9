package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.dsl.WorkflowDraft;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** A step claims its tasks in its own commit, if its node's workers can begin them at once. */
class ImmediateClaimsTest extends OnEachDatabase {
    private static final String CHAIN = """
            workflow: chain
            states: {A: {task: work}, B: {task: work}, C: {task: work}, D: {task: work}, E: {final: true}}
            transitions:
              - {from: A, done: true, to: B}
              - {from: B, done: true, to: C}
              - {from: C, done: true, to: D}
              - {from: D, done: true, to: E}
            """;

    private static final String JOB = """
            workflow: job
            states: {New: , Once: {task: work}, Again: {task: work}, Done: {final: true}}
            transitions:
              - {from: New, on: once, to: Once}
              - {from: New, on: again, to: Again}
              - {from: New, on: wait, do: act}
              - {from: Once, done: true, to: Done}
              - {from: Again, done: true, to: Again}
              - {from: [Once, Again], on: cancel, to: Done}
            """;

    private final List<String> worked = new CopyOnWriteArrayList<>();

    /** Opens a node whose workers poll only once, so that any task which runs has been claimed without a poll. */
    private WorkflowStore<String, String, Void> node(
            WorkflowDraft<String, String, Void> draft, DataSource source, int concurrency) {
        var store = open(builder(draft, source)
                .concurrency(concurrency)
                .pollInterval(Duration.ofHours(1))
                .lease(Duration.ofHours(6)));
        store.runDueWork();
        return store;
    }

    private WorkflowDraft<String, String, Void> job(String... own) {
        return draft(JOB, own).task("work", attempt -> worked.add(attempt.id()));
    }

    @Test
    void aChainOfTasksIsClaimedByNoStatementOfItsOwn() {
        List<RecordedStatements.Sent> sent = new CopyOnWriteArrayList<>();
        var draft = draft(CHAIN)
                .task(
                        "work",
                        attempt ->
                                worked.addAll(database.rows("SELECT tries FROM detent_work WHERE owner IS NOT NULL")));
        var store = node(draft, new RecordedStatements(sent).of(database.pool()), 16);

        store.start("1");
        store.async().reaches("1", "E").join();

        assertThat(worked).containsExactly("1", "1", "1", "1");
        assertThat(sent).noneMatch(statement -> statement.text().contains("tries = tries + 1"));
        assertThat(database.rows("SELECT id FROM detent_work")).isEmpty();
    }

    @Test
    void eachTaskAfterTheFirstCostsOneCommit() {
        Wire wire = new Wire(database.pool());
        var store = open(
                builder(draft(CHAIN).task("work", attempt -> null), wire.source).withoutWorkers());
        store.start("1");
        assertThat(database.rows("SELECT tries FROM detent_work")).containsExactly("0");

        wire.commits.set(0);
        store.runDueWork();

        assertThat(state(store, "1")).isEqualTo("E");
        assertThat(wire.commits).hasValue(5);
    }

    @Test
    void stepsAndThePollerKeepToTheConcurrencyTogether() {
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        var draft = draft(CHAIN).task("work", attempt -> {
            most.accumulateAndGet(running.incrementAndGet(), Math::max);
            worked.add(attempt.key());
            database.rows("SELECT id FROM detent_work");
            return running.decrementAndGet();
        });
        var store = node(draft, database.pool(), 3);

        inThreads(
                4,
                thread -> IntStream.range(0, 8)
                        .mapToObj(n -> store.start(thread + "-" + n))
                        .toList());

        await().until(() -> store.queries().counts().equals(Map.of("E", 32L)));
        assertThat(most).hasValueBetween(1, 3);
        assertThat(worked).hasSize(128).doesNotHaveDuplicates();
    }

    @Test
    void tasksThatFollowEachOtherForEverDoNotKeepAnOlderOneWaiting() {
        var draft = draft(JOB).task("work", attempt -> {
            // Tasks that are due at the same time may be claimed in any order.
            clock.advance(Duration.ofMillis(1));
            return worked.add(attempt.id());
        });
        var store = node(draft, database.pool(), 2);
        for (String id : List.of("a", "b", "c")) {
            store.start(id);
            store.fire(id, "again");
        }
        store.start("last");
        store.fire("last", "once");

        await().until(() -> state(store, "last").equals("Done"));
        worked.clear();
        await().until(() -> worked.containsAll(List.of("a", "b", "c")));
    }

    @Test
    void aStepInTheCallersTransactionClaimsNothing() throws SQLException {
        var store = node(job(), database.pool(), 16);
        store.start("1");

        try (Connection connection = database.connect()) {
            connection.setAutoCommit(false);
            store.within(connection).fire("1", "once").orThrow();
            try (ResultSet row = connection.createStatement().executeQuery("SELECT tries FROM detent_work")) {
                row.next();
                assertThat(row.getInt(1)).isZero();
            }
            connection.rollback();
        }

        store.runDueWork();
        assertThat(worked).isEmpty();
    }

    @Test
    void aWriteThatFailsRunsNoTaskAndFreesItsSlot() {
        var store = node(job(), database.pool(), 1);
        store.start("bad");
        store.start("good");
        rejectHistoryOf("bad");

        assertThatThrownBy(() -> store.fire("bad", "once")).isInstanceOf(StoreException.class);
        store.fire("good", "once");

        await().until(() -> state(store, "good").equals("Done"));
        assertThat(worked).containsExactly("good");
    }

    @Test
    void aClaimIsGivenBackIfItsCommitHasTakenMuchOfTheLease() {
        Wire wire = new Wire(database.pool());
        var store = node(job(), wire.source, 16);
        store.start("1");
        Thread caller = Thread.currentThread();
        wire.nextCommits.add(new Wire.Commit() {
            @Override
            public void run(Connection real) throws SQLException {
                if (Thread.currentThread() == caller) {
                    clock.advance(Duration.ofHours(2));
                } else {
                    wire.nextCommits.add(this);
                }
                real.commit();
            }
        });

        store.fire("1", "once");

        await().until(() -> database.rows("SELECT tries FROM detent_work WHERE owner IS NULL")
                .equals(List.of("0")));
        assertThat(worked).isEmpty();
        clock.advance(Duration.ofSeconds(1));
        store.runDueWork();
        assertThat(worked).containsExactly("1");
    }

    @Test
    void aTaskIsNotRunIfAnEventThatWasQueuedBeforeItLeavesItsState() {
        CompletableFuture<Void> queued = new CompletableFuture<>();
        var store = node(job("act").action("act", call -> queued.join()), database.pool(), 16);
        store.start("1");

        var replies = Stream.of("wait", "once", "cancel")
                .map(event -> store.async().send("1", event))
                .toList();
        queued.complete(null);

        replies.forEach(reply -> reply.join().orThrow());
        await().until(() -> database.rows("SELECT id FROM detent_work").isEmpty());
        assertThat(worked).isEmpty();
    }

    @Test
    void theStepThatAMoveEnablesComesBeforeTheTaskOfItsState() {
        String skipping = JOB + "  - {from: Once, always: true, if: ready(), to: New}";
        var store = node(draft(skipping).task("work", attempt -> worked.add(attempt.id())), database.pool(), 16);
        store.start("1");

        store.operator("support", "repair").move("1", List.of("Once"));

        await().until(() -> database.rows("SELECT id FROM detent_work").isEmpty());
        assertThat(state(store, "1")).isEqualTo("New");
        assertThat(worked).isEmpty();
    }

    @Test
    void aClaimedTaskDoesNotBeginOnceAnotherNodeHasPausedItsInstance() {
        var other = store(job());
        var pausing = job().listener(new Listener<>() {
            @Override
            public void applied(InstanceView<String, Void> instance, Outcome.Applied<String, String> step) {
                if (instance.isIn("Once")) {
                    other.operator("support", "check").pause(instance.id());
                }
            }
        });
        var store = node(pausing, database.pool(), 16);
        store.start("1");

        store.fire("1", "once");

        store.runDueWork();
        assertThat(worked).isEmpty();
    }

    @Test
    void aChildThatWasCanceledDuringItsStepDoesNotRunTheTaskThatItHasClaimed() {
        String parent = """
                workflow: order
                states: {Waiting: {children: job}, Done: {final: true}}
                transitions: [{from: Waiting, done: true, to: Done}, {from: Waiting, on: cancel, to: Done}]
                """;
        AtomicReference<Runnable> cancel = new AtomicReference<>();
        var child = draft(JOB.replace("on: once,", "on: once, do: act,"), "act")
                .action("act", call -> cancel.get().run())
                .task("work", attempt -> worked.add(attempt.id()))
                .compile();
        var other = store(draft(parent).child(child));
        cancel.set(() -> other.fire("1", "cancel").orThrow());
        var store = node(draft(parent).child(child), database.pool(), 16);
        store.start("1");
        store.runDueWork();
        String id = database.rows("SELECT id FROM detent_child").get(0);

        store.child(child).fire(id, "once");

        store.runDueWork();
        assertThat(store.child(child).find(id).orElseThrow().isCanceled()).isTrue();
        assertThat(worked).isEmpty();
    }

    @Test
    void runDueWorkGoesOnIfATaskEndsDuringARound() {
        Thread drainer = Thread.currentThread();
        Semaphore mayEnd = new Semaphore(0);
        AtomicBoolean isRunning = new AtomicBoolean();
        DataSource pool = database.pool();
        // Each statement of a round waits until the running task has ended.
        InvocationHandler afterTask = (proxy, method, arguments) -> {
            if (Thread.currentThread() == drainer && isRunning.getAndSet(false)) {
                int finished = heard.size();
                mayEnd.release();
                await().until(() -> heard.size() > finished);
            }
            return method.invoke(pool, arguments);
        };
        var source = (DataSource)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {DataSource.class}, afterTask);
        var draft = draft(JOB).task("work", attempt -> {
            isRunning.set(true);
            mayEnd.acquire();
            return worked.add(attempt.id());
        });
        var store = open(builder(draft, source).concurrency(1).withoutWorkers());
        for (String id : List.of("1", "2", "3")) {
            store.start(id);
            store.fire(id, "once");
        }

        store.runDueWork();

        assertThat(worked).containsExactlyInAnyOrder("1", "2", "3");
    }

    @Test
    void aWriteThatWaitsForALockedRowKeepsNoSlot() throws SQLException {
        assumeFalse(kind == TestDatabase.Kind.SQLITE, "SQLite locks the whole database");
        var store = node(job(), database.pool(), 1);
        store.start("locked");
        store.start("free");

        try (Connection connection = database.connect()) {
            connection.setAutoCommit(false);
            connection
                    .createStatement()
                    .execute("SELECT 1 FROM detent_instance WHERE workflow = 'job' AND id = 'locked' FOR UPDATE");
            var waiting = store.async().send("locked", "once");
            store.async().start("behind").join();
            store.fire("free", "once");

            await().until(() -> worked.contains("free"));
            assertThat(waiting).isNotDone();
            connection.rollback();
        }

        await().until(() -> worked.contains("locked"));
    }

    @Test
    void theResultOfAQuickTaskDoesNotOverwriteTheStepOfAnotherNode() {
        var other = store(job());
        var store = node(
                draft(JOB).task("work", attempt -> other.fire("1", "cancel").isApplied()), database.pool(), 16);
        store.start("1");

        store.fire("1", "once");

        await().until(() -> heard.contains("late true in Done"));
        assertThat(heard).filteredOn(step -> step.endsWith("now Done")).containsExactly("cancel, now Done");
    }
}
