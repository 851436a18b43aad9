package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.model.Definition;
import dev.detent.internal.model.Name;
import dev.detent.internal.model.State;
import dev.detent.internal.model.Transition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Hierarchy;
import dev.detent.internal.table.Hop;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Schedule;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A definition with its names resolved to numbers.
 *
 * @param states every state of the tree, by number, in written order
 * @param stateNumbers by name and by former name
 * @param isSound false if the nesting has errors, so that it has no configurations to speak of
 * @param doubts what the transitions that could not be resolved may have meant
 */
record Chart(
        Definition definition,
        List<State> states,
        Map<String, Integer> stateNumbers,
        Hierarchy tree,
        boolean isSound,
        List<Name> events,
        Typing typing,
        List<Conduct> conducts,
        Schedule schedule,
        List<Link> links,
        List<CheckedRule> rules,
        Doubts doubts) {

    /**
     * A state's settings, resolved.
     *
     * @param byDefault what following its {@code initial}, or its default, does
     * @param defers event numbers
     * @param completion what its becoming complete raises, if any transition takes that
     */
    record Conduct(
            List<Operation> entry,
            List<Operation> exit,
            List<Operation> byDefault,
            List<Integer> defers,
            @Nullable Operation completion) {}

    State state(int number) {
        return states.get(number);
    }

    Conduct conduct(int state) {
        return conducts.get(state);
    }

    String stateName(int number) {
        return state(number).name().text();
    }

    Transition declared(Hop hop) {
        return links.get(hop.transition()).declared();
    }

    /** The trigger as it ends a sentence: {@code on 'pay'}. */
    String describeTrigger(int trigger) {
        if (!schedule.isSignal(trigger)) {
            return trigger == Edge.ALWAYS
                    ? "on 'always'"
                    : "on " + quote(events.get(trigger).text());
        }
        return switch (schedule.signal(trigger).kind()) {
            case TIMER -> schedule.signal(trigger).name();
            case TASK_FAILED -> "on 'failed'";
            case TASK_DONE, COMPLETION -> "on 'done'";
        };
    }

    /** A line of help, with an ending that names keys of the YAML language unless the chart is SCXML. */
    String help(String advice, String inYaml) {
        return definition.scxml() ? advice : advice + inYaml;
    }

    /** Whether to report a warning about the workflow: not if it is allowed, or may follow from an error. */
    boolean wants(Code warning) {
        return !definition.partial() && !Name.texts(definition.allow()).contains(warning.text());
    }

    /** Whether to report a warning about one state. What a state allows holds for those within it. */
    boolean wants(Code warning, int state) {
        return state == Hierarchy.ROOT
                ? wants(warning)
                : !state(state).partial()
                        && !Name.texts(state(state).allow()).contains(warning.text())
                        && wants(warning, tree.parent(state));
    }
}
