package dev.detent.internal.driver;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Field;
import dev.detent.internal.pending.ChildEnd;
import dev.detent.internal.pending.ChildGroup;
import dev.detent.internal.pending.Family;
import dev.detent.internal.pending.ParentLink;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.table.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an instance's parent and children must be told after the instance has changed. A durable runtime commits that
 * together with the change.
 *
 * @param started the groups whose children are to be made
 * @param decided the groups that were waiting before, and need no further end
 * @param left the groups whose state has been left. Their children are canceled, unless the plan abandons them
 * @param end the instance's own end, if it is a child and has just finished
 */
public record FamilyChanges(
        List<ChildGroup> started,
        List<ChildGroup> decided,
        List<ChildGroup> left,
        @Nullable ChildEnd end) {
    public static final FamilyChanges NONE = new FamilyChanges(List.of(), List.of(), List.of(), null);

    /** A child that its parent has made, and that has not started. */
    public record NewChild(String id, Table table, RestingState state) {
        public ParentLink link() {
            return requireNonNull(state.pendingWork().family().parent());
        }

        /** Returns the snapshot, from which any version of the child workflow can start the child. */
        public String snapshot() {
            return state.snapshotOfNewChild(table);
        }
    }

    /** Follows one instance for a runtime that keeps it in memory. Not thread-safe. */
    public static final class Watch {
        private Family family;
        private boolean wasDone;

        /**
         * Begins to follow an instance. A child that has finished already reports its end again, which does no harm.
         */
        public Watch(Family family) {
            this.family = family;
        }

        /** Returns the changes since the last call. */
        public FamilyChanges poll(Interpreter<?, ?, ?> instance, long time) {
            FamilyChanges changes = between(family, wasDone, instance, time);
            family = instance.family();
            wasDone = instance.isDone();
            return changes;
        }
    }

    /** Returns the changes, in time that does not depend on the number of children. */
    public static FamilyChanges between(Family before, boolean wasDone, Interpreter<?, ?, ?> instance, long time) {
        Family after = instance.family();
        if (before.isNone() && after.isNone()) {
            return NONE;
        }
        ParentLink parent = after.parent();
        boolean hasEnded = !wasDone && instance.isDone() && !after.isCanceled();
        return new FamilyChanges(
                onlyIn(after, before),
                decidedBetween(before, after),
                onlyIn(before, after),
                parent != null && hasEnded ? endOf(instance, parent, time) : null);
    }

    private static List<ChildGroup> onlyIn(Family one, Family other) {
        return one.groups().stream()
                .filter(group -> other.group(group.name()).isEmpty())
                .toList();
    }

    static List<ChildGroup> decidedBetween(Family before, Family after) {
        return after.groups().stream()
                .filter(group -> group.tally().isDecided()
                        && before.group(group.name())
                                .filter(old -> !old.tally().isDecided())
                                .isPresent())
                .toList();
    }

    private static ChildEnd endOf(Interpreter<?, ?, ?> child, ParentLink parent, long time) {
        Table table = child.table();
        Map<String, Object> data = child.data();
        Map<String, Object> output = new LinkedHashMap<>();
        for (Field field : table.fields().outputOf(child.stateName())) {
            Optional.ofNullable(data.get(field.name()))
                    .ifPresent(value -> Stream.concat(Stream.of(field.name()), field.formerNames().stream())
                            .forEach(name -> output.put(name, value)));
        }
        return new ChildEnd(
                parent.group(),
                parent.position(),
                table.namesOf(requireNonNull(table.stateNumbers().get(child.stateName()))),
                output,
                time,
                null);
    }

    /** Returns the children of a group that has just been started. */
    public static Stream<NewChild> childrenOf(ChildGroup group) {
        ChildGroup.Origin origin = requireNonNull(group.origin());
        Table table = group.plan().workflow().table();
        return IntStream.range(0, group.keys().size())
                .mapToObj(position -> new NewChild(
                        group.idOf(position),
                        table,
                        RestingState.ofNewChild(
                                table,
                                origin.data().get(position),
                                new ParentLink(
                                        origin.workflow(),
                                        origin.id(),
                                        origin.rootId(),
                                        group.name(),
                                        position,
                                        group.keys().get(position),
                                        origin.time()))));
    }

    /** Returns the groups whose running children are to be canceled. */
    public Stream<ChildGroup> canceled() {
        return left.stream().filter(group -> !group.plan().abandons());
    }
}
