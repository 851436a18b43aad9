package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.EnabledTransition;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.Statechart;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A definition with its names resolved to numbers.
 *
 * @param states every state of the hierarchy, indexed by number, which follows written order
 * @param stateNumbers the number of each state, by its name and by its former names
 * @param isSound false if the nesting has errors, in which case the chart's configurations are undefined
 * @param recovery what the transitions that could not be resolved may have been meant to do
 */
public record Chart(
        Definition definition,
        List<State> states,
        Map<String, Integer> stateNumbers,
        StateHierarchy hierarchy,
        boolean isSound,
        List<Name> events,
        LabelChecker labelChecker,
        List<StateActions> stateActions,
        Schedule schedule,
        List<ResolvedTransition> transitions,
        List<CheckedRule> rules,
        ErrorRecoveryFacts recovery) {

    /**
     * The effects and deferred events of one state, with their names resolved.
     *
     * @param byDefault the operations that run when the state's {@code initial}, or a history state's default, is
     *     followed
     * @param defers the numbers of the events that the state defers
     * @param completion the operation that raises the state's completion trigger; null if no transition waits for that
     *     trigger
     */
    public record StateActions(
            List<Operation> entry,
            List<Operation> exit,
            List<Operation> byDefault,
            List<Integer> defers,
            @Nullable Operation completion) {
        public List<Operation> all() {
            return Stream.of(entry.stream(), exit.stream(), byDefault.stream(), Stream.ofNullable(completion))
                    .flatMap(Function.identity())
                    .toList();
        }
    }

    public State state(int number) {
        return states.get(number);
    }

    public StateActions actions(int state) {
        return stateActions.get(state);
    }

    public String stateName(int number) {
        return state(number).name().text();
    }

    public Transition declared(EnabledTransition enabled) {
        return transitions.get(enabled.transition()).declared();
    }

    /** Returns a phrase for the trigger that can end a sentence, such as {@code on 'pay'}. */
    public String describeTrigger(int trigger) {
        if (!schedule.isInternal(trigger)) {
            return trigger == Edge.ALWAYS
                    ? "on 'always'"
                    : "on " + quote(events.get(trigger).text());
        }
        return switch (schedule.internalTrigger(trigger).kind()) {
            case TIMER -> schedule.internalTrigger(trigger).name();
            case TASK_FAILED -> "on 'failed'";
            case TASK_DONE, COMPLETION -> "on 'done'";
        };
    }

    /**
     * Returns a line of help: {@code advice}, followed by {@code inYaml} unless the chart was written in SCXML. Only
     * {@code inYaml} should name keys of the YAML language.
     */
    public String help(String advice, String inYaml) {
        return definition.scxml() ? advice : advice + inYaml;
    }

    /**
     * Returns whether to report a warning about the workflow. A warning is not reported if the workflow allows it, or
     * if the definition is partial, because the warning may then follow from an earlier error.
     */
    public boolean shouldReport(DiagnosticCode warning) {
        return !definition.partial() && !Name.texts(definition.allow()).contains(warning.text());
    }

    /**
     * Returns whether to report a warning about one state. A warning that a state allows is also allowed for the
     * state's descendants.
     */
    public boolean shouldReport(DiagnosticCode warning, int state) {
        return state == StateHierarchy.ROOT
                ? shouldReport(warning)
                : !state(state).partial()
                        && !Name.texts(state(state).allow()).contains(warning.text())
                        && shouldReport(warning, hierarchy.parent(state));
    }

    /** Returns the table of this chart with the given parts, which {@link Table} describes. No states are merged. */
    public Table toTable(
            @Nullable String fingerprint,
            Edge start,
            List<Row> rows,
            Map<Configuration, Integer> rowNumbers,
            @Nullable Statechart semantics) {
        return new Table(
                definition.name().text(),
                definition.version(),
                Lists.map(states, state -> state.name().text()),
                stateNumbers,
                hierarchy,
                Name.texts(events),
                definition.prefixMatching(),
                definition.scxml(),
                labelChecker.variables(),
                schedule,
                fingerprint,
                start,
                rows,
                rowNumbers,
                Map.of(),
                null,
                semantics);
    }
}
