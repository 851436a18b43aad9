package dev.detent.async;

import static dev.detent.internal.diagnostic.MessageText.quote;

/** Thrown when a call to an {@link AsyncRuntime} did not reach an instance, or was cut off. No state was changed. */
public final class UndeliveredException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The reason why the call was not delivered. */
    public enum Why {
        /** No instance has the id: it was never started, its start failed, or it was evicted or purged. */
        UNKNOWN_ID,
        /** An instance with the id exists already. */
        ID_IN_USE,
        /** Too many calls wait for the id. */
        MAILBOX_FULL,
        /** The runtime was closed first. If the step had begun, some of its actions may have run. */
        CLOSED
    }

    private final Why why;
    private final String id;

    public UndeliveredException(Why why, String workflow, String id) {
        this(why, workflow, id, explain(why));
    }

    /** Creates an exception with its own explanation, for a runtime whose causes differ from the in-memory one's. */
    public UndeliveredException(Why why, String workflow, String id, String explanation) {
        super(workflow + " " + quote(id) + ": " + explanation);
        this.why = why;
        this.id = id;
    }

    private static String explain(Why why) {
        return switch (why) {
            case UNKNOWN_ID -> "there is no such instance; it was never started, failed to start, or was evicted";
            case ID_IN_USE -> "an instance with this id exists already";
            case MAILBOX_FULL -> "its mailbox is full; send later, or raise mailboxCapacity";
            case CLOSED -> "the runtime is closed";
        };
    }

    public Why why() {
        return why;
    }

    public String id() {
        return id;
    }
}
