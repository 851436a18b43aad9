package dev.detent.internal.inspect;

import dev.detent.RestoreException;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.sql.InstanceQueries;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.sql.MessageTable;
import dev.detent.internal.sql.WorkTable;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.store.RunningStore;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import dev.detent.jdbc.HistoryEntry;
import dev.detent.jdbc.InstanceDetails;
import dev.detent.jdbc.ParkedWork;
import dev.detent.jdbc.StoredInstance;
import dev.detent.model.WorkflowModel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The implementation of {@link InstanceDetails}. */
final class RestoredInstance implements InstanceDetails {
    /** How many revisions of the journal are searched for the errors of attempts. */
    private static final int RECENT_REVISIONS = 20;

    private static final int MAX_LISTED = 100;

    private record Item(PendingItem.Kind kind, String name, String status, Optional<Instant> due)
            implements PendingItem {
        Item(PendingItem.Kind kind, String name, String status, long due) {
            this(
                    kind,
                    name,
                    status,
                    due == PendingWork.NEVER ? Optional.empty() : Optional.of(Instant.ofEpochMilli(due)));
        }
    }

    private record MaskedFailure(
            Optional<ParkedWork.Kind> work,
            String name,
            String status,
            boolean isParked,
            Optional<Instant> at,
            String error)
            implements Failure {}

    private final InstanceQueries queries;
    private final CompiledWorkflow<String, String, Void> workflow;
    private final InstanceRow row;
    private final Interpreter<String, String, Void> instance;
    private final Mask mask;
    private final Optional<RunningStore<?, ?>> running;

    /** Restores the instance, or throws {@link RestoreException}. */
    RestoredInstance(
            InstanceQueries queries,
            CompiledWorkflow<String, String, Void> workflow,
            InstanceRow row,
            Mask mask,
            Optional<RunningStore<?, ?>> running) {
        this.queries = queries;
        this.workflow = workflow;
        this.row = row;
        this.running = running;
        try {
            instance = new Interpreter<>(
                    workflow.linked(),
                    row.id(),
                    workflow.instanceFactory()
                            .restore(
                                    row.content().snapshot(),
                                    row.id(),
                                    row.content().entryTimes()));
        } catch (RestoreException misfit) {
            throw new RestoreException(mask.applyTo(String.valueOf(misfit.getMessage())));
        }
        this.mask = mask.and(instance.data());
    }

    @Override
    public StoredInstance stored() {
        return row.listed(workflow.name());
    }

    @Override
    public WorkflowModel model() {
        return workflow.model();
    }

    @Override
    public List<String> states() {
        return instance.leafNames();
    }

    @Override
    public boolean isDone() {
        return instance.isDone();
    }

    @Override
    public Map<String, Object> data() {
        return SensitiveValues.masked(mask.dataFields(), instance.data());
    }

    @Override
    public Set<String> maskedFields() {
        return mask.hiddenFields();
    }

    @Override
    public Optional<StoredInstance> parent() {
        return Optional.ofNullable(instance.family().parent())
                .flatMap(link -> queries.row(link.workflow(), link.id()).map(parent -> parent.listed(link.workflow())));
    }

    @Override
    public Map<String, String> childIds() {
        return instance.children();
    }

    @Override
    public List<StoredInstance> children(int limit) {
        return queries.children(workflow.name(), row.id(), limit);
    }

    @Override
    public List<PendingItem> pendingWork() {
        Table table = instance.table();
        PendingWork work = instance.pendingWork();
        List<PendingItem> items = new ArrayList<>();
        if (instance.family().awaitsStart()) {
            items.add(new Item(PendingItem.Kind.START, "", "waiting", work.nextStepTime()));
        }
        work.timers().stream()
                .filter(timer -> timer.due() != PendingWork.NEVER)
                .sorted(Comparator.comparingLong(PendingWork.Timer::due))
                .forEach(timer -> items.add(new Item(
                        PendingItem.Kind.TIMER,
                        table.triggerName(timer.trigger()),
                        timer.due() <= instance.now() ? "due" : "waiting",
                        timer.due())));
        work.invocations().stream()
                .filter(task -> task.status() != Invocation.Status.OVER)
                .map(this::itemOf)
                .forEach(items::add);
        work.deferredEvents()
                .forEach(event -> items.add(new Item(
                        PendingItem.Kind.EVENT, table.triggerName(event.event()), "deferred", PendingWork.NEVER)));
        queries.database()
                .read(sql -> new MessageTable(table.name()).oldest(sql, row.id(), MAX_LISTED))
                .forEach(message -> items.add(
                        new Item(PendingItem.Kind.MESSAGE, message.name(), "undelivered", PendingWork.NEVER)));
        return items;
    }

    private PendingItem itemOf(Invocation task) {
        TaskPlan plan = instance.planOf(task);
        PendingItem.Kind kind = switch (plan.kind()) {
            case JAVA -> task.isUndo() ? PendingItem.Kind.UNDO : PendingItem.Kind.TASK;
            case CHILDREN -> PendingItem.Kind.CHILDREN;
            case COMPENSATION -> PendingItem.Kind.COMPENSATION;
        };
        String status = task.isWaiting()
                ? "attempt " + task.attempt() + " of " + plan.attempts()
                : MessageText.kebabCase(task.status());
        return new Item(kind, plan.name(), status, task.due());
    }

    @Override
    public List<Failure> failures() {
        List<Failure> failures = new ArrayList<>();
        for (WorkTable.Failure item :
                queries.database().read(sql -> new WorkTable(workflow.name()).failuresOf(sql, row.id()))) {
            String status = (item.isParked() ? "parked after " : "failed ") + MessageText.count(item.tries(), "time");
            failures.add(new MaskedFailure(
                    Optional.of(item.kind()),
                    item.name(),
                    status,
                    item.isParked(),
                    Optional.empty(),
                    mask.applyTo(item.error())));
        }
        String after = Long.toString(Math.max(-1, instance.revision() - RECENT_REVISIONS));
        queries.history(workflow.name(), row.id(), MAX_LISTED, after).items().stream()
                .filter(entry -> entry.kind() == HistoryEntry.Kind.ATTEMPTED
                        && entry.states().equals(row.content().leaves()))
                .forEach(entry -> entry.error()
                        .ifPresent(text -> failures.add(new MaskedFailure(
                                Optional.empty(),
                                entry.trigger(),
                                "failed",
                                false,
                                Optional.of(entry.at()),
                                mask.applyTo(text)))));
        return failures;
    }

    @Override
    public List<Prospect> prospects() {
        return new EventProspects(instance, row.isPaused(), mask, running).ofEachEvent();
    }

    @Override
    public String toString() {
        return stored().toString();
    }
}
