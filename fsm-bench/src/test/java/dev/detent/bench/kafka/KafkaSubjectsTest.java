package dev.detent.bench.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.LongStream;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.TopologyTestDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaSubjectsTest {
    @TempDir
    Path folder;

    @Test
    void bothSubjectsGiveEventsTheSameOutcomes() {
        assertThat(outcomesOf(new ByHand())).hasSize(7).isEqualTo(outcomesOf(new DetentStreams()));
    }

    private List<String> outcomesOf(KafkaSubject subject) {
        StreamsBuilder topology = new StreamsBuilder();
        subject.addTo(topology);
        Properties config = new Properties();
        config.put("state.dir", folder.toString());
        config.put("processing.guarantee", "exactly_once_v2");
        try (TopologyTestDriver kafka = new TopologyTestDriver(topology.build(), config)) {
            var inputs = kafka.createInputTopic(KafkaSubject.INPUTS, new StringSerializer(), new StringSerializer());
            LongStream.range(0, 8).forEach(revision -> inputs.pipeInput("order", KafkaSubject.input(revision)));
            return kafka.createOutputTopic(KafkaSubject.OUTCOMES, new StringDeserializer(), new StringDeserializer())
                    .readValuesToList()
                    .subList(1, 8);
        }
    }
}
