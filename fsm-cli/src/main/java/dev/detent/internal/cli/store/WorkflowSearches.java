package dev.detent.internal.cli.store;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.internal.cli.terminal.UsageException;
import dev.detent.internal.inspect.DeployedWorkflow;
import dev.detent.internal.inspect.StateNames;
import dev.detent.internal.query.InstanceSearch;
import dev.detent.internal.sql.DeploymentTables;
import dev.detent.internal.sql.InstanceQueries;
import dev.detent.jdbc.InstanceQuery;
import dev.detent.jdbc.StoredInstance;
import dev.detent.jdbc.UnusableDefinitionException;
import dev.detent.jdbc.WorkflowDatabase;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns the options into a search for each workflow, so that every search is checked before the first is printed. A
 * workflow that cannot be searched does not stop the others, and a notice says wherever the answer may be partial.
 */
final class WorkflowSearches {
    record Search(String workflow, StoreReader.Query<StoredInstance> pages, LongSupplier count) {}

    private final InstanceQueries queries;
    private final FilterOptions filter;
    private final Consumer<String> notices;
    private final Map<String, DeployedWorkflow> definitions = new LinkedHashMap<>();

    /** The reason why each of the other workflows has no usable definition. */
    private final Map<String, String> undefined = new LinkedHashMap<>();

    private WorkflowSearches(InstanceQueries queries, FilterOptions filter, Consumer<String> notices) {
        this.queries = queries;
        this.filter = filter;
        this.notices = notices;
    }

    /**
     * Returns the searches, or throws {@link UsageException} if the options suit no workflow.
     *
     * @param only the workflow to search, or null for all that have instances
     */
    static List<Search> of(
            InstanceQueries queries, @Nullable String only, FilterOptions filter, Consumer<String> notices) {
        WorkflowSearches searches = new WorkflowSearches(queries, filter, notices);
        List<String> workflows = only == null ? queries.workflows() : List.of(only);
        if (filter.needsDefinition() || filter.state != null) {
            searches.loadDefinitions(workflows);
        }
        if (filter.state != null && !workflows.isEmpty()) {
            searches.checkState(workflows, only == null);
        }
        return filter.needsDefinition() ? searches.byTagOrValue() : searches.byState(workflows);
    }

    private void loadDefinitions(List<String> workflows) {
        if (!filter.needsDefinition() && !StoreReader.keepsDefinitions(queries)) {
            workflows.forEach(workflow ->
                    undefined.put(workflow, "a database with schema " + queries.schema() + " keeps no definitions"));
            return;
        }
        WorkflowDatabase stored = StoreReader.workflows(queries, "a search by tag or by value");
        for (String workflow : workflows) {
            try {
                definitions.put(workflow, StoreReader.require(stored, workflow));
            } catch (UnusableDefinitionException unusable) {
                undefined.put(workflow, String.valueOf(unusable.getMessage()));
            }
        }
    }

    /**
     * Throws if no workflow has the state, not even one that has no instances yet. If a definition is missing, the name
     * may be that of a state in which no instance is, so there is only a notice.
     */
    private void checkState(List<String> workflows, boolean isForAll) {
        Set<String> names = new TreeSet<>();
        workflows.forEach(workflow -> names.addAll(statesOf(workflow).all()));
        if (isForAll && StoreReader.keepsDefinitions(queries) && !filter.hasStateAmong(names)) {
            WorkflowSearches unused = new WorkflowSearches(queries, filter, notices);
            unused.loadDefinitions(queries.database().read(DeploymentTables::workflows).stream()
                    .filter(workflow -> !definitions.containsKey(workflow))
                    .toList());
            unused.definitions
                    .keySet()
                    .forEach(workflow -> names.addAll(unused.statesOf(workflow).all()));
        }
        if (undefined.isEmpty()) {
            filter.requireStateAmong(names);
        } else if (!filter.hasStateAmong(names)) {
            notices.accept(
                    "fsm: no stored definition or instance has the state " + quote(requireNonNull(filter.state)));
        }
    }

    private StateNames statesOf(String workflow) {
        var definition = definitions.get(workflow);
        return definition == null ? new StateNames(queries.states(workflow)) : definition.stateNames();
    }

    private List<Search> byState(List<String> workflows) {
        List<Search> searches = new ArrayList<>();
        for (String workflow : workflows) {
            var search = new InstanceSearch(queries, workflow, null, filter.filter(queries, statesOf(workflow)));
            searches.add(new Search(workflow, search::page, search::count));
        }
        undefined.forEach((workflow, why) -> notices.accept("fsm: --state finds the instances of " + quote(workflow)
                + " only by the names under which they are stored, because " + why));
        return searches;
    }

    /** Searches the workflows that have the tag and the fields. If none has, the first says what it lacks. */
    private List<Search> byTagOrValue() {
        var suitable = definitions.values().stream()
                .filter(workflow -> filter.appliesTo(workflow.model()))
                .toList();
        List<Search> searches = new ArrayList<>();
        Map<String, String> skipped = new LinkedHashMap<>(undefined);
        for (var workflow :
                suitable.isEmpty() ? definitions.values().stream().limit(1).toList() : suitable) {
            try {
                InstanceQuery<String> query = filter.query(workflow);
                searches.add(new Search(workflow.name(), query::page, query::count));
            } catch (IllegalArgumentException misfit) {
                skipped.put(workflow.name(), String.valueOf(misfit.getMessage()));
            }
        }
        // If nothing can be searched, the last reason is the command's error.
        List<String> names = new ArrayList<>(skipped.keySet());
        String failed = searches.isEmpty() && !names.isEmpty() ? names.remove(names.size() - 1) : null;
        names.forEach(workflow -> notices.accept("fsm: skipped " + quote(workflow) + ": " + skipped.get(workflow)));
        if (failed != null) {
            throw new UsageException(requireNonNull(skipped.get(failed)));
        }
        return searches;
    }
}
