package dev.detent.model;

import java.util.List;
import java.util.Optional;

/**
 * What a workflow declares, by name. A model is immutable, and describes a definition that has compiled, so every state
 * and event that it mentions exists. Lists are in written order. The model of a pattern has the states and transitions
 * that the compiler made of the pattern.
 *
 * <pre>{@code
 * WorkflowModel model = Workflows.load(Path.of("order.yaml")).model();
 * for (TransitionModel transition : model.transitions()) {
 *     System.out.println(transition.sources() + " -> " + transition.targets());
 * }
 * }</pre>
 */
public interface WorkflowModel {
    /** Returns the workflow's name, as it appears in snapshots, meters and logs. */
    String name();

    /** Returns the version that snapshots record. */
    int version();

    /** Returns the workflow's description, if it has one. */
    Optional<String> description();

    /** Returns the top-level states. */
    List<StateModel> states();

    /** Returns the states at every depth, with each parent before its children. */
    List<StateModel> allStates();

    /** Returns the state with this name, at any depth. A former name finds no state. */
    Optional<StateModel> state(String name);

    /** Returns the names of the initial states: those that are declared, or else the first state. */
    List<String> initial();

    /** Returns the declared events or, if the definition lists none, the events that its transitions mention. */
    List<EventModel> events();

    /** Returns the transitions. Their order decides between guards that are both true. */
    List<TransitionModel> transitions();

    /** Returns the fields of an instance's data. */
    List<FieldModel> data();

    /** Returns the names of the former data fields whose stored values are deleted. */
    List<String> droppedFields();

    /** Returns the fields that expressions read from the context. */
    List<FieldModel> context();

    /** Returns the working calendars. */
    List<CalendarModel> calendars();

    /** Returns the rules. A model does not say whether they are proven. */
    List<RuleModel> rules();

    /** Returns the name of each Java guard that an expression calls, once. */
    List<String> guardNames();

    /** Returns the name of each action that an effect runs, once. */
    List<String> actionNames();

    /** Returns the name of each task that a state runs, once. */
    List<String> taskNames();

    /** Returns the text of the pattern, if the workflow was written as one. */
    Optional<String> pattern();

    /** Returns whether an event takes all its enabled transitions at once, as declared by {@code nondeterministic}. */
    boolean isNondeterministic();

    /** Returns whether the workflow asks for redundant states to be merged. The model lists those states either way. */
    boolean isMinimized();

    /**
     * Returns the groups of states that no inputs tell apart, by name. If a group is merged, its first state is the
     * representative.
     */
    List<List<String>> redundantStates();
}
