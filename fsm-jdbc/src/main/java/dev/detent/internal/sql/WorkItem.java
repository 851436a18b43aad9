package dev.detent.internal.sql;

import dev.detent.internal.pending.Invocation;
import dev.detent.jdbc.Message;
import dev.detent.jdbc.ParkedWork;
import java.util.Locale;

/**
 * An item of work: an instance's next deadline, one attempt at a task, or one message. A step adds and removes work
 * items, and never alters one, so a worker cannot overwrite what a step has written.
 *
 * @param item the key among the instance's work items of this kind; the keys of messages sort in the order of emission
 * @param snapshot the instance as the step left it; empty for a deadline
 */
public record WorkItem(String id, ParkedWork.Kind kind, String item, String name, String snapshot, long due) {
    public static WorkItem deadline(String id, String trigger, long due) {
        return new WorkItem(id, ParkedWork.Kind.TIMER, Long.toString(due), SqlText.remark(trigger), "", due);
    }

    public static WorkItem attempt(String id, String task, Invocation invocation, String snapshot) {
        return new WorkItem(
                id, ParkedWork.Kind.TASK, itemOf(invocation), SqlText.remark(task), snapshot, invocation.due());
    }

    public static WorkItem message(String id, long revision, int position, String name, String snapshot, long now) {
        String item = String.format(Locale.ROOT, "%019d.%09d", revision, position);
        return new WorkItem(id, ParkedWork.Kind.MESSAGE, item, SqlText.plain("the message", name), snapshot, now);
    }

    public static String itemOf(Invocation invocation) {
        return SqlText.escaped(invocation.key()) + "/" + invocation.attempt();
    }

    public Message toMessage() {
        int dot = item.indexOf('.');
        return new Emitted(
                name, id, Long.parseLong(item.substring(0, dot)), Integer.parseInt(item.substring(dot + 1)), snapshot);
    }

    private record Emitted(String name, String id, long revision, int position, String snapshot) implements Message {}
}
