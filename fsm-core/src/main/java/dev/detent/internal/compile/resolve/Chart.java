package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.EnabledTransition;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateHierarchy;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A definition with its names resolved to numbers.
 *
 * @param states every state of the tree, by number, in written order
 * @param stateNumbers by name and by former name
 * @param isSound false if the nesting has errors, so that it has no configurations to speak of
 * @param recovery what the transitions that could not be resolved may have meant
 */
public record Chart(
        Definition definition,
        List<State> states,
        Map<String, Integer> stateNumbers,
        StateHierarchy tree,
        boolean isSound,
        List<Name> events,
        LabelChecker typing,
        List<StateActions> conducts,
        Schedule schedule,
        List<ResolvedTransition> links,
        List<CheckedRule> rules,
        ErrorRecoveryFacts recovery) {

    /**
     * A state's settings, resolved.
     *
     * @param byDefault what following its {@code initial}, or its default, does
     * @param defers event numbers
     * @param completion what its becoming complete raises, if any transition takes that
     */
    public record StateActions(
            List<Operation> entry,
            List<Operation> exit,
            List<Operation> byDefault,
            List<Integer> defers,
            @Nullable Operation completion) {}

    public State state(int number) {
        return states.get(number);
    }

    public StateActions actions(int state) {
        return conducts.get(state);
    }

    public String stateName(int number) {
        return state(number).name().text();
    }

    public Transition declared(EnabledTransition enabled) {
        return links.get(enabled.transition()).declared();
    }

    /** The trigger as it ends a sentence: {@code on 'pay'}. */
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

    /** A line of help, with an ending that names keys of the YAML language unless the chart is SCXML. */
    public String help(String advice, String inYaml) {
        return definition.scxml() ? advice : advice + inYaml;
    }

    /** Whether to report a warning about the workflow: not if it is allowed, or may follow from an error. */
    public boolean wants(DiagnosticCode warning) {
        return !definition.partial() && !Name.texts(definition.allow()).contains(warning.text());
    }

    /** Whether to report a warning about one state. What a state allows holds for those within it. */
    public boolean wants(DiagnosticCode warning, int state) {
        return state == StateHierarchy.ROOT
                ? wants(warning)
                : !state(state).partial()
                        && !Name.texts(state(state).allow()).contains(warning.text())
                        && wants(warning, tree.parent(state));
    }
}
