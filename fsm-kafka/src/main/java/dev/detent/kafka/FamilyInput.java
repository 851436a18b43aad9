package dev.detent.kafka;

import dev.detent.internal.driver.FamilyChanges;
import dev.detent.internal.json.JsonObject;
import dev.detent.internal.pending.ChildEnd;
import dev.detent.internal.pending.ParentLink;
import dev.detent.internal.snapshot.SnapshotJson;
import dev.detent.internal.step.Interpreter;
import java.util.function.Consumer;

/**
 * An input that one instance sends to its parent or to a child, through the input topic of that instance's workflow.
 *
 * @param id the key of the record
 */
record FamilyInput(String workflow, String id, Input input) {
    static final String START = "child-start";
    static final String CANCEL = "child-cancel";
    static final String PURGE = "child-purge";
    static final String END = "child-end";

    static FamilyInput start(FamilyChanges.NewChild child) {
        return of(child.table().name(), child.id(), Input.typed(START).with("snapshot", child.snapshot()));
    }

    static FamilyInput end(ParentLink parent, ChildEnd end) {
        return of(
                parent.workflow(),
                parent.id(),
                Input.typed(END).with("end", end.toJson().toString()));
    }

    /** Returns a cancellation or a purge, which only a child of the named group takes. */
    static FamilyInput toChild(String type, String workflow, String id, String group) {
        return of(workflow, id, Input.typed(type).with("group", group));
    }

    private static FamilyInput of(String workflow, String id, JsonObject fields) {
        return new FamilyInput(workflow, id, Input.of(fields, null));
    }

    /** Returns what a handler does with an input of one of these types. The end of a child has been tallied already. */
    static Consumer<RecordHandler<?, ?, ?>> action(String type, JsonObject fields) {
        if (type.equals(START)) {
            StoredValue child = StoredValue.of(fields.text("snapshot"));
            ParentLink link = SnapshotJson.read(child.snapshot()).family().parent();
            if (link == null || child.snapshot().contains("\n")) {
                throw new IllegalArgumentException("'snapshot' is not that of a child");
            }
            return handler -> start(handler, child, link);
        }
        if (type.equals(END)) {
            return handler -> handler.stored().ifPresent(handler::wakeAs);
        }
        String group = fields.text("group");
        return handler -> handler.stored()
                .filter(stored -> stored.isChildOf(group))
                .ifPresent(stored -> {
                    boolean cancels = type.equals(CANCEL) || stored.fromParent() == StoredValue.Request.CANCEL;
                    handler.wakeAs(stored.with(cancels ? StoredValue.Request.CANCEL : StoredValue.Request.PURGE));
                });
    }

    /**
     * Starts a child. An instance has its id already only if the input is a repeat, or the parent's id is used again.
     */
    private static void start(RecordHandler<?, ?, ?> handler, StoredValue child, ParentLink link) {
        StoredValue present =
                handler.stored().filter(stored -> !isSettled(handler, stored)).orElse(null);
        if (present == null) {
            handler.wakeAs(child);
        } else if (!present.isChildOf(link.group())
                || present.fromParent() == StoredValue.Request.PURGE
                || handler.inspect(present).filter(Interpreter::isDone).isPresent()) {
            handler.out().add(end(link, ChildEnd.ofIdInUse(link, link.startDue())));
        }
    }

    private static boolean isSettled(RecordHandler<?, ?, ?> handler, StoredValue stored) {
        return handler.inspect(stored).filter(Interpreter::isSettled).isPresent();
    }
}
