package dev.detent.internal.inspect;

import dev.detent.RestoreException;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.query.InstanceFilter;
import dev.detent.internal.query.WorkflowInstanceQuery;
import dev.detent.internal.sql.HistoryRow;
import dev.detent.internal.sql.InstanceQueries;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.sql.OverviewQueries;
import dev.detent.internal.sql.PageQuery;
import dev.detent.internal.sql.SqlText;
import dev.detent.internal.store.RunningStore;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Table;
import dev.detent.jdbc.HistoryEntry;
import dev.detent.jdbc.InstanceDetails;
import dev.detent.jdbc.InstanceQuery;
import dev.detent.jdbc.Operator;
import dev.detent.jdbc.Page;
import dev.detent.jdbc.StoredWorkflow;
import dev.detent.jdbc.UnusableDefinitionException;
import dev.detent.jdbc.WorkflowOverview;
import dev.detent.model.WorkflowModel;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The implementation of {@link StoredWorkflow}.
 *
 * @param isPinned whether the definition also reads the instances that are stranded in it
 * @param running the workflow's store in this process, which may run another version
 */
public record DeployedWorkflow(
        InstanceQueries queries,
        StoredDefinitions definitions,
        CompiledWorkflow<String, String, Void> definition,
        int currentVersion,
        boolean isPinned,
        Optional<RunningStore<?, ?>> running)
        implements StoredWorkflow {
    private static final int MAX_ENTRIES_FOR_A_MASK = 1_000;

    public String name() {
        return definition.name();
    }

    @Override
    public WorkflowModel model() {
        return definition.model();
    }

    @Override
    public WorkflowOverview overview() {
        return Overview.of(this);
    }

    @Override
    public Map<String, WorkflowOverview.Occupancy> occupancy() {
        var stored = queries.database().read(new OverviewQueries(name())::occupancy);
        StateNames names = new StateNames(stored.keySet(), definition);
        Map<String, OverviewQueries.StateOccupancy> states = new LinkedHashMap<>();
        stored.forEach(
                (state, found) -> states.merge(names.currentName(state), found, OverviewQueries.StateOccupancy::plus));
        return Collections.unmodifiableMap(states);
    }

    @Override
    public InstanceQuery<String> instances() {
        return instances(InstanceFilter.ALL);
    }

    public InstanceQuery<String> instances(InstanceFilter filter) {
        return new WorkflowInstanceQuery<>(definition, queries, filter);
    }

    public StateNames stateNames() {
        return new StateNames(queries.states(name()), definition);
    }

    @Override
    public InstanceQuery<String> instancesIn(String state) {
        StateNames names = stateNames();
        StateNames.requireAmong(state, names.all());
        return instances(InstanceFilter.ALL.inState(names.storedAs(state)));
    }

    @Override
    public Optional<InstanceDetails> find(String id) {
        return queries.row(name(), id).map(row -> {
            var reader = readerOf(row);
            return new RestoredInstance(queries, reader, row, maskOf(Optional.of(row)), runningIn(reader));
        });
    }

    @Override
    public Page<HistoryEntry> history(String id, int limit, @Nullable String after) {
        Page<HistoryEntry> page = queries.history(name(), id, limit, after);
        Mask mask = maskOf(id);
        return new PageQuery<>(Lists.map(page.items(), entry -> mask.applyTo((HistoryRow) entry)), page.next());
    }

    @Override
    public Operator<String> operator(String actor, String reason) {
        SqlText.requireActorAndReason(actor, reason);
        return new VersionChoosingOperator(this, actor, reason, OptionalLong.empty(), false);
    }

    /** Returns this version, or the one that wrote the instance if the instance is stranded in this one. */
    CompiledWorkflow<String, String, Void> readerOf(InstanceRow row) {
        try {
            definition.instanceFactory().restore(row.content().snapshot(), row.id());
            return definition;
        } catch (RestoreException stranded) {
            return isPinned
                    ? definition
                    : definitions.find(name(), row.content().version()).orElse(definition);
        }
    }

    /** Returns the model of the version that reads an instance and repairs it. */
    public WorkflowModel modelThatReads(String id) {
        return queries.row(name(), id).map(this::readerOf).orElse(definition).model();
    }

    Optional<RunningStore<?, ?>> runningIn(CompiledWorkflow<?, ?, ?> version) {
        return running.filter(store -> store.version() == version.version());
    }

    /** Returns the mask for an instance's texts, even if it is gone, or the version that wrote it does not load. */
    Mask maskOf(String id) {
        return maskOf(queries.row(name(), id));
    }

    private Mask maskOf(Optional<InstanceRow> row) {
        try {
            return maskOf(row, definition);
        } catch (UnusableDefinitionException unloadable) {
            return maskOf(row, Set.of());
        }
    }

    /** Returns the mask of the current version, of the one that wrote the instance, and of the one that reads it. */
    Mask maskOf(Optional<InstanceRow> row, CompiledWorkflow<?, ?, ?> reader) {
        int writer = row.map(own -> own.content().version()).orElse(currentVersion);
        return maskOf(row, new TreeSet<>(List.of(currentVersion, writer, reader.version())));
    }

    private Mask maskOf(Optional<InstanceRow> row, Set<Integer> versions) {
        Mask mask = Mask.of(tablesOf(versions), row);
        if (row.isPresent() && mask.tables().stream().anyMatch(Table::hasSensitiveFields)) {
            // An error may quote a value that a field had before it became sensitive. The oldest entries have those.
            for (HistoryEntry entry : queries.history(name(), row.get().id(), MAX_ENTRIES_FOR_A_MASK, null)
                    .items()) {
                mask = mask.andValuesOf(entry);
            }
        }
        return mask;
    }

    private List<Table> tablesOf(Set<Integer> versions) {
        return Stream.concat(
                        Stream.of(definition),
                        versions.stream()
                                .filter(version -> version != definition.version())
                                .flatMap(version -> definitions.find(name(), version).stream()))
                .map(version -> version.linked().table())
                .toList();
    }

    @Override
    public String toString() {
        return definition.toString();
    }
}
