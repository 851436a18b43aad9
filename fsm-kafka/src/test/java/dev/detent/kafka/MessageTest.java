package dev.detent.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.internal.pending.Emission;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.serialization.Serde;
import org.junit.jupiter.api.Test;

class MessageTest {
    @Test
    void itsFieldsKeepTheirTypesInATopic() {
        Map<String, Object> payload = Map.of(
                "at",
                Instant.EPOCH,
                "text",
                "PT1S",
                "lines",
                List.of(Map.of("n", 1L), Map.of("price", BigDecimal.TEN, "wait", Duration.ZERO)));
        Serde<Message> serde = Message.serde();

        byte[] written =
                serde.serializer().serialize("t", Message.of(new Emission("paid", payload, Map.of()), 1, 0, "{}"));

        assertThat(serde.deserializer().deserialize("t", written).payload()).isEqualTo(payload);
    }
}
