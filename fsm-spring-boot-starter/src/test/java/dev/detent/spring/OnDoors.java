package dev.detent.spring;

import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.jdbc.TestDatabase;
import dev.detent.jdbc.WorkflowStore;
import dev.detent.spring.autoconfigure.WorkflowAutoConfiguration;
import dev.detent.spring.autoconfigure.WorkflowEngineAutoConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Gives each test applications without JPA, whose one workflow has an action that the test sets. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class OnDoors {
    private static final String DOOR = """
            workflow: door
            states: {Shut: , Open: {final: true}}
            transitions:
              - {from: Shut, on: open, do: creak, to: Open}
              - {from: Shut, on: slide, to: Open}
            """;

    /** The triggers of the steps that listeners have heard of. */
    final List<String> heard = new CopyOnWriteArrayList<>();

    volatile Runnable creak = () -> {};

    @TempDir
    Path folder;

    private final List<TestDatabase> databases = new ArrayList<>();

    record Steps(Runnable action) {
        @WorkflowAction
        void creak() {
            action.run();
        }
    }

    @BeforeAll
    static void bePatient() {
        Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
    }

    @BeforeEach
    void writeWorkflow() throws IOException {
        Files.writeString(folder.resolve("door.yaml"), DOOR);
    }

    @AfterEach
    void closeDatabases() {
        databases.forEach(TestDatabase::close);
    }

    TestDatabase database(TestDatabase.Kind kind) {
        TestDatabase database = new TestDatabase(kind);
        databases.add(database);
        return database;
    }

    ApplicationContextRunner application(DataSource source) {
        return application(source, new JdbcTransactionManager(source));
    }

    ApplicationContextRunner application(DataSource source, PlatformTransactionManager manager) {
        return new ApplicationContextRunner()
                .withConfiguration(
                        AutoConfigurations.of(WorkflowAutoConfiguration.class, WorkflowEngineAutoConfiguration.class))
                .withPropertyValues("detent.locations=file:" + folder, "detent.workers.enabled=false")
                .withBean("pool", DataSource.class, () -> source, bean -> bean.setDestroyMethodName(""))
                .withBean(PlatformTransactionManager.class, () -> manager)
                .withBean(WorkflowCustomizer.class, () -> (workflow, draft) -> listen(draft))
                .withBean(Steps.class, () -> new Steps(() -> creak.run()));
    }

    private <S, E, C> void listen(WorkflowDraft<S, E, C> draft) {
        draft.listener(new Listener<>() {
            @Override
            public void applied(InstanceView<S, C> instance, Outcome.Applied<S, E> outcome) {
                heard.add(outcome.trigger());
            }
        });
    }

    /** Returns the store, in which the door "a" has been started. */
    @SuppressWarnings("unchecked")
    WorkflowStore<String, String, Object> withADoor(ApplicationContext context) {
        WorkflowStore<String, String, Object> doors = context.getBean("doorStore", WorkflowStore.class);
        doors.start("a");
        return doors;
    }

    static String state(WorkflowStore<String, String, Object> doors) {
        return doors.find("a").orElseThrow().state();
    }

    static TransactionTemplate transaction(ApplicationContext context) {
        return new TransactionTemplate(context.getBean(PlatformTransactionManager.class));
    }

    static void beforeCommit(Runnable callback) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void beforeCommit(boolean isReadOnly) {
                callback.run();
            }
        });
    }

    /** Spring only logs what the callback throws, so the future has its result. */
    static <T> CompletableFuture<T> afterCompletion(Supplier<T> callback) {
        var result = new CompletableFuture<T>();
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCompletion(int status) {
                result.completeAsync(callback, Runnable::run);
            }
        });
        return result;
    }
}
