package dev.detent.internal.streams;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class InputWatermarkTest {
    private static final TopicPartition INPUTS = new TopicPartition("inputs", 0);

    private final List<String> warnings = new ArrayList<>();
    private final FakePartition partition = new FakePartition();
    private long now = 1_000;
    private final InputWatermark watermark = new InputWatermark(partition, partition, () -> now, warnings::add);

    private static final class FakePartition implements InputOffsets, InputWatermark.InputQueue {
        long end;
        long committed;
        long head;
        long tail;
        boolean isDown;
        int requests;

        @Override
        public CompletableFuture<Map<TopicPartition, Long>> ends() {
            requests++;
            return isDown ? failedFuture(new IOException("down")) : completedFuture(Map.of(INPUTS, end));
        }

        @Override
        public CompletableFuture<Long> lagBehind(Map<TopicPartition, Long> ends) {
            return completedFuture(Math.max(0, ends.get(INPUTS) - committed));
        }

        @Override
        public long head() {
            return head;
        }

        @Override
        public long tail() {
            return tail;
        }
    }

    private long pollAfter(long millis) {
        now += millis;
        watermark.advance(now, true);
        return watermark.time();
    }

    @Test
    void asksTheBrokerNothingWhileNoDeadlineHasCome() {
        watermark.advance(now, false);

        assertThat(partition.requests).isZero();
    }

    @Test
    void waitsForTheInputsThatWereInTheTopicOrPutAsideButNotForLaterOnes() {
        partition.end = 50;
        assertThat(pollAfter(0)).isEqualTo(Long.MIN_VALUE);

        partition.end = 900;
        partition.committed = 50;
        partition.tail = 4;
        pollAfter(100);
        assertThat(pollAfter(100)).isEqualTo(Long.MIN_VALUE);

        partition.head = 4;
        partition.tail = 30;
        assertThat(pollAfter(100)).isEqualTo(1_000);
    }

    @Test
    void waitsForABacklogOfAnyLengthThatShrinks() {
        partition.end = 1_000;

        for (; partition.committed < 1_000; partition.committed++) {
            assertThat(pollAfter(60_000)).isEqualTo(Long.MIN_VALUE);
        }

        assertThat(warnings).isEmpty();
    }

    @Test
    void resumesOnceTheBrokerAnswersAgain() {
        partition.isDown = true;
        pollAfter(0);
        assertThat(pollAfter(100)).isEqualTo(Long.MIN_VALUE);

        partition.isDown = false;
        pollAfter(100);

        assertThat(pollAfter(100)).isEqualTo(now);
        assertThat(warnings).singleElement().asString().contains("cannot be read", "down");
    }

    @Test
    void givesUpWithAWarningAfterALongTimeWithoutProgress() {
        partition.isDown = true;
        pollAfter(0);

        assertThat(pollAfter(InputWatermark.MAX_STALL.toMillis() - 1)).isEqualTo(Long.MIN_VALUE);
        assertThat(pollAfter(1)).isEqualTo(now);
        assertThat(warnings).anyMatch(warning -> warning.contains("no progress for 5 minutes"));
    }
}
