package dev.detent.internal.sql;

import dev.detent.internal.pending.ChildEnd;
import dev.detent.internal.pending.ChildTally;
import dev.detent.internal.pending.ParentLink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one step writes for its instance's children and its parent.
 *
 * @param closed the names of the groups that need no further end
 * @param canceled the names of the groups whose running children are to be canceled
 * @param end the instance's own end, if it is a child that has finished
 */
public record FamilyUpdate(
        List<NewGroup> started,
        List<String> closed,
        List<String> canceled,
        @Nullable End end,
        long now) {
    public static final FamilyUpdate NONE = new FamilyUpdate(List.of(), List.of(), List.of(), null, 0);

    /** The children that a state has started, each with its rows. */
    public record NewGroup(
            String name, String state, ChildTally tally, String workflow, List<InstanceChange> children) {}

    /** The end of a child, and the parent that is to hear of it. */
    public record End(ParentLink parent, ChildEnd end) {}
}
