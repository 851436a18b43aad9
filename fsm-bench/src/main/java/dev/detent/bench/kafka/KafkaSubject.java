package dev.detent.bench.kafka;

import dev.detent.bench.harness.Named;
import java.util.List;
import org.apache.kafka.streams.StreamsBuilder;

/** A way to keep orders in a changelogged RocksDB store. All read the same records and write the same outcomes. */
interface KafkaSubject extends Named {
    String INPUTS = "inputs";
    String OUTCOMES = "outcomes";

    /** An order goes round these. */
    List<String> EVENTS = List.of("pay", "ship", "reopen");

    /** The input that makes this revision of an order. */
    static String input(long revision) {
        return revision == 0
                ? "{\"type\":\"start\"}"
                : "{\"type\":\"event\",\"event\":\"" + EVENTS.get((int) ((revision - 1) % EVENTS.size())) + "\"}";
    }

    void addTo(StreamsBuilder topology);
}
