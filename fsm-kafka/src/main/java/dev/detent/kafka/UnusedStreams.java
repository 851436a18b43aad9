package dev.detent.kafka;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the first message and the first task request that a topology has no stream for. Thread-safe. */
final class UnusedStreams {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStreams.class);

    private final String workflow;

    /** The warnings that are yet to be logged, by the class of a stream's records. */
    private final Map<Class<?>, String> warnings = new ConcurrentHashMap<>(Map.of(
            Message.class, "its messages are discarded, since the topology does not use messages()",
            TaskRequest.class, "its tasks do not run, since the topology does not use taskRequests()"));

    UnusedStreams(String workflow) {
        this.workflow = workflow;
    }

    void noteStreamIsUsed(Class<?> records) {
        warnings.remove(records);
    }

    void reportIfDiscarded(Object record) {
        String warning = warnings.remove(record.getClass());
        if (warning != null) {
            LOG.warn("{}: {}", workflow, warning);
        }
    }
}
