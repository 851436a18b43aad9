package dev.detent.internal.store;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.OperatorException;
import dev.detent.Option;
import dev.detent.internal.sql.Database;
import dev.detent.jdbc.Operator;
import dev.detent.jdbc.WorkflowEngine;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A store of an engine in this process, as a tool sees it that knows states and events only by name. */
public final class RunningStore<S, E> {
    private final JdbcStore<S, E, ?> store;

    private RunningStore(JdbcStore<S, E, ?> store) {
        this.store = store;
    }

    public static Database databaseOf(WorkflowEngine engine) {
        if (engine instanceof JdbcEngine own) {
            return own.database;
        }
        throw new IllegalArgumentException("this needs an engine that came from build(), not " + engine);
    }

    public static Optional<RunningStore<?, ?>> of(WorkflowEngine engine, String workflow) {
        return engine.store(workflow).map(store -> new RunningStore<>((JdbcStore<?, ?, ?>) store));
    }

    public int version() {
        return store.core.table.version();
    }

    public Clock clock() {
        return store.core.linked.clock();
    }

    public Operator<S> operator(String actor, String reason) {
        return store.operator(actor, reason);
    }

    public S state(String name) {
        return store.core
                .storedNames
                .state(name)
                .orElseThrow(
                        () -> new OperatorException(quote(store.core.table.name()) + " has no state " + quote(name)));
    }

    /** Returns the instance's options by the names of their events. The Java guards are asked. */
    public Map<String, Option<?>> options(String id) {
        Map<String, Option<?>> options = new HashMap<>();
        store.options(id).forEach(option -> options.put(store.core.storedNames.nameOfEvent(option.event()), option));
        return options;
    }
}
