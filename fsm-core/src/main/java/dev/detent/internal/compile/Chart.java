package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.model.Definition;
import dev.detent.internal.model.Name;
import dev.detent.internal.model.State;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Operation;
import java.util.List;
import java.util.Map;

/**
 * A definition with its names resolved to numbers.
 *
 * @param states every state of the tree, by number, in written order
 * @param stateNumbers by name and by former name
 * @param entries the operations of each state's entry
 * @param doubts what the transitions that could not be resolved may have meant
 */
record Chart(
        Definition definition,
        List<State> states,
        Map<String, Integer> stateNumbers,
        List<Name> events,
        Typing typing,
        List<List<Operation>> entries,
        List<List<Operation>> exits,
        int initial,
        List<Link> links,
        Doubts doubts) {

    State state(int number) {
        return states.get(number);
    }

    String stateName(int number) {
        return state(number).name().text();
    }

    /** The trigger as it ends a sentence: {@code on 'pay'}. */
    String describeTrigger(int trigger) {
        return trigger == Edge.ALWAYS
                ? "on 'always'"
                : "on " + quote(events.get(trigger).text());
    }

    /** Whether to report a warning about the workflow: not if it is allowed, or may follow from an error. */
    boolean wants(Code warning) {
        return !definition.partial() && !Name.texts(definition.allow()).contains(warning.text());
    }

    /** Whether to report a warning about one state. */
    boolean wants(Code warning, int state) {
        return wants(warning)
                && !state(state).partial()
                && !Name.texts(state(state).allow()).contains(warning.text());
    }
}
