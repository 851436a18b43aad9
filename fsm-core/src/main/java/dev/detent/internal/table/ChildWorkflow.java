package dev.detent.internal.table;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.definition.ChildrenDeclaration;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A compiled workflow that another workflow starts as its child. Parent and child are upgraded separately, so nothing
 * that is proven of the parent depends on more than this workflow's name: two of these are equal if their names are.
 */
public record ChildWorkflow(Definition definition, Table table) {
    public String name() {
        return table.name();
    }

    /** Returns the states in which an instance has finished, in written order. */
    public List<String> finalStates() {
        return definition.states().stream()
                .filter(State::isFinal)
                .map(state -> state.name().text())
                .toList();
    }

    /** Returns this workflow's own child workflows, by the names that its definition uses. */
    public Map<String, ChildWorkflow> children() {
        Map<String, ChildWorkflow> children = new HashMap<>();
        List<State> states = definition.allStates();
        for (int state = 0; state < states.size(); state++) {
            ChildrenDeclaration declared = states.get(state).childInstances();
            if (declared != null) {
                children.put(
                        declared.workflow().text(),
                        requireNonNull(table.schedule().taskOf(state).children())
                                .workflow());
            }
        }
        return children;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ChildWorkflow child && name().equals(child.name());
    }

    @Override
    public int hashCode() {
        return name().hashCode();
    }

    @Override
    public String toString() {
        return name();
    }
}
