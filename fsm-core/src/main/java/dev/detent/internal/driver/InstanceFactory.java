package dev.detent.internal.driver;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.RestoreException;
import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.snapshot.Snapshot;
import dev.detent.internal.snapshot.SnapshotJson;
import dev.detent.internal.step.LinkedWorkflow;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Statechart;
import dev.detent.internal.table.Table;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes the {@link RestingState} of an instance in the current table, from starting data, a stored state or a
 * snapshot.
 */
public final class InstanceFactory<S> {
    private final LinkedWorkflow<S, ?, ?> linked;
    private final Table table;

    /** Why one state's name is not enough to describe an instance of this workflow, or null if it is enough. */
    private final @Nullable String whyNotResumable;

    /** Where an instance resumes, by the number of its state. A state in which none can rest has null. */
    private final @Nullable RestingState[] resumed;

    private final boolean hasTimers;

    /**
     * Maps a list of active leaves to the history states whose values matter there. A list for which none matter has no
     * entry.
     */
    private final Map<List<Integer>, Set<Integer>> liveHistoryStates = new HashMap<>();

    public InstanceFactory(LinkedWorkflow<S, ?, ?> linked) {
        this.linked = linked;
        table = linked.table;
        whyNotResumable = whyNotResumable(table);
        hasTimers = table.schedule().hasTimers();
        resumed = new RestingState[table.states().size()];
        for (Configuration configuration : table.configurations()) {
            if (whyNotResumable == null) {
                resumed[configuration.first()] = RestingState.in(table, configuration, 0, Slots.NONE);
            }
            configuration
                    .history()
                    .forEach(historyValue -> liveHistoryStates
                            .computeIfAbsent(configuration.states(), key -> new HashSet<>())
                            .add(historyValue.historyState()));
        }
    }

    private static @Nullable String whyNotResumable(Table table) {
        Set<Configuration> configurations = table.configurations();
        Collection<StateSchedule> schedules = table.schedule().stateSchedules().values();
        Map<String, Boolean> features = new LinkedHashMap<>();
        features.put("has data", !table.fields().data().isEmpty());
        features.put("is a pattern, whose states have generated names", table.fingerprint() != null);
        features.put(
                table.hierarchy().isFlat()
                        ? "is nondeterministic, and can be in several states at once"
                        : "has parallel regions",
                !configurations.stream().allMatch(Configuration::isSingle)
                        || (table.chart() != null
                                && IntStream.range(0, table.states().size()).anyMatch(table.hierarchy()::isParallel)));
        features.put(
                "has history",
                table.chart() != null
                        || configurations.stream()
                                .anyMatch(configuration ->
                                        !configuration.history().isEmpty()));
        features.put(
                "has timers", schedules.stream().anyMatch(own -> !own.timers().isEmpty()));
        features.put("has children", !table.schedule().childWorkflows().isEmpty());
        features.put("has tasks", schedules.stream().anyMatch(own -> own.task() != null));
        features.put("defers events", !table.deferrableEvents().isEmpty());
        return features.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
    }

    /**
     * Returns the state of a new instance before its start.
     *
     * @throws BadValueException if a field is missing, unknown or does not fit
     */
    public RestingState start(Map<String, ?> data) {
        return hasTimers ? startPlainly(data).recordingEntries() : startPlainly(data);
    }

    private RestingState startPlainly(Map<String, ?> data) {
        try {
            return RestingState.beforeStart(table, Slots.exactly(table.fields().data(), data), PendingWork.NONE);
        } catch (BadValueException bad) {
            throw new BadValueException("in the data of " + quote(table.name()) + ", " + bad.getMessage());
        }
    }

    public RestingState resume(S state) {
        if (whyNotResumable != null) {
            throw new RestoreException(quote(table.name()) + " " + whyNotResumable
                    + ", so one name does not describe an instance; store snapshot() and use restore()");
        }
        int number = linked.states.numberOf(state);
        if (number == ValueNumbering.UNKNOWN) {
            throw unknownState(table, linked.states.nameOf(state));
        }
        RestingState resting = resumed[number];
        if (resting == null) {
            throw new RestoreException("an instance of " + quote(table.name())
                    + " can rest only in a state that has no children, so not in "
                    + quote(linked.states.nameOf(state)));
        }
        return resting;
    }

    /**
     * Returns the state that a snapshot describes. If an active state has gained a task since the snapshot was written,
     * the id, if any, goes into the key of the new invocation.
     */
    public RestingState restore(String json, @Nullable String id) {
        return restore(json, id, null);
    }

    /**
     * Returns the state that a snapshot describes, for a runtime that keeps entry times beside the snapshot. The
     * instance then records them even if its workflow has no timers, so that a later version can add one.
     *
     * @param entryTimes what {@link Interpreter#entryTimes()} gave, or an empty map if that is not known
     */
    public RestingState restore(String json, @Nullable String id, @Nullable Map<String, Long> entryTimes) {
        return new SnapshotMigrator(linked, SnapshotJson.read(json))
                .initialState(id, entryTimes, this::liveHistoryStates);
    }

    /**
     * Returns the configuration that has the states and history of one of an older table. Returns empty if an instance
     * in the old one would be stranded.
     *
     * @param version the version of the instance's snapshot, which is upgraded if it is below this table's version
     */
    public Optional<Configuration> upgraded(Table old, Configuration configuration, int version) {
        Snapshot stored = Snapshot.ofConfiguration(old, configuration, table, version);
        try {
            return Optional.of(new SnapshotMigrator(linked, stored).configuration(this::liveHistoryStates));
        } catch (RestoreException stranded) {
            return Optional.empty();
        }
    }

    private Set<Integer> liveHistoryStates(List<Integer> leaves) {
        Statechart chart = table.chart();
        if (chart == null) {
            return liveHistoryStates.getOrDefault(leaves, Set.of());
        }
        List<Configuration.HistoryValue> all = table.hierarchy().historyStates().values().stream()
                .flatMap(List::stream)
                .map(state -> new Configuration.HistoryValue(state, List.of()))
                .toList();
        return chart.withLiveHistory(new Configuration(leaves, all)).history().stream()
                .map(Configuration.HistoryValue::historyState)
                .collect(Collectors.toSet());
    }

    static RestoreException unknownState(Table table, String state) {
        return new RestoreException(quote(table.name()) + " has no state " + quote(state)
                + "; if it was renamed, list the old name under 'was' on the state that took its place");
    }
}
