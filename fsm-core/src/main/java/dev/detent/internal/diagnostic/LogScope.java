package dev.detent.internal.diagnostic;

import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Puts the workflow's name and the instance's id in SLF4J's MDC, and restores the previous values on closing. */
public final class LogScope implements AutoCloseable {
    private static final String WORKFLOW = "workflow";
    private static final String INSTANCE = "instance";

    private final @Nullable String outerWorkflow = MDC.get(WORKFLOW);
    private final @Nullable String outerInstance = MDC.get(INSTANCE);

    public LogScope(String workflow, String id) {
        MDC.put(WORKFLOW, workflow);
        MDC.put(INSTANCE, id);
    }

    @Override
    public void close() {
        putBack(WORKFLOW, outerWorkflow);
        putBack(INSTANCE, outerInstance);
    }

    private static void putBack(String key, @Nullable String value) {
        if (value == null) {
            MDC.remove(key);
        } else {
            MDC.put(key, value);
        }
    }
}
