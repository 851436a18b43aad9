package dev.detent.jdbc;

/**
 * Gets each emitted message at least once, after its step was committed, and in order for each instance.
 *
 * <pre>{@code
 * .outbox(message -> broker.publish(message.name(), message.id(), message.snapshot()))
 * }</pre>
 */
@FunctionalInterface
public interface Outbox {
    /** Returns once the message is safely handed over. If it throws, the message comes again, ahead of later ones. */
    void deliver(Message message) throws Exception;
}
