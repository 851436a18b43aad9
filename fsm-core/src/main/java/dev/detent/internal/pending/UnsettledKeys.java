package dev.detent.internal.pending;

import dev.detent.internal.table.TaskPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The keys of invocations that have ended without a known success. Such a task may have taken effect, so its key is
 * used again, and a success that is reported later is a late result. A result with any other key is a duplicate of one
 * that has counted. This record is immutable.
 *
 * @param keys the keys, oldest first
 * @param isPartial whether the instance comes from a snapshot of format 1, which listed no such keys
 */
public record UnsettledKeys(List<Key> keys, boolean isPartial) {
    public static final UnsettledKeys NONE = new UnsettledKeys(List.of(), false);

    /** The most keys that are kept only to recognise a late result. Each state also has at most one reusable key. */
    private static final int MAX_NOT_REUSABLE = 32;

    /** A key, with the names of the task that had the key and of that task's state.
     *
     * @param isReusable whether the state's next invocation gets this key
     */
    public record Key(String state, String task, String key, boolean isReusable) {
        /** A generated key is unique, but the expressions of two different tasks may give the same key. */
        private boolean isOf(TaskPlan plan, String other) {
            return key.equals(other) && (plan.key() == null || task.equals(plan.name()));
        }
    }

    public boolean contains(TaskPlan plan, String key) {
        return keys.stream().anyMatch(known -> known.isOf(plan, key));
    }

    Optional<String> reusableBy(String state) {
        return keys.stream()
                .filter(known -> known.isReusable() && known.state().equals(state))
                .map(Key::key)
                .findFirst();
    }

    public UnsettledKeys with(Key added) {
        List<Key> changed = new ArrayList<>(keys);
        changed.removeIf(
                known -> known.key().equals(added.key()) && known.state().equals(added.state()));
        changed.add(added);
        List<Key> notReusable =
                changed.stream().filter(known -> !known.isReusable()).toList();
        if (notReusable.size() > MAX_NOT_REUSABLE) {
            changed.remove(notReusable.get(0));
        }
        return new UnsettledKeys(List.copyOf(changed), isPartial);
    }

    /** Returns a copy without the key, because its task has succeeded or is running again. */
    public UnsettledKeys without(TaskPlan plan, String key) {
        return contains(plan, key)
                ? new UnsettledKeys(
                        keys.stream().filter(known -> !known.isOf(plan, key)).toList(), isPartial)
                : this;
    }

    /** Returns a copy in which the key is not used again, because its task has been refused permanently. */
    public UnsettledKeys retiring(String key) {
        return keys.stream()
                .filter(known -> known.isReusable() && known.key().equals(key))
                .findFirst()
                .map(known -> with(new Key(known.state(), known.task(), key, false)))
                .orElse(this);
    }
}
