package dev.detent.internal.prove;

import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.expr.Field;
import dev.detent.internal.table.CallSites;
import dev.detent.internal.table.JavaCode;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lists the names that Java can use and that differ between two equivalent workflows. Equivalence takes a renaming to
 * be carried out in the Java too, so the verdict says which code has to be looked at.
 */
final class ChangedNames {
    private ChangedNames() {}

    /** Returns a clause for each way in which unchanged Java could still tell the two apart. */
    static List<String> between(Table before, Table after, StateNames states) {
        List<String> clauses = new ArrayList<>();
        if (!states.toldOtherNames().isEmpty()) {
            clauses.add(JavaCode.anyOf(states.toldOtherNames()) + " asks for the name of a renamed or merged state");
        }
        List<String> newFields = new ArrayList<>(Field.names(after.variables().data()));
        newFields.removeAll(Set.copyOf(Field.names(before.variables().data())));
        if (!newFields.isEmpty() && seesData(after)) {
            clauses.add("Java reads the new data " + Words.list(newFields));
        }
        if (before.has(Operation.Kind.DO)) {
            Set<String> old = raisable(before);
            Set<String> next = raisable(after);
            List<String> inOnlyOne = Stream.concat(old.stream(), next.stream())
                    .filter(event -> old.contains(event) != next.contains(event))
                    .toList();
            if (!inOnlyOne.isEmpty()) {
                clauses.add("an action raises what only one of them allows: " + Words.list(inOnlyOne));
            }
        }
        return clauses;
    }

    private static boolean seesData(Table table) {
        return table.schedule().duties().values().stream().anyMatch(duties -> duties.task() != null)
                || table.edges()
                        .anyMatch(edge -> IntStream.range(
                                        CallSites.GUARD,
                                        edge.label().operations().size())
                                .anyMatch(operation ->
                                        !JavaCode.calledBy(edge, operation).isEmpty()));
    }

    private static Set<String> raisable(Table table) {
        return table.events().stream()
                .filter(event -> Field.areOptional(table.variables().payloadOf(event)))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
