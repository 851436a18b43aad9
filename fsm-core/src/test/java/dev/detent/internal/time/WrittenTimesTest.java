package dev.detent.internal.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WrittenTimesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-01T09:30:00Z",
                "2026-03-01T09:30Z",
                "2026-03-01t09:30:00z",
                "2026-03-01 09:30:00Z",
                "2026-03-01 09:30:00 Z",
                "2026-3-1 9:30:00.000Z",
                "2026-03-01T10:30:00+01:00",
                "2026-03-01 10:30:00 +01:00",
                "2026-03-01T10:30:00+0100",
                "2026-03-01T10:30+01",
                "2026-03-01 04:30:00 -5",
                "2026-03-01T15:00:00+05:30",
                "2026-03-01T09:30:00-00:00"
            })
    void theseAreOneTimestamp(String text) {
        assertThat(Timestamps.parse(text)).contains(Instant.parse("2026-03-01T09:30:00Z"));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            2026-03-01T09:30:00,      offset
            2026-03-01 09:30,         offset
            2026-03-01,               time of day
            2026-02-30T09:30:00Z,
            01/03/2026,
            2026-03-01T25:00:00Z,
            2026-03-01T09:30+01+02,
            0000-12-31T23:00:00Z,
            9999-12-31T23:00:00-05:00,
            """)
    void theseAreNoTimestamps(String text, String missing) {
        assertThat(Timestamps.parse(text)).isEmpty();
        assertThat(Timestamps.missingPart(text)).isEqualTo(Optional.ofNullable(missing));
    }

    @ParameterizedTest
    @CsvSource({
        "2w, 2w",
        "P2W, 2w",
        "1mo, 1mo",
        "P1M, 1mo",
        "PT1M, 1m",
        "1y, 12mo",
        "P1Y2M3DT4H, 14mo3d4h",
        "48h, 48h",
        "1.5d, 1d12h",
        "1mo 2d, 1mo2d"
    })
    void aDelayKeepsItsUnits(String text, String shortForm) {
        assertThat(Durations.parseDelay(text).orElseThrow()).hasToString(shortForm);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "P", "1.5mo", "1201mo", "5215w", "9999999999999y", "1d1mo", "1ns", "-1d", "PT-1H"})
    void theseAreNoDelays(String text) {
        assertThat(Durations.parseDelay(text)).isEmpty();
    }

    @Test
    void aDurationIsReadBackFromBothOfItsForms() {
        Random random = new Random(1);
        for (int trial = 0; trial < 500; trial++) {
            Duration length = Duration.ofNanos(random.nextLong() >> random.nextInt(64));
            assertThat(Durations.parseValue(length.toString())).contains(length);
            assertThat(Durations.parseValue(Durations.format(length))).contains(length);
        }
    }
}
