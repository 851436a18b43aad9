package dev.detent.internal.driver;

import dev.detent.Instance;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.pending.ParentLink;
import dev.detent.internal.pending.UndoRecord;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.Reporter;
import dev.detent.internal.step.TaskAttempt;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts children and undos, and logs the tasks that an instance leaves behind, in every runtime. */
final class FamilyReports {
    private static final Logger LOG = LoggerFactory.getLogger(Instance.class);

    private FamilyReports() {}

    /** Counts what has happened to an instance, if that instance is a child. */
    static void countChild(Reporter<?, ?, ?> reporter, Interpreter<?, ?, ?> instance, String event) {
        MeterRegistry registry = reporter.registry();
        ParentLink parent = instance.family().parent();
        if (registry != null && parent != null) {
            Counter.builder("fsm.children")
                    .description("Child instances that have started, finished or been canceled")
                    .tags("workflow", instance.table().name(), "parent", parent.workflow(), "event", event)
                    .register(registry)
                    .increment();
        }
    }

    static void attemptEnded(
            Reporter<?, ?, ?> reporter, Interpreter<?, ?, ?> instance, StepResult.AttemptEnded<?, ?, ?> ended) {
        MeterRegistry registry = reporter.registry();
        AttemptDisposition outcome = ended.disposition();
        TaskAttempt<?> attempt = ended.result().attempt();
        boolean hasCounted = outcome == AttemptDisposition.SUCCEEDED || outcome == AttemptDisposition.FAILED;
        if (registry != null && attempt.invocation().isUndo() && hasCounted) {
            Counter.builder("fsm.undos")
                    .description("Attempts at undoing a task")
                    .tags(
                            "workflow",
                            instance.table().name(),
                            "undo",
                            attempt.task(),
                            "outcome",
                            MessageText.kebabCase(outcome))
                    .register(registry)
                    .increment();
        }
    }

    /**
     * Reports an instance that has finished. Its tasks that may have had an effect, and that nothing undoes, are
     * logged.
     */
    static void finished(Reporter<?, ?, ?> reporter, Interpreter<?, ?, ?> instance) {
        countChild(reporter, instance, "finished");
        List<String> left = instance.pendingWork().undoLog().records().stream()
                .filter(own -> !own.isDue() && own.effect() != UndoRecord.Effect.NONE)
                .map(own -> instance.table().schedule().taskOf(own.state()).name())
                .toList();
        if (!left.isEmpty()) {
            LOG.warn(
                    "{} has finished in {} without undoing {}, which may have taken effect; its snapshot has the keys",
                    reporter.describe(instance),
                    instance.state(),
                    MessageText.list(left));
        }
    }
}
