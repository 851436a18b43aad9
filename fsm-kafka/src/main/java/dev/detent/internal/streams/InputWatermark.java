package dev.detent.internal.streams;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The latest time for which a partition is known to have taken every input that was then in its topics. Only the
 * deadlines up to this time may fire without an input, so a deadline never overtakes an input that waits.
 *
 * <p>A check notes the time and the end offsets of the topics. The watermark moves to that time once the task has
 * committed those offsets, and has taken the inputs that it had put aside by then. Records' timestamps play no part,
 * and neither do the records that arrive after the check began, so no producer can stop the watermark or move it early.
 * Only the partition's thread uses this class.
 */
public final class InputWatermark {
    /** How long a check may go without progress. It is Kafka's default limit on the time between a consumer's polls. */
    public static final Duration MAX_STALL = Duration.ofMinutes(5);

    private static final long UNKNOWN = -1;

    /** The inputs that a partition has received and put aside, which it takes in order. */
    public interface InputQueue {
        /** Returns the position of the oldest input, or {@link #tail} if there is none. */
        long head();

        /** Returns the position that the next input will get. */
        long tail();
    }

    private final InputOffsets offsets;
    private final InputQueue queue;
    private final LongSupplier wallClock;
    private final Consumer<String> warnings;
    private long time = Long.MIN_VALUE;
    private @Nullable OffsetCheck check;

    public InputWatermark(InputOffsets offsets, InputQueue queue, LongSupplier wallClock, Consumer<String> warnings) {
        this.offsets = offsets;
        this.queue = queue;
        this.wallClock = wallClock;
        this.warnings = warnings;
    }

    /** Returns the watermark, on the workflow's clock. It is {@link Long#MIN_VALUE} until a check has passed. */
    public long time() {
        return time;
    }

    /**
     * Continues the check that is under way, without blocking.
     *
     * @param now the time on the workflow's clock
     * @param isAwaited whether a deadline has come. Otherwise no check begins, and the broker is asked nothing
     */
    public void advance(long now, boolean isAwaited) {
        continueCheck(now);
        if (check == null && isAwaited) {
            check = new OffsetCheck(now);
            continueCheck(now);
        }
    }

    private void continueCheck(long now) {
        if (check != null && check.hasPassed(now)) {
            time = check.notedTime;
            check = null;
        }
    }

    private final class OffsetCheck {
        long notedTime;
        private CompletableFuture<Map<TopicPartition, Long>> ends = offsets.ends();
        private CompletableFuture<Long> lag = ends.thenCompose(offsets::lagBehind);
        private long lowestLag = Long.MAX_VALUE;
        private long progressTime = wallClock.getAsLong();
        private long queueEnd = UNKNOWN;
        private boolean hasWarned;

        OffsetCheck(long now) {
            notedTime = now;
        }

        boolean hasPassed(long now) {
            if (queueEnd == UNKNOWN && (hasReadTopics() || givesUp(now))) {
                queueEnd = queue.tail();
            }
            return queueEnd != UNKNOWN && queue.head() >= queueEnd;
        }

        private boolean hasReadTopics() {
            if (!lag.isDone()) {
                return false;
            }
            try {
                long remaining = lag.join();
                if (remaining == 0) {
                    return true;
                }
                if (remaining < lowestLag) {
                    lowestLag = remaining;
                    progressTime = wallClock.getAsLong();
                }
                offsets.requestCommit();
            } catch (CompletionException failure) {
                if (!hasWarned) {
                    warnings.accept(
                            "deadlines wait, since the offsets of the inputs cannot be read: " + failure.getCause());
                }
                hasWarned = true;
                ends = ends.isCompletedExceptionally() ? offsets.ends() : ends;
            }
            lag = ends.thenCompose(offsets::lagBehind);
            return false;
        }

        private boolean givesUp(long now) {
            if (wallClock.getAsLong() - progressTime < MAX_STALL.toMillis()) {
                return false;
            }
            warnings.accept("deadlines fire although earlier inputs may still wait, since the partition has shown no"
                    + " progress for " + MAX_STALL.toMinutes() + " minutes");
            notedTime = now;
            return true;
        }
    }
}
