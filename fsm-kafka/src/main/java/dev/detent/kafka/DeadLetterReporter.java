package dev.detent.kafka;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.kafka.DeadLetter.Why;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs and counts the dead letters of a workflow, whether or not its topology keeps them. Thread-safe. */
final class DeadLetterReporter {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStreams.class);

    private final String workflow;
    private final Map<Why, Counter> counters = new EnumMap<>(Why.class);
    private volatile boolean streamIsUsed;

    DeadLetterReporter(String workflow, @Nullable MeterRegistry registry) {
        this.workflow = workflow;
        if (registry != null) {
            for (Why why : Why.values()) {
                counters.put(
                        why,
                        Counter.builder("fsm.dead.letters")
                                .description("Inputs that could not be taken, and due steps that failed")
                                .tags("workflow", workflow, "why", MessageText.kebabCase(why))
                                .register(registry));
            }
        }
    }

    void noteStreamIsUsed() {
        streamIsUsed = true;
    }

    void report(String id, RecordHandler.DeadLetterCause failure, @Nullable ReceivedInput cause) {
        Counter counter = counters.get(failure.why());
        if (counter != null) {
            counter.increment();
        }
        // A failed step is logged once. A second line says where the input is only if the dead letter is not kept.
        if (!failure.logged() || !streamIsUsed) {
            ReceivedInput.Source source = cause == null || !failure.ofInput() ? null : cause.source();
            LOG.warn(
                    "{} {}: a dead letter ({}){}: {}",
                    workflow,
                    MessageText.printable(quote(id)),
                    MessageText.kebabCase(failure.why()),
                    source == null ? "" : " from " + source,
                    MessageText.printable(failure.error()));
        }
    }
}
