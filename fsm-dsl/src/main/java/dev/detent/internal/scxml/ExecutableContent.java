package dev.detent.internal.scxml;

import dev.detent.internal.definition.Name;
import java.util.List;

/** One element of executable content. A {@code <send>} and a {@code <cancel>} assign to the {@link SendQueue}. */
sealed interface ExecutableContent {
    record Assign(Term field, Term value) implements ExecutableContent {}

    record Raise(Name event) implements ExecutableContent {}

    /** Writes a label, and a value that is the text of its parts. There are no parts if the value is not known. */
    record Log(Name label, List<Term> parts) implements ExecutableContent {}

    /** Runs the first branch whose condition is true. The condition of an {@code <else>} is {@link Term#TRUE}. */
    record If(List<Branch> branches) implements ExecutableContent {
        /** Returns content that runs only if the condition is true. */
        static ExecutableContent of(Term condition, ExecutableContent content) {
            return condition.equals(Term.TRUE) ? content : new If(List.of(new Branch(condition, List.of(content))));
        }
    }

    record Branch(Term condition, List<ExecutableContent> body) {}
}
