package dev.detent.internal.scxml;

import dev.detent.internal.definition.Name;
import dev.detent.internal.table.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The effect of some executable content, in terms of the data before that content: a new value for each field, and a
 * condition for each raised event. Substitution can make those terms grow exponentially, so the block takes content
 * only while they stay small.
 */
final class SymbolicBlock {
    /** The greatest size of a term, and the most fields of a block, and the most parts of one element's content. */
    private static final int MAX_SIZE = 200;

    /** An event that is raised if the condition is true. */
    record RaisedEvent(Name event, Term condition) {}

    /** A log that is written if the condition is true. */
    record LoggedLine(ExecutableContent.Log log, Term condition) {}

    private Map<Term, Term> values = new LinkedHashMap<>();
    private final List<RaisedEvent> raised = new ArrayList<>();
    private final List<LoggedLine> logged = new ArrayList<>();
    private int partsLeft;

    Map<Term, Term> values() {
        return values;
    }

    List<RaisedEvent> raised() {
        return raised;
    }

    List<LoggedLine> logged() {
        return logged;
    }

    /** Returns a block that consists of one assignment, of any size. */
    static SymbolicBlock of(Term field, Term value) {
        SymbolicBlock block = new SymbolicBlock();
        block.values.put(field, value);
        return block;
    }

    /** Appends the content and returns true, or returns false with nothing changed if it needs a block of its own. */
    boolean append(ExecutableContent content) {
        Map<Term, Term> next = content instanceof ExecutableContent.Raise || content instanceof ExecutableContent.Log
                ? values
                : new LinkedHashMap<>(values);
        int raisedBefore = raised.size();
        int loggedBefore = logged.size();
        partsLeft = MAX_SIZE;
        if (run(content, Term.TRUE, next) && next.size() <= MAX_SIZE) {
            values = next;
            return true;
        }
        raised.subList(raisedBefore, raised.size()).clear();
        logged.subList(loggedBefore, logged.size()).clear();
        return false;
    }

    /** Runs content that is reached if {@code path} is true. Returns false as soon as the block cannot take it. */
    private boolean run(ExecutableContent content, Term path, Map<Term, Term> fields) {
        if (content instanceof ExecutableContent.Log log) {
            // A log always fits, so that the rest is translated as it would be without the log.
            List<Term> parts = Lists.map(log.parts(), part -> part.substituted(fields));
            logged.add(new LoggedLine(new ExecutableContent.Log(log.label(), parts), path));
            return true;
        }
        if (--partsLeft < 0) {
            return false;
        }
        if (content instanceof ExecutableContent.Raise raise) {
            raised.add(new RaisedEvent(raise.event(), path));
            return isSmall(path);
        }
        if (content instanceof ExecutableContent.Assign assign) {
            if (!isSmall(assign.value())) {
                return false;
            }
            // Later terms take a field that is not optional to be defined, so a set that checks this must come first.
            Term value = assign.value().substituted(fields);
            boolean fits = assign.field().form() == Term.Form.OPTIONAL_FIELD
                    || value.isDefined().equals(Term.TRUE);
            return fits && put(fields, assign.field(), value);
        }
        return run(((ExecutableContent.If) content).branches(), path, fields);
    }

    /** Runs the first branch and the remaining ones on separate copies of the fields, and merges the copies. */
    private boolean run(List<ExecutableContent.Branch> branches, Term path, Map<Term, Term> fields) {
        if (branches.isEmpty()) {
            return true;
        }
        if (--partsLeft < 0 || !isSmall(branches.get(0).condition())) {
            return false;
        }
        Term condition = branches.get(0).condition().substituted(fields);
        Map<Term, Term> ifTrue = new LinkedHashMap<>(fields);
        for (ExecutableContent content : branches.get(0).body()) {
            if (!run(content, Term.all(List.of(path, condition)), ifTrue)) {
                return false;
            }
        }
        if (!run(branches.subList(1, branches.size()), Term.all(List.of(path, condition.negated())), fields)) {
            return false;
        }
        Set<Term> assigned = new LinkedHashSet<>(ifTrue.keySet());
        assigned.addAll(fields.keySet());
        for (Term field : assigned) {
            Term merged = Term.choice(condition, ifTrue.getOrDefault(field, field), fields.getOrDefault(field, field));
            if (!put(fields, field, merged)) {
                return false;
            }
        }
        return true;
    }

    private static boolean put(Map<Term, Term> fields, Term field, Term value) {
        fields.put(field, value);
        return isSmall(value);
    }

    private static boolean isSmall(Term term) {
        return term.size() <= MAX_SIZE;
    }
}
