package dev.detent.internal.cli.store;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.internal.cli.terminal.UsageException;
import dev.detent.internal.inspect.DeployedWorkflow;
import dev.detent.internal.inspect.StateNames;
import dev.detent.internal.query.InstanceFilter;
import dev.detent.internal.sql.InstanceQueries;
import dev.detent.internal.time.Durations;
import dev.detent.jdbc.InstanceQuery;
import dev.detent.model.FieldModel;
import dev.detent.model.WorkflowModel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The options that choose among a workflow's instances. */
final class FilterOptions {
    private static final String WHERE_USAGE = "--where takes FIELD=VALUE, or the same with <, <=, > or >=";

    @CommandLine.Option(names = "--state", paramLabel = "S", description = "Only the instances in this state.")
    @Nullable
    String state;

    @CommandLine.Option(names = "--tag", paramLabel = "T", description = "Only the instances in a state with this tag.")
    @Nullable
    String tag;

    @CommandLine.Option(
            names = "--older-than",
            paramLabel = "TIME",
            description = "Only the instances that have been in their state this long, as in 2d.")
    @Nullable
    String olderThan;

    @CommandLine.Option(
            names = "--where",
            paramLabel = "FIELD=VALUE",
            description = "Only the instances whose indexed field has or contains this value. <, <=, > and >= compare.")
    List<String> conditions = new ArrayList<>();

    @CommandLine.Option(names = "--parked", description = "Only the instances that have parked work.")
    boolean isParked;

    @CommandLine.Option(names = "--paused", description = "Only the instances that are paused.")
    boolean isPaused;

    boolean isEmpty() {
        return state == null && olderThan == null && !isParked && !isPaused && !needsDefinition();
    }

    boolean needsDefinition() {
        return tag != null || !conditions.isEmpty();
    }

    private List<FieldArgument> arguments() {
        return conditions.stream()
                .map(condition -> FieldArgument.parse(condition, WHERE_USAGE))
                .toList();
    }

    /** Returns whether the workflow has the tag and the fields that the options name. */
    boolean appliesTo(WorkflowModel model) {
        List<String> fields = model.data().stream().map(FieldModel::name).toList();
        return (tag == null
                        || model.allStates().stream().anyMatch(own -> own.tags().contains(tag)))
                && arguments().stream().map(FieldArgument::field).allMatch(fields::contains);
    }

    /** Returns whether the options name no state, or one of these. */
    boolean hasStateAmong(Set<String> names) {
        return state == null || !StateNames.spellingsOf(state, names).isEmpty();
    }

    /** Throws {@link IllegalArgumentException} if the options name a state that is not one of these. */
    void requireStateAmong(Set<String> names) {
        if (state != null) {
            StateNames.requireAmong(state, names);
        }
    }

    /** Returns the conditions that need no definition. */
    InstanceFilter filter(InstanceQueries queries, StateNames states) {
        InstanceFilter filter = InstanceFilter.ALL;
        if (state != null) {
            filter = filter.inState(states.storedAs(state));
        }
        if (olderThan != null) {
            Duration age = Durations.parse(olderThan)
                    .orElseThrow(() -> new UsageException("--older-than " + quote(requireNonNull(olderThan))
                            + " is not a duration; " + Durations.FORMS));
            filter = filter.enteredBy(System.currentTimeMillis() - age.toMillis());
        }
        if (isPaused && queries.schema() == 1) {
            throw new UsageException(
                    "--paused needs schema 2, and this database has schema 1, in which nothing can be paused");
        }
        filter = isParked ? filter.parked() : filter;
        return isPaused ? filter.paused() : filter;
    }

    /** Returns the query with all the conditions. */
    InstanceQuery<String> query(DeployedWorkflow workflow) {
        InstanceQuery<String> query = workflow.instances(filter(workflow.queries(), workflow.stateNames()));
        query = tag == null ? query : query.withTag(tag);
        for (FieldArgument argument : arguments()) {
            query = query.where(argument.field(), argument.comparison(), argument.singleValue());
        }
        return query;
    }
}
