package dev.detent.bench.kafka;

import dev.detent.dsl.Workflows;
import dev.detent.kafka.Input;
import dev.detent.kafka.StepOutcome;
import dev.detent.kafka.WorkflowStreams;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;

/** The workflow, with every default. */
final class DetentStreams implements KafkaSubject {
    private static final String ORDER = """
            workflow: order
            states: [Created, Paid, Shipped]
            transitions:
              - {from: Created, on: pay, to: Paid}
              - {from: Paid, on: ship, to: Shipped}
              - {from: Shipped, on: reopen, to: Created}
            """;

    @Override
    public String name() {
        return "detent";
    }

    @Override
    public void addTo(StreamsBuilder topology) {
        WorkflowStreams.of(
                        Workflows.parse(ORDER).compile(),
                        topology.stream(INPUTS, Consumed.with(Serdes.String(), Input.serde())))
                .outcomes()
                .to(OUTCOMES, Produced.with(Serdes.String(), StepOutcome.serde()));
    }
}
