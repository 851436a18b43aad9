package dev.detent.internal.pending;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.table.ChildrenPlan;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The children that one entry of a state has started. This record is immutable.
 *
 * @param name what the ids of the children begin with, which no other group shares
 * @param tally counts the ends up to the one that decided it
 * @param origin what the children are made from. It is not stored, and so is null in an instance that was restored
 */
public record ChildGroup(
        int state,
        ChildrenPlan plan,
        String name,
        List<String> keys,
        ChildTally tally,
        ChildEnds ends,
        @Nullable Origin origin) {
    /** A store takes ids of up to this many characters. */
    private static final int MAX_ID_LENGTH = 255;

    private static final int MAX_NAME_LENGTH = 200;
    private static final int KEPT_OF_LONG_NAME = 160;

    /** The parent, the time and the starting data of each child of a new group. */
    public record Origin(String workflow, String id, String rootId, long time, List<Slots> data) {}

    /** Returns a group that was stored, given the ends up to its decision. */
    public static ChildGroup restored(
            int state, ChildrenPlan plan, String name, List<String> keys, int needed, List<ChildEnd> ended) {
        ChildTally tally = new ChildTally(keys.size(), needed, 0, 0);
        ChildEnds ends = ChildEnds.NONE;
        for (ChildEnd end : ended) {
            tally = tally.after(end);
            ends = ends.with(end);
        }
        return new ChildGroup(state, plan, name, keys, tally, ends, null);
    }

    /** Returns a group's name. A part that would make an id too long is replaced by a digest. */
    static String nameOf(String parentId, String workflow, String state, long serial) {
        String name = parentId + "/" + workflow + "." + state + "." + serial;
        return name.codePointCount(0, name.length()) <= MAX_NAME_LENGTH
                ? name
                : name.substring(0, name.offsetByCodePoints(0, KEPT_OF_LONG_NAME)) + "/"
                        + UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8));
    }

    /** Returns the id of a child. It has the position in place of a key that is too long, or is not printable. */
    public static String idOf(String group, int position, String key) {
        String id = group + "/" + key;
        boolean isUsable = id.codePointCount(0, id.length()) <= MAX_ID_LENGTH
                && key.codePoints()
                        .noneMatch(c -> Character.isISOControl(c)
                                || c == 0xFFFD
                                || Character.getType(c) == Character.SURROGATE);
        return isUsable ? id : group + "#" + position;
    }

    public String idOf(int position) {
        return idOf(name, position, keys.get(position));
    }

    /** Returns a key with its state's name, which tells it from the keys of other regions. */
    public String qualified(String key, Table table) {
        return table.states().get(state) + "." + key;
    }

    /** Returns this group without what its children were made from. */
    public ChildGroup withoutOrigin() {
        return new ChildGroup(state, plan, name, keys, tally, ends, null);
    }

    /** Returns the positions of the children that are not known to have ended. */
    public IntStream running() {
        return IntStream.range(0, keys.size())
                .filter(position -> ends.at(position).isEmpty());
    }

    /** Returns the ends, in the order of the children. */
    public Stream<ChildEnd> ended() {
        return IntStream.range(0, keys.size()).boxed().flatMap(position -> ends.at(position).stream());
    }

    /** Returns the group with a further end. An end that is known, or that comes after the decision, is ignored. */
    public ChildGroup with(ChildEnd end) {
        if (tally.isDecided()
                || end.position() < 0
                || end.position() >= keys.size()
                || ends.at(end.position()).isPresent()) {
            return this;
        }
        ChildEnd judged = end.judgedBy(plan);
        return new ChildGroup(state, plan, name, keys, tally.after(judged), ends.with(judged), null);
    }

    /** Returns the state's invocation as it is once the tally is decided. */
    Invocation ending(Invocation waiting, TaskPlan task, long time) {
        Field children = task.result().get(0);
        try {
            Object ended =
                    children.accept(ended().map(end -> itemOf(end, children)).toList());
            return tally.isMet()
                    ? waiting.with(Invocation.Status.SUCCEEDED, time, Map.of(children.name(), ended))
                    : failing(waiting, shortfall(), ended, time);
        } catch (BadValueException bad) {
            return failing(waiting, "the output of a child does not fit: " + bad.getMessage(), List.of(), time);
        }
    }

    static Invocation failing(Invocation waiting, String error, Object ended, long time) {
        return waiting.with(
                Invocation.Status.FAILED, time, Map.of(TaskPlan.ERROR.name(), error, ChildrenPlan.CHILDREN, ended));
    }

    private Map<String, Object> itemOf(ChildEnd end, Field children) {
        Map<String, Object> item = new HashMap<>();
        for (Field output : children.parts().get(0).parts()) {
            Stream.concat(Stream.of(output.name()), output.formerNames().stream())
                    .flatMap(known -> Stream.ofNullable(end.output().get(known)))
                    .findFirst()
                    .ifPresent(value -> item.put(output.name(), value));
        }
        item.put(ChildrenPlan.KEY, keys.get(end.position()));
        item.put(ChildrenPlan.STATE, stateOf(end));
        return item;
    }

    /** Returns the name that the parent's definition of the child has for the final state. */
    private String stateOf(ChildEnd end) {
        Table child = plan.workflow().table();
        return end.stateNames().stream()
                .flatMap(known -> Stream.ofNullable(child.stateNumbers().get(known)))
                .map(child.states()::get)
                .findFirst()
                .orElse(end.stateNames().get(0));
    }

    private String shortfall() {
        String start =
                tally.needed() + " of the children " + quote(plan.workflow().name()) + " must count, and ";
        List<ChildEnd> uncounted = ended().filter(end -> !end.isCounted()).toList();
        return uncounted.isEmpty()
                ? start + "there " + (keys.size() == 1 ? "is " : "are ") + keys.size()
                : start + uncounted.size() + " of " + keys.size() + " did not: "
                        + quote(keys.get(uncounted.get(0).position())) + " has ended in "
                        + quote(stateOf(uncounted.get(0)));
    }
}
