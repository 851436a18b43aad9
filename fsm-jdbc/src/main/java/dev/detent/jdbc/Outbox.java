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
    /**
     * Delivers the message, and returns once it is safely handed over. If this method throws, the message is delivered
     * again, ahead of the instance's later messages.
     */
    void deliver(Message message) throws Exception;
}
