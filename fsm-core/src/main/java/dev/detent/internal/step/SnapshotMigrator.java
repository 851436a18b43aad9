package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.RestoreException;
import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.definition.Durations;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.expr.Type;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.snapshot.JsonFields;
import dev.detent.internal.snapshot.Snapshot;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.EntrySet;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Fits one snapshot to the current table. A snapshot of an older version is upgraded: former names are resolved, new
 * fields get their defaults, and the regions, timers and tasks that its states have gained or lost are added or
 * dropped. For a snapshot of the same version, anything that would be dropped is an error.
 */
final class SnapshotMigrator {
    private final LinkedWorkflow<?, ?, ?> linked;
    private final Table table;
    private final StateHierarchy hierarchy;
    private final Snapshot snapshot;
    private final boolean upgrades;

    SnapshotMigrator(LinkedWorkflow<?, ?, ?> linked, Snapshot snapshot) {
        this.linked = linked;
        this.snapshot = snapshot;
        table = linked.table;
        hierarchy = table.hierarchy();
        upgrades = snapshot.version() < table.version();
    }

    /**
     * Returns the state that the snapshot describes in the current table.
     *
     * @param remembered gives the history states whose values matter while the given leaves are active
     */
    RestingState initialState(@Nullable String id, Function<List<Integer>, Set<Integer>> remembered) {
        checkOrigin();
        int row = row(remembered);
        return new RestingState(
                row,
                snapshot.revision(),
                values("data", table.fields().data(), snapshot.data()),
                pendingWork(table.active(row), id));
    }

    int row(Function<List<Integer>, Set<Integer>> remembered) {
        List<Integer> leaves = leaves();
        Integer row = table.rowNumbers().get(new Configuration(leaves, history(remembered.apply(leaves))));
        if (row == null) {
            throw new RestoreException("no instance of " + quote(table.name()) + " can be in just "
                    + MessageText.list(leaves.stream().map(table.states()::get).toList())
                    + (snapshot.history().isEmpty()
                            ? ""
                            : " with the history " + MessageText.flowYaml(snapshot.history())));
        }
        return row;
    }

    private void checkOrigin() {
        if (!snapshot.workflow().equals(table.name())) {
            throw new RestoreException("the snapshot belongs to the workflow " + quote(snapshot.workflow()) + ", not "
                    + quote(table.name()));
        }
        if (snapshot.version() > table.version()) {
            throw new RestoreException("the snapshot was written by version " + snapshot.version() + " of "
                    + quote(table.name()) + ", and this is the older version " + table.version());
        }
        if (!Objects.equals(snapshot.fingerprint(), table.fingerprint())) {
            throw new RestoreException("the snapshot's fingerprint shows that it was not written by this pattern of "
                    + quote(table.name()) + ", so its generated state names mean something else");
        }
    }

    private List<Integer> leaves() {
        List<Integer> stored = numbers(snapshot.states());
        return upgrades && !hierarchy.isFlat() ? completed(StateHierarchy.ROOT, stored) : stored;
    }

    /**
     * Returns the leaves that entering these states would make active. Returns the states unchanged if they cannot be
     * entered together within the domain. No action runs.
     */
    private List<Integer> completed(int domain, List<Integer> states) {
        if (!hierarchy.canCoexist(states)
                || states.stream()
                        .anyMatch(state -> hierarchy.isHistory(state) || !hierarchy.contains(domain, state))) {
            return states;
        }
        return new EntrySet(hierarchy, states, Configuration.of())
                .enterWithin(domain).stream().filter(hierarchy::isLeaf).toList();
    }

    private List<Configuration.HistoryValue> history(Set<Integer> wanted) {
        Map<Integer, Configuration.HistoryValue> history = new TreeMap<>();
        snapshot.history().forEach((name, states) -> {
            int historyState = upgrades ? find(name) : numberOf(name);
            if (wanted.contains(historyState)) {
                history.put(
                        historyState,
                        new Configuration.HistoryValue(
                                historyState,
                                upgrades ? upgradeHistoryValue(historyState, numbers(states)) : numbers(states)));
            }
        });
        return List.copyOf(history.values());
    }

    private List<Integer> upgradeHistoryValue(int historyState, List<Integer> stored) {
        int parent = hierarchy.parent(historyState);
        List<Integer> leaves = completed(parent, stored);
        return hierarchy.kind(historyState) == Nesting.Kind.DEEP_HISTORY
                ? leaves
                : hierarchy.active(leaves).stream()
                        .filter(state -> hierarchy.parent(state) == parent)
                        .toList();
    }

    private PendingWork pendingWork(List<Integer> active, @Nullable String id) {
        PendingWork pendingWork = PendingWork.NONE;
        Schedule schedule = table.schedule();
        for (Snapshot.Timer timer : snapshot.timers()) {
            Optional<Integer> trigger = stateScheduleOf(timer.state(), active).timers().stream()
                    .filter(known -> schedule.internalTrigger(known).delay() == timer.delay())
                    .findFirst();
            if (isKept(trigger.isPresent(), timer.state(), "timer of " + Durations.format(timer.delay()))) {
                pendingWork = pendingWork.with(new PendingWork.Timer(trigger.orElseThrow(), timer.due()));
            }
        }
        for (Snapshot.StoredInvocation work : snapshot.tasks()) {
            TaskPlan plan = stateScheduleOf(work.state(), active).task();
            if (isKept(plan != null && plan.name().equals(work.task()), work.state(), "task " + quote(work.task()))) {
                pendingWork = pendingWork.with(invocation(work, requireNonNull(plan)));
            }
        }
        if (snapshot.deferred().size() > PendingWork.MAX_DEFERRED_EVENTS) {
            throw JsonFields.malformed(
                    "it has more than " + MessageText.count(PendingWork.MAX_DEFERRED_EVENTS, "deferred event"));
        }
        pendingWork = PendingWork.of(
                pendingWork.timers(), pendingWork.invocations(), Lists.map(snapshot.deferred(), this::deferredEvent));
        for (int state : active) {
            if (schedule.of(state).hasTimersOrTask()) {
                pendingWork = pendingWork.starting(
                        state,
                        schedule,
                        linked.clock().millis(),
                        () -> Invocation.key(table, id, state, snapshot.revision()));
            }
        }
        return pendingWork;
    }

    private StateSchedule stateScheduleOf(String name, List<Integer> active) {
        int state = table.representativeOf(find(name));
        return active.contains(state) ? table.schedule().of(state) : StateSchedule.NONE;
    }

    private boolean isKept(boolean exists, String state, String what) {
        if (!exists && !upgrades) {
            throw new RestoreException("the snapshot has a " + what + " in " + quote(state) + ", which "
                    + quote(table.name()) + " does not have; if the workflow was changed, raise its version");
        }
        return exists;
    }

    private Invocation invocation(Snapshot.StoredInvocation work, TaskPlan plan) {
        List<Field> declared = switch (work.status()) {
            case SUCCEEDED -> plan.result();
            case FAILED -> List.of(TaskPlan.ERROR);
            case WAITING, OVER -> List.of();
        };
        Map<String, Object> fields = values("result of " + quote(work.task()), declared, work.fields())
                .toMap(declared);
        // Only the declared fields of the task's result were stored, so they also serve as the whole value.
        return new Invocation(
                table.representativeOf(find(work.state())),
                work.key(),
                work.attempt(),
                work.status(),
                work.due(),
                fields,
                fields);
    }

    private PendingWork.DeferredEvent deferredEvent(Snapshot.Deferred deferred) {
        int event = linked.events.numberOfName(deferred.event());
        if (event == ValueNumbering.UNKNOWN) {
            throw new RestoreException("the snapshot contains the deferred event " + quote(deferred.event())
                    + ", which " + quote(table.name())
                    + " does not declare; keep the event under 'events' until no instance has it deferred");
        }
        List<Field> declared = table.payloadOf(event);
        Slots fields = values(
                "payload of " + quote(deferred.event()), declared, requireNonNullElse(deferred.payload(), Map.of()));
        return new PendingWork.DeferredEvent(event, deferred.payload() == null ? null : fields.toMap(declared));
    }

    private Slots values(String what, List<Field> declared, Map<String, Object> stored) {
        try {
            return upgrades ? Slots.of(declared, stored) : Slots.exactly(declared, stored);
        } catch (BadValueException bad) {
            List<String> problems = declared.stream()
                    .flatMap(field -> problem(field, stored.get(field.name())).stream())
                    .toList();
            boolean mayQuoteValue = declared.stream()
                    .anyMatch(field -> stored.containsKey(field.name())
                            && problem(field, stored.get(field.name())).isPresent());
            throw new RestoreException("the snapshot's " + what + " does not fit " + quote(table.name()) + ": "
                    + (mayQuoteValue ? String.join("; ", problems) : bad.getMessage()));
        }
    }

    /**
     * Returns what a field requires if it refuses the stored value, or empty if the value fits. The message does not
     * quote the value, because the value is an instance's data.
     */
    private static Optional<String> problem(Field field, @Nullable Object stored) {
        try {
            field.accept(stored);
            return Optional.empty();
        } catch (BadValueException bad) {
            return Optional.of(
                    stored == null ? bad.getMessage() : quote(field.name()) + " must be " + requirement(field));
        }
    }

    private static String requirement(Field field) {
        if (!field.allowed().isEmpty()) {
            return "one of " + MessageText.list(field.allowed());
        }
        return (field.type() == Type.LIST ? "a list of strings" : field.type().phrase())
                + (field.min() == null ? "" : ", at least " + field.min())
                + (field.max() == null ? "" : ", at most " + field.max());
    }

    private List<Integer> numbers(List<String> states) {
        return List.copyOf(new TreeSet<>(Lists.map(states, this::numberOf)));
    }

    private int numberOf(String state) {
        int number = find(state);
        if (number == ValueNumbering.UNKNOWN) {
            throw InstanceFactory.unknownState(table, state);
        }
        return number;
    }

    /**
     * Returns the number of a state, or {@link ValueNumbering#UNKNOWN}. Other spellings of the name are tried too,
     * because a workflow with enums spells its states differently in YAML and in the builder.
     */
    private int find(String state) {
        Integer exact = table.stateNumbers().get(state);
        return exact != null ? exact : linked.states.numberOfName(state);
    }
}
