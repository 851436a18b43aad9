/** The runtime for Kafka Streams. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"}) // Kafka has no module descriptors.
module dev.detent.kafka {
    requires transitive dev.detent.core;
    requires transitive kafka.clients;
    requires transitive kafka.streams;
    requires org.slf4j;
    requires static com.fasterxml.jackson.annotation;

    exports dev.detent.kafka;
}
