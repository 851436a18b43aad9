package dev.detent.internal.console.view;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.detent.draw.Diagram;
import dev.detent.model.WorkflowModel;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A workflow's diagram. The page marks states by their index, and the script applies the marks, so one layout serves
 * every page of a version.
 *
 * @param svg the diagram, or empty if the workflow is too large to lay out
 */
public record Drawing(String workflow, Optional<String> svg, Map<String, Integer> stateIndexes) {
    /** A layout is slow, so each is kept for as long as its model is in use, and has a lock of its own. */
    private static final Map<WorkflowModel, AtomicReference<Drawing>> KNOWN =
            Collections.synchronizedMap(new WeakHashMap<>());

    public static Drawing of(WorkflowModel model) {
        AtomicReference<Drawing> known = KNOWN.computeIfAbsent(model, first -> new AtomicReference<>());
        synchronized (known) {
            return requireNonNull(known.updateAndGet(drawn -> drawn == null ? draw(model) : drawn));
        }
    }

    private static Drawing draw(WorkflowModel model) {
        Map<String, Integer> indexes = new HashMap<>();
        model.allStates().forEach(state -> indexes.put(state.name(), indexes.size()));
        try {
            return new Drawing(model.name(), Optional.of(Diagram.of(model).svg()), indexes);
        } catch (IllegalStateException tooLarge) {
            return new Drawing(model.name(), Optional.empty(), indexes);
        }
    }

    /** Returns the state's index, or -1 if the diagram does not have the state. */
    public int indexOf(String state) {
        return stateIndexes.getOrDefault(state, -1);
    }

    /** Returns the indexes of the states, with spaces between them. */
    public String indexesOf(Collection<String> states) {
        return states.stream().map(state -> Integer.toString(indexOf(state))).collect(joining(" "));
    }
}
