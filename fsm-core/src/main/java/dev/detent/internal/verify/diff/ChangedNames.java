package dev.detent.internal.verify.diff;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Field;
import dev.detent.internal.table.CallSites;
import dev.detent.internal.table.JavaCode;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lists the names that Java can use and that differ between two equivalent workflows. Equivalence assumes that a
 * renaming is carried out in the Java too, so the verdict says which code has to be checked.
 */
final class ChangedNames {
    private ChangedNames() {}

    /** Returns a clause for each means by which unchanged Java could still tell the two workflows apart. */
    static List<String> between(Compilation old, Compilation next, StateNameMapping states) {
        Table before = old.table();
        Table after = next.table();
        List<String> clauses = new ArrayList<>();
        if (!states.codeSeeingOtherNames().isEmpty()) {
            clauses.add(
                    JavaCode.anyOf(states.codeSeeingOtherNames()) + " asks for the name of a renamed or merged state");
        }
        List<String> newFields = new ArrayList<>(Field.names(after.fields().data()));
        newFields.removeAll(Set.copyOf(Field.names(before.fields().data())));
        if (!newFields.isEmpty() && seesData(after)) {
            clauses.add("Java reads the new data " + MessageText.list(newFields));
        }
        if (before.has(Operation.Kind.DO)) {
            List<String> events = inOnlyOne(raisable(before), raisable(after));
            if (!events.isEmpty()) {
                clauses.add("an action raises an event that only one workflow allows: " + MessageText.list(events));
            }
            List<String> rules = inOnlyOne(enforcedRules(old), enforcedRules(next)).stream()
                    .map(rule -> rule.get(0))
                    .distinct()
                    .toList();
            if (!rules.isEmpty()) {
                clauses.add("an action raises an event that breaks a rule which only one workflow enforces: "
                        + MessageText.list(rules));
            }
        }
        return clauses;
    }

    private static <T> List<T> inOnlyOne(Set<T> old, Set<T> next) {
        return Stream.concat(old.stream(), next.stream())
                .filter(item -> old.contains(item) != next.contains(item))
                .toList();
    }

    /** Returns each proven rule as a list of its name, its claim and its {@code given} condition. */
    private static Set<List<String>> enforcedRules(Compilation compilation) {
        return compilation.provenRules().stream()
                .map(CheckedRule::written)
                .map(rule -> List.of(
                        rule.name().text(),
                        rule.claim().text(),
                        rule.given() == null ? "" : rule.given().text()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static boolean seesData(Table table) {
        return table.schedule().stateSchedules().values().stream()
                        .anyMatch(stateSchedule -> stateSchedule.task() != null)
                || table.edges()
                        .anyMatch(edge -> IntStream.range(
                                        CallSites.GUARD,
                                        edge.label().operations().size())
                                .anyMatch(operation ->
                                        !JavaCode.calledBy(edge, operation).isEmpty()));
    }

    private static Set<String> raisable(Table table) {
        return table.events().stream()
                .filter(event -> Field.areOptional(table.fields().payloadOf(event)))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
