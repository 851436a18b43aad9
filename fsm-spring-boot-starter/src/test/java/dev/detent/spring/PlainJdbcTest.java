package dev.detent.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.detent.async.UndeliveredException;
import dev.detent.jdbc.TestDatabase;
import dev.detent.jdbc.WorkflowEngine;
import dev.detent.jdbc.WorkflowStore;
import dev.detent.spring.autoconfigure.WorkflowAutoConfiguration;
import dev.detent.spring.autoconfigure.WorkflowEngineAutoConfiguration;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.event.TransactionalEventListener;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Applications without JPA, on SQLite: their listeners, their contexts and their shutdown. */
@Timeout(120)
class PlainJdbcTest {
    private static final String DOOR = """
            workflow: door
            states: {Shut: , Open: {final: true}}
            transitions: {from: Shut, on: open, do: creak, emit: opened, to: Open}
            """;
    private static final String JOB = """
            workflow: job
            states: {Busy: {task: work}, Done: {final: true}, Failed: {final: true}}
            transitions: [{from: Busy, done: true, do: creak, to: Done}, {from: Busy, failed: true, to: Failed}]
            """;

    private final TestDatabase database = new TestDatabase(TestDatabase.Kind.SQLITE);
    private final DataSource pool = database.poolAt(database.url() + "&transaction_mode=IMMEDIATE");

    @TempDir
    Path folder;

    @EnableTransactionManagement
    static class Steps {
        final List<String> heard = new CopyOnWriteArrayList<>();
        volatile Runnable creak = () -> {};
        volatile Runnable work = () -> {};
        volatile Runnable listen = () -> {};

        @WorkflowAction
        void creak() {
            creak.run();
        }

        @WorkflowTask
        void work() {
            work.run();
        }

        @TransactionalEventListener
        void on(WorkflowMessage message) {
            heard.add(message.name());
            listen.run();
        }
    }

    @AfterEach
    void close() {
        database.close();
    }

    private ApplicationContextRunner application(DataSource source, String... workflows) throws IOException {
        for (String workflow : workflows) {
            Files.writeString(Files.createTempFile(folder, "workflow", ".yaml"), workflow);
        }
        return new ApplicationContextRunner()
                .withConfiguration(
                        AutoConfigurations.of(WorkflowAutoConfiguration.class, WorkflowEngineAutoConfiguration.class))
                .withPropertyValues("detent.locations=file:" + folder, "detent.workers.enabled=false")
                .withBean("pool", DataSource.class, () -> source, bean -> bean.setDestroyMethodName(""))
                .withBean("manager", PlatformTransactionManager.class, () -> new JdbcTransactionManager(source))
                .withUserConfiguration(Steps.class);
    }

    @SuppressWarnings("unchecked")
    private static WorkflowStore<String, String, Object> store(ApplicationContext context, String workflow) {
        return context.getBean(workflow + "Store", WorkflowStore.class);
    }

    private static void openADoor(ApplicationContext context) {
        store(context, "door").start("a");
        store(context, "door").fire("a", "open").orThrow();
        store(context, "door").runDueWork();
    }

    @Test
    void aMessageComesAgainIfATransactionalListenerThrows() throws IOException {
        application(pool, DOOR).withBean(ManualClock.class).run(context -> {
            Steps steps = context.getBean(Steps.class);
            steps.listen = () -> store(context, "door").fire("b", "open");
            openADoor(context);

            steps.listen = () -> store(context, "door").start("b");
            context.getBean(ManualClock.class).advance(Duration.ofHours(1));
            store(context, "door").runDueWork();

            assertThat(steps.heard).containsExactly("opened", "opened");
            assertThat(database.rows("SELECT id FROM detent_instance")).containsExactlyInAnyOrder("a", "b");
        });
    }

    record PlainListener(ApplicationContext context) {
        @EventListener
        void on(WorkflowMessage message) {
            store(context, "door").start("b");
        }
    }

    @Test
    void aPlainListenerCanCallAStoreBesideATransactionalListener() throws IOException {
        application(pool, DOOR).withUserConfiguration(PlainListener.class).run(context -> {
            openADoor(context);

            assertThat(database.rows("SELECT id FROM detent_instance")).containsExactlyInAnyOrder("a", "b");
        });
    }

    @Test
    void theApplicationsOwnEngineNeedsNoSingleDataSourceOrManager() throws IOException {
        var runner = application(pool, DOOR)
                .withBean(
                        WorkflowEngine.class,
                        () -> WorkflowEngine.builder(pool).withoutWorkers().build())
                .withBean("otherManager", PlatformTransactionManager.class, () -> new JdbcTransactionManager(pool));
        runner.run(context -> assertThat(context).hasNotFailed());
        runner.withBean("otherPool", DataSource.class, () -> new DelegatingDataSource(pool))
                .run(context -> {
                    openADoor(context);

                    assertThat(context.getBean(Steps.class).heard).containsExactly("opened");
                });
    }

    @Test
    void aCallAfterTheCommitDoesNotWaitForTheTransactionThatHasEnded() throws IOException {
        application(pool, DOOR).run(context -> {
            var doors = store(context, "door");
            new TransactionTemplate(context.getBean(PlatformTransactionManager.class)).executeWithoutResult(status -> {
                doors.start("a");
                TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void afterCompletion(int outcome) {
                        doors.fire("a", "open");
                    }
                });
            });

            assertThat(doors.find("a").orElseThrow().state()).isEqualTo("Open");
        });
    }

    /** The thread of a due timer's step hands the call on, and is then held up until the event's action runs. */
    @Test
    void aThreadThatHasHandedACallOnLeavesTheNextStepsTransactionAlone() throws IOException {
        var first = new AtomicReference<Thread>();
        var partsHandedOn = new AtomicInteger();
        var secondAction = new CompletableFuture<Void>();
        Executor holdingUp = part -> {
            if (Thread.currentThread() != first.get()) {
                new Thread(part).start();
            } else if (partsHandedOn.incrementAndGet() == 1) {
                // This part only notes the commit. The next one is the rest of the call.
                part.run();
            } else {
                new Thread(part).start();
                secondAction.join();
            }
        };
        database.execute("CREATE TABLE visit (door TEXT)");
        String door = """
                workflow: door
                states: {Shut: , Ajar: , Open: {final: true}}
                transitions:
                  - {from: Shut, after: 1h, do: creak, to: Ajar}
                  - {from: Ajar, on: open, do: creak, to: Open}
                """;
        application(pool, door)
                .withBean(ManualClock.class)
                .withBean(WorkflowEngineCustomizer.class, () -> engine -> engine.executor(holdingUp))
                .run(context -> {
                    context.getBean(Steps.class).creak = () -> {
                        new JdbcTemplate(pool).update("INSERT INTO visit VALUES ('a')");
                        if (!first.compareAndSet(null, Thread.currentThread())) {
                            secondAction.complete(null);
                            await().forever().until(() -> !first.get().isAlive());
                        }
                    };
                    store(context, "door").start("a");
                    context.getBean(ManualClock.class).advance(Duration.ofHours(1));

                    store(context, "door").async().send("a", "open").join().orThrow();

                    assertThat(database.rows("SELECT door FROM visit")).containsExactly("a", "a");
                });
    }

    record Site(String id) {}

    static class AnySite {
        @WorkflowContext
        Site find(String id) {
            return new Site(id);
        }
    }

    @WorkflowComponent(workflow = "project")
    static class ProjectSite extends AnySite {}

    static class Surveys {
        final List<Site> sites = new CopyOnWriteArrayList<>();

        @WorkflowTask
        void survey(Site site) {
            sites.add(site);
        }
    }

    @Test
    void aLoaderOfAPlainBeanServesOnlyTheWorkflowsThatUseItsContext() throws IOException {
        application(pool, DOOR, JOB.replace("work}", "survey}"))
                .withUserConfiguration(AnySite.class, Surveys.class)
                .run(context -> {
                    openADoor(context);
                    store(context, "job").start("j");

                    assertThat(catchThrowable(store(context, "door").find("a").orElseThrow()::context))
                            .hasMessage("'door' has no context");
                    assertThat(store(context, "job").find("j").orElseThrow().context())
                            .isEqualTo(new Site("j"));
                });
    }

    @Test
    void aChildHasTheContextOfItsParent() throws IOException {
        String project = """
                workflow: project
                states: {Working: {children: {workflow: job}}, Done: {final: true}}
                transitions: {from: Working, done: true, to: Done}
                """;
        Files.writeString(folder.resolve("job.yaml"), JOB.replace("work}", "survey}"));
        application(pool, project)
                .withUserConfiguration(ProjectSite.class, Surveys.class)
                .run(context -> {
                    store(context, "project").start("p");
                    store(context, "project").runDueWork();

                    assertThat(context.getBean(Surveys.class).sites).containsExactly(new Site("p"));
                });
    }

    /** Closes the context while the job's task runs. The rest of the task runs once the stores refuse calls. */
    private static void closeDuringATask(ConfigurableApplicationContext context, Runnable rest) {
        var jobs = store(context, "job");
        var began = new CompletableFuture<Void>();
        context.getBean(Steps.class).work = () -> {
            began.complete(null);
            await().forever().until(() -> catchThrowable(() -> jobs.options("j")) instanceof UndeliveredException);
            rest.run();
        };
        jobs.start("j");
        began.join();
        context.close();
    }

    @Test
    void aTaskThatAClosingStoreRefusesRunsAgainAndDoesNotFail() throws IOException {
        var runner = application(pool, DOOR, JOB).withPropertyValues("detent.workers.enabled=true");
        runner.run(context -> {
            var doors = store(context, "door");
            closeDuringATask(context, () -> doors.start("a"));
        });

        runner.run(context -> await().forever()
                .until(() -> store(context, "job").find("j").orElseThrow().isDone()));

        assertThat(database.rows("SELECT snapshot FROM detent_instance"))
                .singleElement()
                .asString()
                .contains("Done");
    }

    @Test
    void aShutdownWaitsForATaskAlthoughARoundOfTheWorkersFails() throws IOException {
        var isDown = new AtomicBoolean();
        var refusals = new AtomicInteger();
        var failing = new DelegatingDataSource(pool) {
            @Override
            public Connection getConnection() throws SQLException {
                if (isDown.get()) {
                    refusals.incrementAndGet();
                    throw new SQLTransientConnectionException("the pool is busy");
                }
                return super.getConnection();
            }
        };
        application(failing, JOB)
                .withPropertyValues("detent.workers.enabled=true", "detent.workers.lease=600ms")
                .run(context -> closeDuringATask(context, () -> {
                    isDown.set(true);
                    await().until(() -> refusals.get() > 3);
                    isDown.set(false);
                }));

        assertThat(database.rows("SELECT snapshot FROM detent_instance"))
                .singleElement()
                .asString()
                .contains("Done");
    }
}
