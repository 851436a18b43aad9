package dev.detent.testing;

import dev.detent.Run;
import dev.detent.model.FieldModel;
import dev.detent.model.WorkflowModel;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One instance of a workflow that runs with none of its Java, as in {@code fsm run}. Time passes, and a task ends, only
 * when a step says so. Steps and values are texts in that command's notation. A simulation is not thread-safe.
 *
 * <pre>{@code
 * Simulation expense = Workflows.load(path).simulation();
 * expense.start("{amount: 80, author: ann}", "{}", Map.of());
 * expense.take("submit");
 * List<String> states = expense.take("+14d").states();
 * }</pre>
 */
public interface Simulation {
    /** Something that the instance, or one of its descendants, can be given next. */
    interface Input {
        /** The kinds of input. */
        enum Kind {
            /** An event that an active state takes or defers. */
            EVENT,
            /** The success of a running task. */
            DONE,
            /** The permanent failure of a running task. */
            FAILED
        }

        /** Returns the kind of input. */
        Kind kind();

        /** Returns the name of the event or the task. */
        String name();

        /** Returns the keys that lead to the descendant that takes the input; none if the instance itself does. */
        List<String> child();

        /** Returns the step that gives the input. A space and a map of the fields' values may follow that text. */
        String step();

        /** Returns the fields of the payload, the result or the failure. */
        List<FieldModel> fields();
    }

    /** Returns what the workflow declares. */
    WorkflowModel model();

    /** Returns the names of the Java guards of the workflow and of its descendants. */
    List<String> guardNames();

    /** Returns the fields of the context, which the workflow shares with its descendants. */
    List<FieldModel> contextFields();

    /** Returns whether the workflow or one of its descendants has a sensitive field, whose value a step may contain. */
    boolean hasSensitiveFields();

    /**
     * Discards the instance, if there is one, and starts another.
     *
     * @param data the starting data, such as {@code {amount: 5}}
     * @param context the values of the context's fields, in the same form
     * @param guards the answers of Java guards; a guard that is left out is true
     * @throws IllegalArgumentException if a name is unknown, or if a value is missing or does not fit
     */
    SimulatedStep start(String data, String context, Map<String, Boolean> guards);

    /**
     * Takes one of the {@linkplain Run#steps() steps of a run}. A step that is refused changes nothing.
     *
     * @throws IllegalArgumentException if the text cannot be read as a step. It is also thrown, and ends the run, once
     *     timers have made the run longer than 100,000 steps
     * @throws IllegalStateException if no instance has started
     */
    SimulatedStep take(String step);

    /** Returns the inputs of the instance, and then those of each child. Guards are not asked. */
    List<Input> inputs();

    /** Returns the time at which the next timer of the instance or of a descendant is due, if there is one. */
    Optional<Instant> nextDeadline();
}
