package dev.detent.internal.verify.diff;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.ChildrenDeclaration;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.ChildrenPlan;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskKey;
import dev.detent.internal.table.TaskPlan;
import dev.detent.internal.time.Durations;
import dev.detent.internal.time.WorkingCalendar;
import dev.detent.internal.verify.search.Observation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compares the tasks and timers that one stimulus started in two workflows. No search shows the effect of a task's
 * settings, of {@code catchUp} or of each holiday, so those are compared as they are declared.
 */
final class ScheduleDiff {
    /**
     * The key that a started task was given.
     *
     * @param meaning a value that is equal in both workflows if the keys are certain to be
     */
    private record KeyUse(List<Object> meaning, String text) {}

    private ScheduleDiff() {}

    /** Returns a sentence on the first difference, if there is one. */
    static Optional<String> between(Table before, Observation old, Table after, Observation next) {
        return ObservationDiff.differ("starts", tasks(before, old), tasks(after, next))
                .or(() -> inChildren(children(before, old), children(after, next)))
                .or(() -> inKeys(keys(before, old), keys(after, next)))
                .or(() -> ObservationDiff.differ(
                        "has 'catchUp' on", timersThatCatchUp(before, old), timersThatCatchUp(after, next)))
                .or(() -> inCalendars(calendars(before, old), calendars(after, next)));
    }

    private static List<WorkingCalendar> calendars(Table table, Observation seen) {
        return started(table, seen)
                .flatMap(state -> table.schedule().of(state).timers().stream())
                .flatMap(
                        timer -> Stream.ofNullable(table.schedule().timer(timer).calendar()))
                .toList();
    }

    private static Optional<String> inCalendars(List<WorkingCalendar> old, List<WorkingCalendar> next) {
        return old.stream()
                .filter(calendar -> next.stream()
                        .anyMatch(other -> other.name().equals(calendar.name()) && !other.equals(calendar)))
                .map(calendar -> "both start a timer on the calendar " + quote(calendar.name())
                        + ", but the new gives that calendar another zone or other working time")
                .findFirst();
    }

    /** Returns the states whose timers and task were started, and which are still active afterwards. */
    private static Stream<Integer> started(Table table, Observation seen) {
        List<Integer> leaves = table.row(seen.row()).configuration().states();
        return seen.operations(Operation.Kind.START)
                .map(Operation::subject)
                .distinct()
                .filter(state -> table.hierarchy().isActive(state, leaves));
    }

    private static List<String> tasks(Table table, Observation seen) {
        return started(table, seen)
                .flatMap(state -> Stream.ofNullable(table.schedule().of(state).task()))
                .map(ScheduleDiff::describe)
                .sorted()
                .toList();
    }

    private static String describe(TaskPlan task) {
        ChildrenPlan children = ComparableTable.byName(task).children();
        if (children != null) {
            return "children " + task.name() + " (until "
                    + (children.until() == ChildrenDeclaration.ALL ? "all" : children.until())
                    + (children.failOn().isEmpty() ? "" : ", failOn " + new TreeSet<>(children.failOn()))
                    + (children.abandons() ? ", onExit abandon" : "") + ")";
        }
        return !task.isJava()
                ? "compensation"
                : task.name() + " (attempts " + task.attempts() + ", backoff " + Durations.format(task.backoff())
                        + (task.timeout() == 0 ? "" : ", timeout " + Durations.format(task.timeout()))
                        + (task.undo() == null ? "" : ", undo " + describe(task.undo())) + ")";
    }

    private static List<ChildrenPlan> children(Table table, Observation seen) {
        return started(table, seen)
                .flatMap(state -> Stream.ofNullable(table.schedule().of(state).task()))
                .flatMap(task -> Stream.ofNullable(ComparableTable.byName(task).children()))
                .toList();
    }

    private static Optional<String> inChildren(List<ChildrenPlan> old, List<ChildrenPlan> next) {
        return old.stream()
                .filter(children -> !next.contains(children))
                .findFirst()
                .map(children -> "both start the children "
                        + quote(children.workflow().name()) + ", but the new has another 'each', 'key' or 'data'");
    }

    private static List<String> timersThatCatchUp(Table table, Observation seen) {
        return started(table, seen)
                .flatMap(state -> table.schedule().of(state).timers().stream())
                .map(table.schedule()::internalTrigger)
                .filter(InternalTrigger::catchesUp)
                .map(InternalTrigger::name)
                .sorted()
                .toList();
    }

    private static Optional<String> inKeys(List<KeyUse> old, List<KeyUse> next) {
        List<KeyUse> onlyOld = new ArrayList<>();
        List<KeyUse> onlyNew = new ArrayList<>(next);
        for (KeyUse use : old) {
            onlyNew.stream()
                    .filter(other -> other.meaning().equals(use.meaning()))
                    .findFirst()
                    .ifPresentOrElse(onlyNew::remove, () -> onlyOld.add(use));
        }
        return onlyOld.isEmpty()
                ? Optional.empty()
                : Optional.of(ObservationDiff.sentence(describe(onlyOld), describe(onlyNew)));
    }

    private static String describe(List<KeyUse> uses) {
        return uses.stream().map(KeyUse::text).collect(Collectors.joining(" and ", "gives ", ""));
    }

    private static List<KeyUse> keys(Table table, Observation seen) {
        return started(table, seen)
                .filter(state -> table.schedule().of(state).task() != null)
                .map(state -> keyOf(table.schedule().taskOf(state), state, seen))
                .toList();
    }

    /**
     * Returns the key of a task that was started. A key is computed when its state is entered. The data is compared
     * only at the end of a step, so if the step goes on to set a field of the key, the assignments before the entry
     * count too.
     */
    private static KeyUse keyOf(TaskPlan task, int state, Observation seen) {
        TaskKey key = task.key();
        if (key == null) {
            return new KeyUse(List.of(task.name()), quote(task.name()) + " a generated key");
        }
        List<Expr> read = key.expression().leaves();
        List<Assignment> earlier = new ArrayList<>();
        List<Assignment> later = new ArrayList<>();
        seen.steps().stream()
                .flatMap(step -> step.edges().stream())
                .flatMap(edge -> edge.label().operations().stream())
                .forEach(operation -> {
                    if (operation.kind() == Operation.Kind.START && operation.subject() == state) {
                        earlier.addAll(later);
                        later.clear();
                    }
                    operation.assignments().stream()
                            .filter(entry -> read.contains(entry.target()))
                            .forEach(later::add);
                });
        String text = quote(task.name()) + " the key " + quote(key.text());
        Expr expression = ComparableTable.byName(key.expression());
        if (later.isEmpty()) {
            return new KeyUse(List.of(task.name(), expression), text);
        }
        return new KeyUse(
                List.of(
                        task.name(),
                        expression,
                        earlier.stream()
                                .map(entry -> List.of(
                                        ComparableTable.byName(entry.target()), ComparableTable.byName(entry.value())))
                                .toList()),
                text + (earlier.isEmpty() ? "" : " after " + listed(earlier) + " and") + " before " + listed(later));
    }

    private static String listed(List<Assignment> assignments) {
        return MessageText.list(assignments.stream().map(Assignment::toString).toList());
    }
}
