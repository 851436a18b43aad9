package dev.detent.bench.kafka;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;

/** A processor with a switch. It stores only a state and a revision, as in {@code Paid 1}, and checks nothing. */
final class ByHand implements KafkaSubject {
    private static final String STORE = "orders";
    private static final JsonFactory JSON = new JsonFactory();

    @Override
    public String name() {
        return "by-hand";
    }

    @Override
    public void addTo(StreamsBuilder topology) {
        topology
                .addStateStore(Stores.keyValueStoreBuilder(
                        Stores.persistentKeyValueStore(STORE), Serdes.String(), Serdes.String()))
                .stream(INPUTS, Consumed.with(Serdes.String(), Serdes.ByteArray()))
                .process(Orders::new, STORE)
                .to(OUTCOMES, Produced.with(Serdes.String(), Serdes.String()));
    }

    @SuppressWarnings("NullAway.Init") // Kafka Streams calls init first.
    private static final class Orders extends ContextualProcessor<String, byte[], String, String> {
        private KeyValueStore<String, String> orders;

        @Override
        public void init(ProcessorContext<String, String> context) {
            super.init(context);
            orders = context.getStateStore(STORE);
        }

        @Override
        public void process(Record<String, byte[]> input) {
            String event = eventOf(input.value());
            String stored = orders.get(input.key());
            if (stored == null) {
                orders.put(input.key(), "Created 0");
                context().forward(input.withValue("{\"outcome\":\"started\",\"revision\":0}"));
                return;
            }
            String from = stored.substring(0, stored.indexOf(' '));
            long revision = Long.parseLong(stored.substring(from.length() + 1)) + 1;
            String to = switch (from) {
                case "Created" -> event.equals("pay") ? "Paid" : "";
                case "Paid" -> event.equals("ship") ? "Shipped" : "";
                default -> event.equals("reopen") ? "Created" : "";
            };
            if (to.isEmpty()) {
                context().forward(input.withValue("{\"outcome\":\"refused\"}"));
                return;
            }
            orders.put(input.key(), to + " " + revision);
            String outcome = "{\"outcome\":\"applied\",\"revision\":" + revision + ",\"state\":\"" + to
                    + "\",\"states\":[\"" + to + "\"],\"event\":\"" + event + "\",\"trigger\":\"" + event
                    + "\",\"from\":\"" + from + "\"}";
            context().forward(input.withValue(outcome));
        }

        private static String eventOf(byte[] input) {
            try (JsonParser json = JSON.createParser(input)) {
                json.nextToken();
                for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                    String value = json.nextTextValue();
                    if (key.equals("event")) {
                        return value;
                    }
                }
                return "";
            } catch (IOException malformed) {
                throw new UncheckedIOException(malformed);
            }
        }
    }
}
