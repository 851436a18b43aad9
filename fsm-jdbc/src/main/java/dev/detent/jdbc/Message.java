package dev.detent.jdbc;

/** A message from the outbox. Its id, revision and position identify it among those of its workflow. */
public interface Message {
    /** What the workflow's {@code emit} says. */
    String name();

    /** The id of the instance that emitted it. */
    String id();

    /** The revision that its step made. */
    long revision();

    /** Its place among that step's messages, from 0. */
    int position();

    /** The instance as that step left it, with its data. */
    String snapshot();
}
