package dev.detent.internal.table;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.State;
import java.util.List;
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
