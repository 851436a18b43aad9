package dev.detent.internal.snapshot;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.RestoreException;
import dev.detent.internal.json.JsonObject;
import dev.detent.internal.pending.ChildEnd;
import dev.detent.internal.pending.ChildGroup;
import dev.detent.internal.pending.Family;
import dev.detent.internal.pending.ParentLink;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.pending.StoredInvocation;
import dev.detent.internal.table.ChildrenPlan;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An instance's parent and children, as a snapshot describes them.
 *
 * @param descendants the instances below this one, each after its parent. Only a runtime in memory lists them
 */
public record StoredFamily(
        @Nullable ParentLink parent, boolean isCanceled, List<Group> groups, List<Descendant> descendants) {
    static final StoredFamily NONE = new StoredFamily(null, false, List.of(), List.of());

    /** A {@link ChildGroup}, with the invocation of its state. */
    public record Group(StoredInvocation invocation, String name, List<String> keys, int needed, List<ChildEnd> ends) {}

    /**
     * An instance whose snapshot is a part of an ancestor's.
     *
     * @param parentId null for a child of the instance that the whole snapshot describes
     * @param isToCancel whether the parent has left its state, and the child has not yet been told
     */
    public record Descendant(
            String workflow, String id, @Nullable String parentId, boolean isToCancel, String snapshot) {
        public Descendant below(String ancestor) {
            return parentId != null ? this : new Descendant(workflow, id, ancestor, isToCancel, snapshot);
        }
    }

    static StoredFamily of(Table table, PendingWork work) {
        Family family = work.family();
        return family.isNone()
                ? NONE
                : new StoredFamily(
                        family.parent(),
                        family.isCanceled(),
                        Lists.map(
                                family.groups(),
                                group -> new Group(
                                        Snapshot.stored(
                                                table,
                                                work.invocationOf(group.state()).orElseThrow()),
                                        group.name(),
                                        group.keys(),
                                        group.tally().needed(),
                                        group.ended().toList())),
                        List.of());
    }

    public boolean awaitsStart() {
        return parent != null && parent.awaitsStart();
    }

    /** Returns the text of a snapshot with the snapshots of its instance's descendants. */
    public static String withDescendants(String snapshot, List<Descendant> descendants) {
        if (descendants.isEmpty()) {
            return snapshot;
        }
        List<JsonObject> listed = Lists.map(
                descendants,
                own -> new JsonObject()
                        .with("workflow", own.workflow())
                        .with("id", own.id())
                        .withOptional("parent", own.parentId())
                        .withOptional("cancel", own.isToCancel() ? true : null)
                        .with("snapshot", own.snapshot()));
        return JsonObject.parse(snapshot).with("descendants", listed).toString();
    }

    void addTo(Map<String, Object> snapshot) {
        if (parent != null) {
            Map<String, Object> link = new LinkedHashMap<>();
            link.put("workflow", parent.workflow());
            link.put("id", parent.id());
            link.put("root", parent.rootId());
            link.put("group", parent.group());
            link.put("position", parent.position());
            link.put("key", parent.key());
            SnapshotJson.putTime("startDue", parent.startDue(), link);
            snapshot.put("parent", link);
        }
        if (isCanceled) {
            snapshot.put("canceled", true);
        }
        SnapshotJson.putIfAny("children", Lists.map(groups, StoredFamily::write), snapshot);
    }

    private static Map<String, Object> write(Group group) {
        Map<String, Object> fields = SnapshotJson.write(group.invocation());
        fields.put("group", group.name());
        fields.put("keys", group.keys());
        fields.put("needed", group.needed());
        SnapshotJson.putIfAny(
                "ended",
                Lists.map(
                        group.ends(),
                        end -> new JsonObject()
                                .with("position", end.position())
                                .with("state", end.stateNames())
                                .withOptional("output", end.output().isEmpty() ? null : end.output())
                                .with("counts", end.isCounted())),
                fields);
        return fields;
    }

    static StoredFamily read(JsonFields snapshot) {
        return new StoredFamily(
                snapshot.optionalObject(
                                "parent",
                                link -> new ParentLink(
                                        link.text("workflow", "a name"),
                                        link.text("id", "a string"),
                                        link.text("root", "a string"),
                                        link.text("group", "a string"),
                                        (int) link.number("position", 0, ChildrenPlan.MAX_CHILDREN - 1),
                                        link.text("key", "a string"),
                                        link.time("startDue")))
                        .orElse(null),
                snapshot.flag("canceled"),
                snapshot.objects("children", StoredFamily::group),
                snapshot.objects(
                        "descendants",
                        own -> new Descendant(
                                own.text("workflow", "a name"),
                                own.text("id", "a string"),
                                own.has("parent") ? own.text("parent", "a string") : null,
                                own.flag("cancel"),
                                own.text("snapshot", "a string"))));
    }

    private static Group group(JsonFields fields) {
        String name = fields.text("group", "a string");
        List<String> keys = fields.texts("keys", "a list of strings");
        if (keys.size() > ChildrenPlan.MAX_CHILDREN) {
            throw JsonFields.malformed("a state has too many children");
        }
        if (Set.copyOf(keys).size() < keys.size()) {
            throw JsonFields.malformed("two children of a state have the same key");
        }
        return new Group(
                SnapshotJson.work(fields),
                name,
                keys,
                (int) fields.number("needed", 0, ChildrenPlan.MAX_CHILDREN),
                fields.objects(
                        "ended",
                        end -> new ChildEnd(
                                name,
                                (int) end.number("position", 0, keys.size() - 1L),
                                end.names("state"),
                                end.values("output"),
                                0,
                                end.flag("counts"))));
    }

    /** Returns the pending work with these parts. A version that would lose running children cannot restore them. */
    PendingWork restore(PendingWork given, Table table, StoredStates states, InvocationRestorer invocations) {
        if (parent == null && !isCanceled && groups.isEmpty() && descendants.isEmpty()) {
            return given;
        }
        if (!descendants.isEmpty() && table.schedule().childWorkflows().isEmpty()) {
            throw lacking(descendants.get(0).workflow(), "", table);
        }
        PendingWork work = given;
        List<ChildGroup> restored = new ArrayList<>();
        for (Group group : groups) {
            StoredInvocation stored = group.invocation();
            int state = states.activeState(stored.state()).orElse(StateHierarchy.ROOT);
            TaskPlan task = table.schedule().of(state).task();
            if (task != null && task.children() != null && task.name().equals(stored.task())) {
                work = work.with(invocations.restore(
                        state, task, stored, table.schedule().of(state).failed() != StateSchedule.NO_TRIGGER));
                restored.add(ChildGroup.restored(
                        state, task.children(), group.name(), group.keys(), group.needed(), group.ends()));
            } else if (group.ends().size() < group.keys().size()) {
                throw lacking(stored.task(), " in " + quote(stored.state()), table);
            }
        }
        return work.with(new Family(parent, isCanceled, List.copyOf(restored)));
    }

    private static RestoreException lacking(String workflow, String where, Table table) {
        return new RestoreException("the snapshot has children " + quote(workflow) + where + ", which version "
                + table.version() + " of " + quote(table.name())
                + " does not have; keep the state and its 'children' until no instance is in it");
    }
}
