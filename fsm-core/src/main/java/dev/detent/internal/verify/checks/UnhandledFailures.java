package dev.detent.internal.verify.checks;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.ChildrenDeclaration;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.table.ChildrenPlan;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import dev.detent.internal.verify.search.ReplayedRun;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** Warns of the tasks and the children whose failure no transition takes, and which would therefore be parked. */
final class UnhandledFailures {
    private UnhandledFailures() {}

    static void check(CheckContext context) {
        Table table = context.table;
        IntPredicate isAllowed = context.compilation.allowedIn(DiagnosticCode.UNHANDLED_FAILURE);
        new TreeMap<>(table.schedule().stateSchedules()).forEach((state, own) -> {
            TaskPlan task = own.task();
            if (task != null
                    && canFail(task)
                    && own.failed() == StateSchedule.NO_TRIGGER
                    && !isAllowed.test(state)
                    && !context.compilation
                            .unreachable()
                            .contains(table.states().get(state))) {
                context.findings.add(
                        DiagnosticCode.UNHANDLED_FAILURE,
                        context.state(state).name().place(),
                        "no transition takes the failure of " + task.phrase() + " in "
                                + quote(table.states().get(state)),
                        () -> "add a transition with 'failed: true'; or, if an operator is to retry it once"
                                + " it is parked, write 'allow: unhandled-failure'",
                        () -> runThatFails(context, state, task));
            }
        });
    }

    private static boolean canFail(TaskPlan task) {
        ChildrenPlan children = task.children();
        return children == null
                ? task.isJava()
                : !children.failOn().isEmpty()
                        || (children.each() != null && children.until() != ChildrenDeclaration.ALL);
    }

    private static Trace runThatFails(CheckContext context, int state, TaskPlan task) {
        return context.runInto(state)
                .flatMap(run -> task.isJava()
                        ? context.replays.of(
                                run.script().followedBy(Stimulus.of(Stimulus.Kind.FAILED, task.name(), null)))
                        : Optional.of(run))
                .map(ReplayedRun::trace)
                .orElse(Trace.NONE);
    }
}
