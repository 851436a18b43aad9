package dev.detent.internal.pending;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.json.JsonObject;
import dev.detent.internal.table.ChildrenPlan;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a child that has finished tells its parent. Parent and child may have different versions of the child's
 * definition, so the state and the outputs come with their former names.
 *
 * @param stateNames the name of the final state, and then its former names
 * @param counts whether the child counts towards {@code until}; null until the parent has decided that
 */
public record ChildEnd(
        String group,
        int position,
        List<String> stateNames,
        Map<String, Object> output,
        long time,
        @Nullable Boolean counts) {
    /** Returns this end with the parent's verdict, unless it has one already. */
    public ChildEnd judgedBy(ChildrenPlan plan) {
        return counts != null ? this : withVerdict(plan.counts(stateNames));
    }

    public ChildEnd withVerdict(boolean verdict) {
        return new ChildEnd(group, position, stateNames, output, time, verdict);
    }

    /** Returns the end of a child that could not be made, because an earlier instance still has its id. */
    public static ChildEnd ofIdInUse(ParentLink link, long time) {
        return new ChildEnd(link.group(), link.position(), List.of("(id in use)"), Map.of(), time, false);
    }

    /** Returns the verdict, which must have been given. */
    public boolean isCounted() {
        return requireNonNull(counts);
    }

    public JsonObject toJson() {
        return new JsonObject()
                .with("group", group)
                .with("position", position)
                .with("state", stateNames)
                .withOptional("output", output.isEmpty() ? null : output)
                .with("time", time)
                .withOptional("counts", counts);
    }

    /** Reads what {@link #toJson} has written, or throws {@link IllegalArgumentException}. */
    public static ChildEnd read(JsonObject json) {
        if (json.names("state").isEmpty()) {
            throw new IllegalArgumentException("'state' is missing");
        }
        return new ChildEnd(
                json.text("group"),
                json.count("position"),
                json.names("state"),
                json.object("output"),
                json.number("time"),
                json.has("counts") ? json.flag("counts") : null);
    }
}
