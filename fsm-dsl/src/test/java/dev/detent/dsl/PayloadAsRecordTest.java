package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** An action can read as a record whatever the event's fields have accepted. */
class PayloadAsRecordTest {
    record Extension(Instant until, Duration grace, double fee, String note) {}

    @Test
    void everyFormThatAFieldTakesIsConverted() {
        List<Extension> seen = new ArrayList<>();
        var instance = Workflows.parse("""
                events:
                  extend: {until: timestamp, grace: duration, fee: decimal, note: string}
                states: A
                transitions: {from: A, on: extend, do: note}
                """)
                .action("note", call -> seen.add(call.payload(Extension.class)))
                .compile()
                .start();
        OffsetDateTime until = OffsetDateTime.parse("2026-03-01T10:00+01:00");

        instance.fire(
                "extend", Map.of("until", "2026-03-01 10:00:00 +01:00", "grace", "1h30m", "fee", "1.50", "note", "a"));
        instance.fire("extend", Map.of("until", until, "grace", "PT90M", "fee", 1.5, "note", Optional.of("a")));
        instance.fire(
                "extend",
                Map.of(
                        "until",
                        until.atZoneSameInstant(ZoneId.of("Asia/Tokyo")),
                        "grace",
                        Duration.ofMinutes(90),
                        "fee",
                        1.5,
                        "note",
                        "a"));

        assertThat(seen).hasSize(3).containsOnly(new Extension(until.toInstant(), Duration.ofMinutes(90), 1.5, "a"));
    }
}
