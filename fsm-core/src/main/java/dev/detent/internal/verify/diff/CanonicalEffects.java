package dev.detent.internal.verify.diff;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.JavaQueries;
import dev.detent.internal.table.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An edge's operations in a normal form, which is equal for orders of operations that nothing can tell apart. Only a
 * Java action can observe what has happened so far within a step: the action sees the data, and the events that it
 * raises are queued behind those already raised. The key of a task and a payload see the data too. Otherwise messages,
 * timers and tasks take effect at the commit.
 */
final class CanonicalEffects {
    /**
     * The operations between two actions, keys or payloads. Each map is one {@code set}, whose assignments are
     * evaluated together.
     */
    private record EffectSegment(List<Map<Field, Expr>> sets, List<Object> raised) {
        EffectSegment() {
            this(new ArrayList<>(), new ArrayList<>());
        }
    }

    private final List<EffectSegment> segments = new ArrayList<>(List.of(new EffectSegment()));
    private final List<Object> observers = new ArrayList<>();
    private final List<String> messages = new ArrayList<>();
    private final List<Object> stateSchedule = new ArrayList<>();

    /**
     * Adds a {@code set}. It is merged into the previous {@code set} if neither asks Java, and if it neither reads nor
     * sets a field that the previous one sets.
     */
    void set(Map<Field, Expr> entries) {
        List<Map<Field, Expr>> sets = current().sets();
        Map<Field, Expr> last = sets.isEmpty() ? null : sets.get(sets.size() - 1);
        if (last != null && areIndependent(last, entries)) {
            last.putAll(entries);
        } else {
            sets.add(new HashMap<>(entries));
        }
    }

    private static boolean areIndependent(Map<Field, Expr> earlier, Map<Field, Expr> later) {
        return Stream.of(earlier, later).flatMap(set -> set.values().stream()).noneMatch(JavaQueries::areIn)
                && Collections.disjoint(earlier.keySet(), later.keySet())
                && later.values().stream()
                        .flatMap(value -> value.leaves().stream())
                        .noneMatch(leaf -> leaf instanceof Expr.Read read
                                && read.origin() == Expr.Origin.DATA
                                && earlier.containsKey(read.field()));
    }

    void raise(Object trigger, Map<String, Expr> payload) {
        current().raised().add(trigger);
        computePayload(Operation.Kind.RAISE, payload);
    }

    private void computePayload(Operation.Kind owner, Map<String, Expr> payload) {
        if (!payload.isEmpty()) {
            observers.add(List.of(owner, messages.size(), payload));
            segments.add(new EffectSegment());
        }
    }

    void run(String action) {
        observers.add(action);
        segments.add(new EffectSegment());
    }

    void computeKey(Expr key) {
        observers.add(key);
        segments.add(new EffectSegment());
    }

    void emit(String message, Map<String, Expr> payload) {
        messages.add(message);
        computePayload(Operation.Kind.EMIT, payload);
    }

    void startOrStop(Object timersAndTask) {
        stateSchedule.add(timersAndTask);
    }

    /** Returns a value that is equal for edges which have the same observable effects. */
    List<Object> normalForm() {
        return List.of(segments, observers, messages, stateSchedule);
    }

    private EffectSegment current() {
        return segments.get(segments.size() - 1);
    }
}
