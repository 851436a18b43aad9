package dev.detent.kafka;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.dsl.Workflows;
import dev.detent.testing.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.CloseOptions.GroupMembershipOperation;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.errors.TaskCorruptedException;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualFixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyProcessorContext;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;
import org.apache.kafka.streams.processor.internals.DefaultKafkaClientSupplier;
import org.junit.jupiter.api.Test;

/** Deadlines against inputs that really wait in a topic. The workflow's clock is manual, and starts at the present. */
class RealBrokerDeadlineTest extends RealBrokerTestBase {
    private static final String YAML = """
            workflow: order
            states: {Open: , Paid: , Expired: }
            transitions:
              - {from: Open, on: pay, to: Paid}
              - {from: Open, on: work, do: work}
              - {from: Open, after: 10m, to: Expired}
              - {from: Expired, on: work, do: work}
            """;
    private static final Input WORK = Input.event("work");

    private final ManualClock clock = new ManualClock();
    private final Instant start = Instant.now().minus(ofHours(3)).truncatedTo(ChronoUnit.MILLIS);
    private volatile Runnable work = () -> {};

    private KafkaStreams run() {
        return application.start(
                Workflows.parse(YAML)
                        .clock(clock)
                        .action("work", call -> work.run())
                        .compile(),
                builder -> builder);
    }

    private void startInstances(int partitions, int instances) throws Exception {
        clock.advance(Duration.between(clock.instant(), start));
        createApplication(partitions);
        run();
        IntStream.range(0, instances).forEach(instance -> application.sendAt(start, instance, Input.start()));
        application.awaitOutcomes(instances);
    }

    private static void takeMillis(long millis) {
        new CompletableFuture<>()
                .completeOnTimeout(null, millis, TimeUnit.MILLISECONDS)
                .join();
    }

    /** Waits for this many outcomes, and returns those that left the state {@code Open}. */
    private List<String> ends(int outcomes) {
        return application.awaitOutcomes(outcomes).stream()
                .filter(record -> record.value().from().equals(Optional.of("Open"))
                        && !record.value().state().equals("Open"))
                .map(record -> record.key() + " " + record.value().state())
                .toList();
    }

    @Test
    void afterAnOutageTheEventsInTheTopicComeBeforeLaterDeadlines() throws Exception {
        startInstances(3, 6);
        application.stop();
        // Partition 0 has a backlog, 1 has only two events, and 2 has none.
        application.sendAt(start.plus(ofHours(3).plusMinutes(30)), 3, Input.advance());
        IntStream.range(0, 3_000).forEach(n -> application.sendAt(start.plusSeconds(1), 0, WORK));
        application.sendAt(start.plus(ofMinutes(9)), 0, Input.event("pay"));
        application.sendAt(start.plus(ofMinutes(11)), 4, Input.event("pay"));
        application.sendAt(start.plus(ofMinutes(9)), 1, Input.event("pay"));
        application.flush();
        clock.advance(ofHours(1));
        work = () -> takeMillis(1);

        run();

        assertThat(ends(6 + 3_000 + 7))
                .containsExactlyInAnyOrder(
                        "i0 Paid", "i1 Paid", "i2 Expired", "i3 Expired", "i4 Expired", "i5 Expired");
    }

    @Test
    void aDeadlineWaitsForAnEventWhileTheThreadIsBusyWithAnotherPartition() throws Exception {
        startInstances(2, 2);
        AtomicInteger steps = new AtomicInteger();
        CompletableFuture<Void> allSent = new CompletableFuture<>();
        work = () -> {
            if (steps.incrementAndGet() == 3) {
                allSent.join();
                application.sendAt(start.plus(ofMinutes(9)), 1, Input.event("pay"));
                application.flush();
                clock.advance(ofHours(1));
            }
            takeMillis(100);
        };

        IntStream.range(0, 40).forEach(n -> application.sendAt(start, 0, WORK));
        allSent.complete(null);

        assertThat(ends(2 + 40 + 2)).containsExactlyInAnyOrder("i0 Expired", "i1 Paid");
        assertThat(application.awaitOutcomes(44))
                .filteredOn(record -> record.key().equals("i0"))
                .last()
                .matches(record -> record.value().state().equals("Expired")
                        && record.value().event().isEmpty());
    }

    @Test
    void aSteadyBacklogWithOldTimestampsDoesNotStopATimer() throws Exception {
        startInstances(1, 2);
        // Each step produces the next input, so the topic is never empty.
        work = () -> {
            application.sendAt(start.minus(ofDays(1)), 0, WORK);
            takeMillis(5);
        };
        IntStream.range(0, 100).forEach(n -> application.sendAt(start.minus(ofDays(1)), 0, WORK));
        application.awaitOutcomes(50);

        clock.advance(ofMinutes(10));

        await().pollInSameThread()
                .atMost(ofMinutes(1))
                .untilAsserted(() -> assertThat(ends(0)).containsExactly("i0 Expired", "i1 Expired"));
    }

    @Test
    void anIdlePartitionFiresPromptlyEvenIfItsTopicEndsInAnAbortedTransaction() throws Exception {
        startInstances(1, 1);
        application.stop();
        application.sendAndAbort(0, Input.event("pay"));
        clock.advance(ofMinutes(10));
        run();
        assertThat(ends(2)).containsExactly("i0 Expired");
        application.sendAt(clock.instant(), 1, Input.start());
        application.awaitOutcomes(3);

        clock.advance(ofMinutes(10));

        await().pollInSameThread()
                .atMost(ofSeconds(10))
                .untilAsserted(() -> assertThat(ends(0)).contains("i1 Expired"));
    }

    @Test
    void aTaskThatHasBeenAStandbyFiresPromptlyIfItsTopicEndsInAnAbortedTransaction() throws Exception {
        clock.advance(Duration.between(clock.instant(), start));
        createApplication(2);
        application.config.remove("group.instance.id");
        application.config.putAll(Map.of("num.standby.replicas", 1, "heartbeat.interval.ms", 100));
        List.of(0, 1).forEach(instance -> application.sendAt(start, instance, Input.start()));
        KafkaStreams first = run();
        application.awaitOutcomes(2);
        application.config.put("state.dir", folder.resolve("second").toString());
        KafkaStreams second = run();
        await().atMost(ofMinutes(1)).until(() -> hasOneActiveTaskAndOneStandby(first));
        List.of(0, 1).forEach(instance -> application.sendAndAbort(instance, Input.event("pay")));
        second.close(CloseOptions.groupMembershipOperation(GroupMembershipOperation.LEAVE_GROUP));

        clock.advance(ofMinutes(10));

        assertThat(ends(4)).containsExactlyInAnyOrder("i0 Expired", "i1 Expired");
    }

    private static boolean hasOneActiveTaskAndOneStandby(KafkaStreams node) {
        return node.metadataForLocalThreads().stream()
                .anyMatch(thread -> thread.activeTasks().size() == 1
                        && thread.standbyTasks().size() == 1);
    }

    @Test
    void aRevivedTaskFiresPromptlyIfItsTopicEndsInAnAbortedTransaction() throws Exception {
        clock.advance(Duration.between(clock.instant(), start));
        createApplication(1);
        AtomicBoolean corrupts = new AtomicBoolean();
        application.upstream = inputs -> inputs.processValues(() -> new CorruptingProcessor(corrupts));
        application.clients = new DefaultKafkaClientSupplier() {
            @Override
            public Consumer<byte[], byte[]> getConsumer(Map<String, Object> config) {
                return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer()) {
                    /** A rebalance could replace the revived task with a new one. */
                    @Override
                    public void enforceRebalance(String reason) {}
                };
            }
        };
        application.sendAt(start, 0, Input.start());
        run();
        application.awaitOutcomes(1);
        corrupts.set(true);
        await().atMost(ofMinutes(1)).untilFalse(corrupts);
        application.sendAndAbort(0, Input.event("pay"));

        clock.advance(ofMinutes(10));

        assertThat(ends(2)).containsExactly("i0 Expired");
    }

    /** Passes the inputs on, and corrupts its task once each time that the flag is set. */
    private static final class CorruptingProcessor extends ContextualFixedKeyProcessor<String, Input, Input> {
        private final AtomicBoolean corrupts;

        CorruptingProcessor(AtomicBoolean corrupts) {
            this.corrupts = corrupts;
        }

        @Override
        public void init(FixedKeyProcessorContext<String, Input> context) {
            super.init(context);
            context.schedule(Duration.ofMillis(10), PunctuationType.WALL_CLOCK_TIME, time -> {
                if (corrupts.getAndSet(false)) {
                    throw new TaskCorruptedException(Set.of(context.taskId()));
                }
            });
        }

        @Override
        public void process(FixedKeyRecord<String, Input> record) {
            context().forward(record);
        }
    }
}
