package dev.detent;

import java.util.List;
import java.util.Map;

/**
 * A way through a workflow from its start, with the values that it needs. It is written as {@code fsm run} takes it.
 */
public interface Run {
    /** Such as {@code pay}, {@code approve {by: "a"}}, {@code +30m} or {@code done:transfer}. */
    List<String> steps();

    /** The starting data. A field that is left out has its default. */
    Map<String, Object> data();

    /** What the Java guards that it asks must answer, until a step {@code guard:NAME=BOOL} changes that. */
    Map<String, Boolean> guards();

    /** The context fields that it reads, until a step {@code context:{...}} changes them. */
    Map<String, Object> context();

    /** The shell line that takes this run through a workflow's file. */
    String command(String file);
}
