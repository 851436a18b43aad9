package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.detent.async.UndeliveredException;
import dev.detent.dsl.Workflows;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * What a caller's transaction locks and sees on a server, at each isolation level that can differ. The transaction
 * stays open during the other calls, so a call that it blocks fails with a lock time-out. PostgreSQL is the control.
 */
@ParameterizedClass(allowZeroInvocations = true)
@MethodSource("levels")
class CallersLocksTest extends OnDatabase {
    private static final String SIGNUP = """
            workflow: signup
            states: {New: {entry: act}, Done: {final: true}}
            transitions: [{from: New, on: go, to: Done}]
            """;
    private static final String LINE = """
            workflow: line
            states: {Open: , Shipped: {final: true}}
            transitions: [{from: Open, on: ship, to: Shipped}]
            """;

    /** A workflow whose steps write to every table. */
    private static final String BUSY = """
            workflow: busy
            data: {skus: list, round: {type: int, default: 0, index: true}}
            states:
              New: {entry: act}
              Charging: {task: {run: charge}}
              Fulfilling: {children: {workflow: line, each: skus, key: item}}
              Done: {final: true}
            transitions:
              - {from: New, after: 1h, to: Done}
              - {from: New, on: next, set: {round: 1}, do: act, emit: charging, to: Charging}
              - {from: Charging, on: next, set: {round: 2}, emit: charged, to: Fulfilling}
              - {from: Fulfilling, on: next, set: {round: 3}, do: act, to: Done}
              - {from: [Charging, Fulfilling], done: true, to: Done}
            """;

    private static final Map<String, Object> SKUS = Map.of("skus", List.of("a", "b"));

    @Parameter(0)
    TestDatabase.Kind kind;

    @Parameter(1)
    String sessionLevel;

    /** The level that is set for the one transaction, which MySQL and MariaDB do not tell the store. */
    @Parameter(2)
    String level;

    static Stream<Arguments> levels() {
        List<String> both = List.of("READ COMMITTED", "REPEATABLE READ");
        return TestDatabase.kinds()
                .filter(kind -> kind != TestDatabase.Kind.SQLITE)
                .flatMap(kind -> {
                    List<String> levels = kind.isMySqlOrMariaDb() ? both : both.subList(0, 1);
                    return levels.stream()
                            .flatMap(session -> levels.stream().map(own -> Arguments.of(kind, session, own)));
                });
    }

    @Override
    TestDatabase.Kind kind() {
        return kind;
    }

    private Connection begin() throws SQLException {
        Connection connection = database.connect();
        if (kind.isMySqlOrMariaDb()) {
            connection.createStatement().execute("SET SESSION TRANSACTION ISOLATION LEVEL " + sessionLevel);
            connection.createStatement().execute("SET innodb_lock_wait_timeout = 10");
        }
        connection.setAutoCommit(false);
        connection.createStatement().execute("SET TRANSACTION ISOLATION LEVEL " + level);
        return connection;
    }

    private Connection beginAndRead() throws SQLException {
        Connection connection = begin();
        connection.createStatement().execute("SELECT count(*) FROM detent_schema");
        return connection;
    }

    private WorkflowStore<String, String, Void> busyStore() {
        return store(draft(BUSY).child(Workflows.parse(LINE).clock(clock).compile()));
    }

    @Test
    void noStepBlocksTheSameStepOfANeighbour() throws SQLException {
        var store = busyStore();
        for (int round = 0; round < 4; round++) {
            try (Connection mine = begin();
                    Connection theirs = begin()) {
                List<StoreCalls<String, String>> callers = List.of(store.within(mine), store.within(theirs), store);
                for (int turn = 0; turn < 6; turn++) {
                    String id = "o" + "314205".charAt(turn);
                    if (round == 0) {
                        callers.get(turn % 3).startWith(id, SKUS);
                    } else {
                        callers.get(turn % 3).fireOnce(id, "k" + round, "next").orThrow();
                    }
                }
                // The new instances add rows next to those that the callers have changed or deleted.
                for (String id : List.of("a" + round, "o3-" + round, "z" + round)) {
                    store.startWith(id, SKUS);
                    Stream.of("next", "next", "next")
                            .forEach(event -> store.fire(id, event).orThrow());
                }
                mine.commit();
                theirs.commit();
            }
        }

        assertThat(store.queries().counts()).isEqualTo(Map.of("Done", 18L));
        assertThat(actions).hasValue(18 * 3);
        assertThat(database.rows("SELECT id FROM detent_lock")).isEmpty();
        assertThat(database.rows("SELECT id FROM detent_work WHERE workflow = 'line' AND kind = 'CHILD'"))
                .as("a cancellation for each child")
                .hasSize(18 * 2);
    }

    @Test
    void lookingForAnUnknownIdBlocksNoOtherStartAndLeavesNothing() throws SQLException {
        var store = store(ORDER);
        store.start("1");
        try (Connection mine = begin()) {
            var transaction = store.within(mine);
            assertThatThrownBy(() -> transaction.fire("2", "pay")).isInstanceOf(UndeliveredException.class);
            assertThatThrownBy(() -> transaction.advance("4")).isInstanceOf(UndeliveredException.class);

            store.start("3");
            store.start("5");
            transaction.start("4");
            transaction.commit();
        }

        assertThat(database.rows("SELECT id FROM detent_instance")).containsExactlyInAnyOrder("1", "3", "4", "5");
    }

    @Test
    void rowsThatWorkersHaveDeletedSinceTheSnapshotBlockNoOtherInstance() throws SQLException {
        var store = open(builder(draft(ORDER)).withoutWorkers().outbox(message -> {}));
        List.of("1", "2").forEach(store::start);
        store.fire("1", "pay");
        try (Connection mine = beginAndRead()) {
            store.runDueWork();
            store.within(mine).fire("1", "ship").orThrow();

            store.fire("2", "pay").orThrow();
            mine.commit();
        }

        assertThat(database.rows("SELECT name FROM detent_message"))
                .containsExactlyInAnyOrder("shipped", "paid", "booked");
    }

    @Test
    void aStartThatHasLostRunsNoAction() throws SQLException {
        var store = store(SIGNUP);
        try (Connection mine = beginAndRead()) {
            store.start("ann");

            assertThatThrownBy(() -> store.within(mine).start("ann"))
                    .isInstanceOf(
                            level.equals("REPEATABLE READ") ? ConflictException.class : UndeliveredException.class);
        }
        assertThat(actions).hasValue(1);
    }

    @Test
    void aRenewedLockIsRespected() throws SQLException {
        CompletableFuture<Void> hasBegun = new CompletableFuture<>();
        CompletableFuture<Void> mayEnd = new CompletableFuture<>();
        var slow = open(builder(draft(ORDER, "act").action("act", call -> {
                    hasBegun.complete(null);
                    mayEnd.join();
                }))
                .withoutWorkers()
                .lease(Duration.ofHours(3)));
        var other = open(builder(draft(ORDER)).withoutWorkers().lockTimeout(Duration.ofMillis(20)));
        slow.start("17");
        var first = slow.async().send("17", "poke");
        hasBegun.join();
        try (Connection mine = beginAndRead()) {
            database.execute("UPDATE detent_lock SET locked_until = locked_until + 3600000");
            clock.advance(Duration.ofMinutes(61));

            assertThatThrownBy(() -> other.within(mine).fire("17", "poke")).isInstanceOf(ConflictException.class);
        } finally {
            mayEnd.complete(null);
        }
        assertThat(first.join().isApplied()).isTrue();
        assertThat(actions).hasValue(0);
    }

    @Test
    void theLockOfAStartIsRespectedUntilItEnds() throws SQLException {
        var store = open(builder(draft(SIGNUP)).withoutWorkers().lockTimeout(Duration.ofMillis(20)));
        try (Connection mine = beginAndRead()) {
            database.execute("INSERT INTO detent_lock VALUES ('signup', 'ann', 7, " + (clock.millis() + 1) + ")");

            assertThatThrownBy(() -> store.within(mine).start("ann")).isInstanceOf(ConflictException.class);
            assertThat(actions).hasValue(0);

            mine.rollback();
            clock.advance(Duration.ofMillis(1));
            store.within(mine).start("ann");
            mine.commit();
        }
        assertThat(database.rows("SELECT id FROM detent_lock")).isEmpty();
    }

    @Test
    void aCommitFailsAfterADeadlockHasUndoneEarlierSteps() {
        var store = store(ORDER);
        List.of("0", "1").forEach(store::start);
        Phaser both = new Phaser(2);

        List<String> ends = inThreads(2, own -> {
            try (Connection mine = begin()) {
                // This wrapper ignores close(), as those of transaction managers do.
                var transaction = store.within(new SingleConnectionDataSource(mine, true).getConnection());
                transaction.fire("" + own, "pay").orThrow();
                both.arriveAndAwaitAdvance();
                catchThrowable(() -> transaction.fire("" + (1 - own), "poke"));
                boolean isCommitted = catchThrowable(transaction::commit) == null;
                return (isCommitted ? "committed " : "failed ") + state(store, "" + own);
            } catch (SQLException failure) {
                throw new IllegalStateException(failure);
            }
        });

        assertThat(ends).containsExactlyInAnyOrder("committed Paid", "failed New");
    }
}
