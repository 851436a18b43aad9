package dev.detent.internal.driver;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.pending.ChildEnd;
import dev.detent.internal.pending.ChildGroup;
import dev.detent.internal.pending.Family;
import dev.detent.internal.pending.ParentLink;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.snapshot.JsonFields;
import dev.detent.internal.snapshot.SnapshotJson;
import dev.detent.internal.snapshot.StoredFamily;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.RestingState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a family that runs in a single thread, as the sync runtime's and the simulator's do. The member
 * passes its instance's changes on to its parent and its children. Not thread-safe.
 */
public final class FamilyMember {
    /** How a runtime drives one instance. */
    public interface Runner {
        Interpreter<?, ?, ?> interpreter();

        /** Returns when the instance next has something to do by itself, or {@link PendingWork#NEVER}. */
        long wakeTime();

        /** Carries out a command, and catches up only to the given time. Calls {@link #changed} after each result. */
        void drive(Command<Void> command, long until);

        /** Returns the runner of a child of this instance. */
        Runner child(FamilyMember member, String workflow, Function<InstanceFactory<?>, RestingState> initial);
    }

    final FamilyScheduler scheduler;
    final @Nullable FamilyMember parent;

    /** The order in which the members were made, which decides between those that are due together. */
    final long serial;

    /** The time under which the scheduler lists this member. */
    long wakeTime = PendingWork.NEVER;

    private final @Nullable String id;
    private final Map<String, FamilyMember> children = new LinkedHashMap<>();

    /** The latest child with each key, for as long as that child is kept. */
    private final Map<String, FamilyMember> latestByKey = new HashMap<>();

    /** The children whose state has been left since {@link #cancelChildrenNow} was last called. */
    private final Set<FamilyMember> toCancel = new LinkedHashSet<>();

    /** The children that are kept, by their group and their key. Leaving a group releases all that it has here. */
    private final Map<String, Map<String, FamilyMember>> byGroupAndKey = new HashMap<>();

    private @Nullable Runner runner;
    private FamilyChanges.Watch watch = new FamilyChanges.Watch(Family.NONE);
    private boolean isToCancel;

    private FamilyMember(FamilyScheduler scheduler, @Nullable FamilyMember parent, @Nullable String id) {
        this.scheduler = scheduler;
        this.parent = parent;
        this.id = id;
        serial = scheduler.nextSerial();
    }

    /** Returns the member at the top of a new family. Its runner must be {@linkplain #attach attached} next. */
    public static FamilyMember root() {
        return new FamilyMember(new FamilyScheduler(), null, null);
    }

    public void attach(Runner own) {
        runner = own;
        watch = new FamilyChanges.Watch(own.interpreter().family());
    }

    public Runner runner() {
        return requireNonNull(runner);
    }

    public FamilyScheduler scheduler() {
        return scheduler;
    }

    /** Returns the id that the parent has given this member, or null for the root. */
    public @Nullable String id() {
        return id;
    }

    /**
     * Returns the child with a key, which may be written as {@code State.key}. It may be a child that is still undoing
     * its tasks after its state was left.
     */
    public Optional<FamilyMember> child(String key) {
        Interpreter<?, ?, ?> instance = runner().interpreter();
        List<FamilyMember> listed = instance.family().groups().stream()
                .flatMap(group -> {
                    String prefix = group.qualified("", instance.table());
                    Map<String, FamilyMember> byKey = childrenIn(group);
                    return Stream.ofNullable(byKey.getOrDefault(
                            key, key.startsWith(prefix) ? byKey.get(key.substring(prefix.length())) : null));
                })
                .toList();
        return listed.isEmpty()
                ? Optional.ofNullable(latestByKey.get(key))
                : Optional.of(listed.get(0)).filter(only -> listed.size() == 1);
    }

    private Map<String, FamilyMember> childrenIn(ChildGroup group) {
        return byGroupAndKey.getOrDefault(group.name(), Map.of());
    }

    /** Returns the descendants that run on, or undo their tasks, after their state has been left. */
    public Stream<FamilyMember> released() {
        Family family = runner().interpreter().family();
        return children.values().stream()
                .filter(child -> family.group(child.link().group()).isEmpty())
                .flatMap(FamilyMember::withDescendants);
    }

    private Stream<FamilyMember> withDescendants() {
        return Stream.concat(Stream.of(this), children.values().stream().flatMap(FamilyMember::withDescendants));
    }

    public Optional<FamilyMember> childWithId(String childId) {
        return Optional.ofNullable(children.get(childId));
    }

    /** Passes on what has changed since the last call. New children exist at once, and all else is queued. */
    public void changed(long time) {
        FamilyChanges changes = watch.poll(runner().interpreter(), time);
        for (ChildGroup group : changes.left()) {
            List.copyOf(childrenIn(group).values())
                    .forEach(child -> child.release(!group.plan().abandons(), time));
        }
        for (ChildGroup group : changes.started()) {
            scheduler.noteGroupOf(this);
            FamilyChanges.childrenOf(group)
                    .forEach(child -> add(child.table().name(), child.id(), factory -> child.state()));
        }
        Optional.ofNullable(changes.end()).ifPresent(this::reportEnd);
        scheduler.relist(this);
        forgetIfOver();
    }

    /** Queues this member's end for its parent. */
    public void reportEnd(ChildEnd end) {
        if (parent != null) {
            scheduler.post(parent, new Command.RecordEnds<>(List.of(end)), end.time());
        }
    }

    /** Cancels the children ahead of their turn, so that their tasks are undone before this instance runs another. */
    public void cancelChildrenNow() {
        List<FamilyMember> leaving = List.copyOf(toCancel);
        toCancel.clear();
        leaving.forEach(child -> scheduler.deliverNow(
                child, new Command.Cancel<>(), runner().interpreter().now()));
    }

    private FamilyMember add(String workflow, String childId, Function<InstanceFactory<?>, RestingState> initial) {
        FamilyMember child = new FamilyMember(scheduler, this, childId);
        child.attach(runner().child(child, workflow, initial));
        children.put(childId, child);
        latestByKey.put(child.link().key(), child);
        byGroupAndKey
                .computeIfAbsent(child.link().group(), group -> new LinkedHashMap<>())
                .put(child.link().key(), child);
        scheduler.relist(child);
        return child;
    }

    private ParentLink link() {
        ParentLink link = runner().interpreter().family().parent();
        if (link == null) {
            throw JsonFields.malformed("one of its descendants has no parent");
        }
        return link;
    }

    private void release(boolean cancels, long time) {
        if (cancels && !runner().interpreter().isDone()) {
            isToCancel = true;
            requireNonNull(parent).toCancel.add(this);
            scheduler.post(this, new Command.Cancel<>(), time);
        }
        forgetIfOver();
    }

    /** Leaves the family once this member has nothing left to do, and its parent no longer lists it. */
    private void forgetIfOver() {
        if (parent != null
                && runner().interpreter().isSettled()
                && children.isEmpty()
                && parent.runner().interpreter().family().group(link().group()).isEmpty()) {
            parent.toCancel.remove(this);
            parent.children.remove(id, this);
            parent.latestByKey.remove(link().key(), this);
            parent.byGroupAndKey.computeIfPresent(link().group(), (group, byKey) -> {
                byKey.remove(link().key(), this);
                return byKey.isEmpty() ? null : byKey;
            });
            parent.forgetIfOver();
        }
    }

    boolean isBelow(FamilyMember ancestor) {
        return parent != null && (parent == ancestor || parent.isBelow(ancestor));
    }

    /** Returns the snapshot of this member's instance, with those of its descendants. */
    public String snapshot() {
        List<StoredFamily.Descendant> descendants = new ArrayList<>();
        listDescendants(null, descendants);
        return StoredFamily.withDescendants(runner().interpreter().snapshot(), descendants);
    }

    private void listDescendants(@Nullable String listedAs, List<StoredFamily.Descendant> descendants) {
        children.forEach((childId, child) -> {
            Interpreter<?, ?, ?> instance = child.runner().interpreter();
            descendants.add(new StoredFamily.Descendant(
                    instance.table().name(),
                    childId,
                    listedAs,
                    child.isToCancel && !instance.isDone(),
                    instance.snapshot()));
            child.listDescendants(childId, descendants);
        });
    }

    /** Restores the descendants that this member's snapshot lists. No step is taken. */
    public void restoreDescendants(String snapshot) {
        long now = runner().interpreter().now();
        Map<String, FamilyMember> restored = new LinkedHashMap<>();
        for (StoredFamily.Descendant own : SnapshotJson.read(snapshot).family().descendants()) {
            FamilyMember above = own.parentId() == null ? this : restored.get(own.parentId());
            if (above == null) {
                throw JsonFields.malformed("it lists a descendant before that descendant's parent");
            }
            FamilyMember child =
                    above.add(own.workflow(), own.id(), factory -> factory.restore(own.snapshot(), own.id()));
            RestoredFamilies.requireOwnId(
                    child.link(), own.id(), above.runner().interpreter().family());
            restored.put(own.id(), child);
            if (own.isToCancel()) {
                child.release(true, now);
            }
        }
        for (FamilyMember member :
                Stream.concat(Stream.of(this), restored.values().stream()).toList()) {
            RestoredFamilies.requireChildren(member.runner().interpreter().family(), member.children::containsKey);
            member.changed(now);
        }
    }
}
