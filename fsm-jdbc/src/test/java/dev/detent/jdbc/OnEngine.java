package dev.detent.jdbc;

import dev.detent.Workflow;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;

/** Gives each test engines that are closed when the test ends, and small workflows for them. */
abstract class OnEngine extends OnEachDatabase {
    private final List<WorkflowEngine> engines = new CopyOnWriteArrayList<>();

    @AfterEach
    void closeEngines() {
        engines.forEach(WorkflowEngine::close);
    }

    WorkflowEngine.Builder engine() {
        return engine(database.pool());
    }

    WorkflowEngine.Builder engine(DataSource source) {
        return WorkflowEngine.builder(source)
                .pollInterval(Duration.ofMillis(20))
                .closeTimeout(Duration.ZERO);
    }

    WorkflowEngine open(WorkflowEngine.Builder builder) {
        WorkflowEngine engine = builder.build();
        engines.add(engine);
        return engine;
    }

    static String named(String name, String yaml) {
        return yaml.replace("workflow: order", "workflow: " + name);
    }

    /** A workflow that runs one task from its start, and is then in the state {@code Done}. */
    Workflow<String, String, Void> job(String name, Function<String, CompletableFuture<String>> task) {
        String yaml = """
                workflow: %s
                states: {Working: {task: {run: work}}, Done: {final: true}}
                transitions: {from: Working, done: true, to: Done}
                """;
        return draft(yaml.formatted(name))
                .asyncTask("work", attempt -> task.apply(attempt.id()))
                .compile();
    }

    Workflow<String, String, Void> quickJob(String name) {
        return job(name, id -> {
            heard.add("ran " + name);
            return CompletableFuture.completedFuture("ok");
        });
    }

    static void start(WorkflowStore<String, String, Void> store, int instances) {
        IntStream.range(0, instances).forEach(id -> store.start("" + id));
    }

    static long done(WorkflowStore<String, String, Void> store) {
        return store.queries().counts().getOrDefault("Done", 0L);
    }
}
