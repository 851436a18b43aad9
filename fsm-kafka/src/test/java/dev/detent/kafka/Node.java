package dev.detent.kafka;

import dev.detent.dsl.Workflows;
import dev.detent.testing.ManualClock;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;

/**
 * An application process. Its clock stands still until a line on its standard input says {@code later}, and it ends
 * when that input does, so it cannot outlive the test.
 */
final class Node {
    static final String YAML = """
            workflow: tally
            data: {sum: {type: int, default: 0}, node: {type: string, default: ""}}
            context: {name: string}
            events: {add: {n: int}}
            states: {Open: {entry: {set: {node: context.name}, emit: armed}}, Expired: {final: true}}
            transitions:
              - {from: Open, on: add, if: event.n == sum + 1, set: {sum: event.n}}
              - {from: Open, after: 1h, emit: expired, to: Expired}
            """;

    /** The doomed node hangs once it has sent an outcome of this revision, and so can never commit that. */
    static final int FATAL_REVISION = 15;

    static final String HANGING = "hanging at ";

    record Self(String name) {}

    private Node() {}

    /** Takes the broker's address, a folder and a name. */
    public static void main(String[] args) {
        Path folder = Path.of(args[1]);
        String name = args[2];
        ManualClock clock = new ManualClock();
        var workflow = Workflows.parse(YAML, Self.class).clock(clock).compile();
        StreamsBuilder topology = new StreamsBuilder();
        var tallies = WorkflowStreams.builder(
                        workflow, topology.stream("inputs", Consumed.with(Serdes.String(), Input.serde())))
                .contexts(id -> new Self(name))
                .build();
        tallies.outcomes().to("outcomes", Produced.with(Serdes.String(), StepOutcome.serde()));
        tallies.outcomes()
                .filter((id, outcome) -> name.equals("doomed") && outcome.revision() == FATAL_REVISION)
                .foreach((id, outcome) -> hang(id));
        tallies.messages().to("messages", Produced.with(Serdes.String(), Message.serde()));
        tallies.deadLetters().to("letters", Produced.with(Serdes.String(), DeadLetter.serde()));

        Properties config = new Properties();
        config.put("bootstrap.servers", args[0]);
        config.put("application.id", "tally");
        config.put("processing.guarantee", "exactly_once_v2");
        config.put("state.dir", folder.resolve("state").toString());
        config.put("session.timeout.ms", "10000");
        config.put("heartbeat.interval.ms", "500");
        KafkaStreams streams = new KafkaStreams(topology.build(), config);
        streams.setStateListener((now, before) -> System.out.println(now + " with "
                + streams.metadataForLocalThreads().stream()
                        .mapToInt(thread -> thread.activeTasks().size())
                        .sum()));
        streams.start();
        new BufferedReader(new InputStreamReader(System.in))
                .lines()
                .forEach(line -> clock.advance(Duration.ofHours(1)));
        Runtime.getRuntime().halt(0);
    }

    private static void hang(String id) {
        System.out.println(HANGING + id);
        new CompletableFuture<>().join();
    }
}
