package dev.detent.kafka;

import java.time.Duration;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.streams.StreamsConfig;

/** What a processor needs to know of the configuration of its Kafka Streams application. */
record ApplicationConfig(Map<String, Object> values) {
    /** The transaction time-out that Kafka Streams gives its producers, in place of a producer's own default. */
    private static final long DEFAULT_TRANSACTION_MILLIS = 10_000;

    boolean isExactlyOnce() {
        return StreamsConfig.EXACTLY_ONCE_V2.equals(values.get(StreamsConfig.PROCESSING_GUARANTEE_CONFIG));
    }

    Duration transactionTimeout() {
        return Duration.ofMillis(
                producerSetting(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, DEFAULT_TRANSACTION_MILLIS));
    }

    /** Returns the lowest of the limits that the producer and the changelog topics set on a record. */
    RecordLimit recordLimit() {
        Map<String, Object> defaults = ProducerConfig.configDef().defaultValues();
        long lowest = LongStream.of(
                        producerSetting(
                                ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
                                number(defaults, ProducerConfig.MAX_REQUEST_SIZE_CONFIG, 0)),
                        producerSetting(
                                ProducerConfig.BUFFER_MEMORY_CONFIG,
                                number(defaults, ProducerConfig.BUFFER_MEMORY_CONFIG, 0)),
                        number(values, StreamsConfig.topicPrefix(TopicConfig.MAX_MESSAGE_BYTES_CONFIG), Long.MAX_VALUE))
                .reduce(Integer.MAX_VALUE, Math::min);
        return RecordLimit.under((int) lowest);
    }

    /** Returns a producer's setting. It may be given with or without its prefix, and the prefixed one wins. */
    private long producerSetting(String name, long ifAbsent) {
        return number(values, StreamsConfig.producerPrefix(name), number(values, name, ifAbsent));
    }

    private static long number(Map<String, Object> settings, String name, long ifAbsent) {
        Object value = settings.get(name);
        return value == null ? ifAbsent : Long.parseLong(value.toString().trim());
    }
}
