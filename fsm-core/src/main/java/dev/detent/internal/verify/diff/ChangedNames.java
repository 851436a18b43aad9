package dev.detent.internal.verify.diff;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.table.CallSites;
import dev.detent.internal.table.JavaCode;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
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
    /** A proven rule, in a form that is equal for the same rule of another workflow. */
    private record EnforcedRule(String name, String claim, Optional<Expr> given) {}

    private ChangedNames() {}

    /** Returns a clause for each means by which unchanged Java could still tell the two workflows apart. */
    static List<String> between(Compilation old, Compilation next, StateNameMapping states, FieldRenaming fields) {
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
        if (!fields.newNames().isEmpty() && seesData(after)) {
            clauses.add("Java reads renamed data by its old name: "
                    + MessageText.list(fields.newNames().keySet()));
        }
        if (before.has(Operation.Kind.DO)) {
            List<String> events = inOnlyOne(raisable(before), raisable(after));
            if (!events.isEmpty()) {
                clauses.add("an action raises an event that only one workflow allows: " + MessageText.list(events));
            }
            List<String> rules = inOnlyOne(enforcedRules(old), enforcedRules(next)).stream()
                    .map(EnforcedRule::name)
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

    private static Set<EnforcedRule> enforcedRules(Compilation compilation) {
        return compilation.provenRules().stream()
                .map(rule -> new EnforcedRule(
                        rule.written().name().text(),
                        rule.written().claim().text(),
                        Optional.ofNullable(rule.given()).map(ComparableTable::byName)))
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
