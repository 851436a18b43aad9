package dev.detent.bench.soak.books;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * The mock payment provider and warehouse. A key takes effect at most once, and a repeat gets the first decision. The
 * services remember a key after its undo, as the manual asks of them. Thread-safe.
 */
public final class Services {
    /** What the caller of a service is told. */
    public enum Reply {
        OK,
        DECLINED,
        /** The request or its reply was lost, so the caller cannot know whether the call was served. */
        LOST
    }

    static final Map<String, String> TASK_BY_UNDO = Map.of("refund", "charge", "release", "reserve", "putBack", "pick");

    private record Request(String id, String task, String key) {}

    private final Map<Request, Effect> effects = new LinkedHashMap<>();
    private final BooleanSupplier declines;
    private final Supplier<Loss> losses;
    private long calls;

    /**
     * Creates services with empty books.
     *
     * @param declines is asked once for each key of a task
     * @param losses is asked for each call
     */
    public Services(BooleanSupplier declines, Supplier<Loss> losses) {
        this.declines = declines;
        this.losses = losses;
    }

    /** Serves an instance's attempt at a task or an undo. */
    public synchronized Reply call(String id, String name, String key) {
        calls++;
        Loss loss = losses.get();
        if (loss == Loss.REQUEST) {
            return Reply.LOST;
        }
        String task = TASK_BY_UNDO.getOrDefault(name, name);
        boolean isUndo = !task.equals(name);
        Request request = new Request(id, task, key);
        Effect before = effects.get(request);
        boolean isTaken = before == null ? !isUndo && !declines.getAsBoolean() : before.isTaken();
        effects.put(request, new Effect(id, task, key, isTaken, isUndo || (before != null && before.isUndone())));
        if (loss == Loss.REPLY) {
            return Reply.LOST;
        }
        return isTaken || isUndo ? Reply.OK : Reply.DECLINED;
    }

    public synchronized List<Effect> effects() {
        return List.copyOf(effects.values());
    }

    /** Returns the number of calls, with repeats. */
    public synchronized long calls() {
        return calls;
    }
}
