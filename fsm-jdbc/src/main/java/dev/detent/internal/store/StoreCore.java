package dev.detent.internal.store;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.RestoreException;
import dev.detent.async.UndeliveredException;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.driver.InstanceFactory;
import dev.detent.internal.expr.Field;
import dev.detent.internal.index.FieldIndex;
import dev.detent.internal.observe.StoreMeters;
import dev.detent.internal.observe.StoredStateWaiters;
import dev.detent.internal.repository.RecentRows;
import dev.detent.internal.settings.StoreSettings;
import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.InstanceQueries;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.sql.InstanceTables;
import dev.detent.internal.sql.SchemaMigrator;
import dev.detent.internal.sql.SqlText;
import dev.detent.internal.sql.WorkItem;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LinkedWorkflow;
import dev.detent.internal.step.OutcomeJson;
import dev.detent.internal.step.Reporter;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.step.StoredNames;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import dev.detent.internal.threads.AttemptTimeouts;
import dev.detent.internal.threads.UnstoredEnds;
import dev.detent.internal.threads.WakeSignal;
import dev.detent.internal.verify.rules.InterventionCheck;
import dev.detent.jdbc.StoreTracer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What all the calls of one store share. */
final class StoreCore<S, E, C> {
    final CompiledWorkflow<S, E, C> workflow;
    final LinkedWorkflow<S, E, C> linked;
    final Table table;
    final InstanceFactory<S> instanceFactory;
    final Reporter<S, E, C> reporter;
    final StoredNames<S, E> storedNames;
    final OutcomeJson<S, E> outcomes;
    final JdbcEngine engine;
    final Database database;
    final InstanceTables tables;

    final InstanceQueries instanceQueries;
    final FieldIndex index;
    final StoreSettings settings;
    final StoreMeters meters;
    final InstanceLocks locks;
    final RecentRows recentRows = new RecentRows();
    final AttemptTimeouts<C> timeouts = new AttemptTimeouts<>();
    final UnstoredEnds unstoredEnds = new UnstoredEnds();

    /**
     * Whether any step of the workflow runs a Java action or needs a managed transaction, and so locks its instance.
     */
    final boolean hasActions;

    final boolean hasChildren;

    /** False in a process that has only the stored definition, and so cannot take steps or evaluate a task's key. */
    final boolean hasJava;

    /**
     * The data fields that decide what the journal masks in an operator's action. The command may act with one version
     * while another marks more fields as sensitive, so the list may have the fields of several versions.
     */
    final List<Field> fieldsToMask;

    final InterventionCheck interventionCheck;

    final CallQueues callQueues = new CallQueues();
    final StoredStateWaiters<S, E, C> stateWaiters;

    /** The engine's signal, for when there may be something for the workers to do. */
    final WakeSignal wakeSignal;

    StoreCore(
            CompiledWorkflow<S, E, C> workflow,
            JdbcEngine engine,
            StoreSettings settings,
            boolean hasJava,
            List<Field> fieldsOfOtherVersions) {
        this.hasJava = hasJava;
        interventionCheck = new InterventionCheck(workflow.compilation(), workflow.limits());
        this.engine = engine;
        database = engine.database;
        wakeSignal = engine.wakeSignal;
        this.workflow = workflow;
        hasChildren = !workflow.children().isEmpty();
        linked = workflow.linked();
        table = linked.table();
        fieldsToMask = Stream.concat(table.fields().data().stream(), fieldsOfOtherVersions.stream())
                .toList();
        instanceFactory = workflow.instanceFactory();
        reporter = workflow.reporter();
        storedNames = new StoredNames<>(linked);
        outcomes = new OutcomeJson<>(linked);
        tables = new InstanceTables(table.name());

        instanceQueries = new InstanceQueries(database, SchemaMigrator.VERSION);
        index = new FieldIndex(table);
        meters = new StoreMeters(reporter.registry(), table.name(), table.version());
        stateWaiters = new StoredStateWaiters<>();
        this.settings = settings;
        hasActions = table.has(Operation.Kind.DO) || loadsContextInTransaction();
        locks = new InstanceLocks(this);
    }

    /** Returns whether every step runs in a managed transaction, so that its guards can read a JPA entity lazily. */
    boolean loadsContextInTransaction() {
        return engine.settings.transactions() != null && workflow.hasContext();
    }

    /** Returns who is calling in this thread, if the engine is told of that. */
    Optional<String> currentActor() {
        return engine.settings.actors().get().map(actor -> SqlText.name("the actor", actor));
    }

    StoreTracer.Span startSpan(StoreTracer.Kind kind, String id, String name, Map<String, String> parent) {
        return engine.settings.tracer().start(kind, table.name(), id, name, parent);
    }

    long now() {
        return linked.clock().millis();
    }

    /** Returns the stored instance as this version of the workflow reads it. */
    RestingState restore(InstanceRow row) {
        return restore(row.id(), row.content().snapshot(), row.content().entryTimes());
    }

    /** Returns an instance with its context. A child has that of the instance at the top of its family. */
    Interpreter<S, E, C> withContext(String id, RestingState state, Function<String, ? extends @Nullable C> contexts) {
        return new Interpreter<>(
                linked, id, contexts.apply(state.pendingWork().family().contextId(id)), state);
    }

    RestingState restore(String id, String snapshot, Map<String, Long> entryTimes) {
        try {
            return instanceFactory.restore(snapshot, id, entryTimes);
        } catch (RestoreException misfit) {
            throw new RestoreException(describe(id) + " is left as it is: " + misfit.getMessage());
        }
    }

    /** Returns the current name of a stored state, or the stored name if the workflow no longer has the state. */
    String currentName(String state) {
        return storedNames.state(state).map(storedNames::nameOfState).orElse(state);
    }

    UndeliveredException undelivered(UndeliveredException.Why why, String id) {
        return switch (why) {
            case UNKNOWN_ID ->
                new UndeliveredException(
                        why,
                        table.name(),
                        id,
                        "there is no such instance in the database; its start was never committed, or it was purged");
            case ID_IN_USE ->
                new UndeliveredException(why, table.name(), id, "an instance with this id is in the database already");
            case MAILBOX_FULL, CLOSED -> new UndeliveredException(why, table.name(), id);
        };
    }

    String describe(String id) {
        return table.name() + " " + quote(MessageText.printable(id));
    }

    String describe(WorkItem workItem, String name) {
        return describe(workItem.id()) + ": the " + MessageText.kebabCase(workItem.kind()) + " "
                + quote(MessageText.printable(name));
    }
}
