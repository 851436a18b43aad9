package dev.detent.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.jdbc.TestDatabase;
import dev.detent.jdbc.WorkflowStore;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

/** A task does not run again because the step that takes its result fails at the commit. */
class FailingCommitTest extends OnDoors {
    private final AtomicInteger runs = new AtomicInteger();

    record Work(AtomicInteger runs) {
        @WorkflowTask
        void work() {
            runs.incrementAndGet();
        }
    }

    @BeforeEach
    void writeJob() throws IOException {
        Files.writeString(folder.resolve("job.yaml"), """
                workflow: job
                states: {Busy: {task: work}, Done: {final: true}, Failed: {final: true}}
                transitions: [{from: Busy, done: true, do: creak, to: Done}, {from: Busy, failed: true, to: Failed}]
                """);
    }

    @Test
    void aResultIsKeptIfACallbackBeforeTheCommitThrows() {
        creak = () -> beforeCommit(() -> {
            throw new IllegalStateException("the listener has failed");
        });

        assertThatTheTaskRunsOnce(database(TestDatabase.Kind.SQLITE).pool());
    }

    @Test
    void aResultIsKeptIfAnActionViolatesADeferredConstraint() {
        TestDatabase database = database(TestDatabase.Kind.POSTGRESQL);
        database.execute("CREATE TABLE visit (door INTEGER UNIQUE DEFERRABLE INITIALLY DEFERRED)");
        DataSource pool = database.pool();
        creak = () -> new JdbcTemplate(pool).update("INSERT INTO visit VALUES (1), (1)");

        assertThatTheTaskRunsOnce(pool);
    }

    @SuppressWarnings("unchecked")
    private void assertThatTheTaskRunsOnce(DataSource pool) {
        application(pool)
                .withBean(ManualClock.class)
                .withBean(Work.class, () -> new Work(runs))
                .run(context -> {
                    WorkflowStore<String, String, Object> jobs = context.getBean("jobStore", WorkflowStore.class);
                    jobs.start("a");
                    workForAWhile(context, jobs);
                    assertThat(state(jobs)).isEqualTo("Busy");

                    creak = () -> {};
                    workForAWhile(context, jobs);

                    assertThat(state(jobs)).isEqualTo("Done");
                    assertThat(runs).hasValue(1);
                });
    }

    private static void workForAWhile(ApplicationContext context, WorkflowStore<?, ?, ?> store) {
        for (int round = 0; round < 3; round++) {
            store.runDueWork();
            context.getBean(ManualClock.class).advance(Duration.ofMinutes(5));
        }
    }
}
