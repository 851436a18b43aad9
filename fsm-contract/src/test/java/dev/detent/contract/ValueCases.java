package dev.detent.contract;

import static java.util.Collections.singletonMap;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Awkward values, and what a field must make of each. */
final class ValueCases {
    static final String FIELDS = """
            blood: {type: ["O+", "A+"], default: "O+"}, currency: {type: ["€", CHF], default: CHF}, \
            percent: {type: ["15", "20"], default: "20"}, score: {type: ["1", "0"], default: "0"}, \
            tier: {type: [gold, very fast, basic], default: basic}, twin: {type: [a b, ab, c], default: c}, \
            release: {type: [v1.5, v2], default: v2}, text: {type: string, default: ""}, \
            count: {type: int, default: 0}, amount: {type: decimal, default: 0}, \
            flag: {type: bool, default: false}, tags: {type: list, default: []}""";

    static final String COPY_FIELDS = Stream.of(
                    "blood currency percent score tier twin release text count amount flag tags".split(" "))
            .map(name -> name + ": event." + name)
            .collect(joining(", "));

    /** @param read the fields that differ from their defaults; null if the value does not fit */
    record Case(Object given, Map<String, Object> read) {
        boolean fits() {
            return read != null;
        }
    }

    enum Tier {
        GOLD,
        VERY_FAST,
        Basic
    }

    enum LookAlike {
        A,
        A_B,
        V15,
        V1_5,
        _1,
        __
    }

    record Typed(Tier tier, int count, double amount, String undeclared) {}

    record Text(String tier) {}

    record Wrapped(Optional<String> text) {}

    record Stamped(Instant text) {}

    record Letter(char text) {}

    record Absent(Double count) {}

    record Loose(Comparable<?> text) {}

    private ValueCases() {}

    static List<Case> all() {
        return Stream.of(forStartingData(), names(), texts(), numbers(), wholes())
                .flatMap(List::stream)
                .toList();
    }

    /** Each of these costs a new instance, and for a store a new database, so there is one of each kind. */
    static List<Case> forStartingData() {
        return List.of(
                fits("tier", Tier.GOLD, "gold"),
                fits("tier", Tier.Basic, "basic"),
                fits("count", (short) 5, 5L),
                fits("text", null, ""),
                misfit("tier", "GOLD"),
                misfit("blood", "A-"),
                misfit("blood", LookAlike.A),
                misfit("count", new BigDecimal("5")));
    }

    private static List<Case> names() {
        return List.of(
                fits("blood", "A+", "A+"),
                fits("tier", Tier.VERY_FAST, "very fast"),
                fits("score", LookAlike._1, "1"),
                fits("release", LookAlike.V1_5, "v1.5"),
                fits("currency", "CHF", "CHF"),
                misfit("blood", "a+"),
                misfit("blood", "A"),
                misfit("currency", "$"),
                misfit("currency", ""),
                misfit("currency", "chf"),
                misfit("currency", LookAlike.__),
                misfit("percent", "1.5"),
                misfit("percent", 15),
                misfit("score", "-1"),
                misfit("tier", "Gold"),
                misfit("tier", " gold"),
                misfit("tier", "VERY_FAST"),
                misfit("twin", LookAlike.A_B),
                misfit("release", LookAlike.V15));
    }

    private static List<Case> texts() {
        return List.of(
                fits("text", Tier.GOLD, "GOLD"),
                fits("text", new StringBuilder("built"), "built"),
                fits("tags", Set.of(Tier.GOLD), List.of("GOLD")),
                fits("flag", true, true),
                fits("text", Optional.of("hi"), "hi"),
                fits("text", Optional.empty(), ""),
                fits("text", new UUID(1, 2), "00000000-0000-0001-0000-000000000002"),
                fits("text", Duration.ofHours(1), "PT1H"),
                fits("text", Instant.EPOCH.atZone(ZoneId.of("Europe/Zurich")), "1970-01-01T01:00+01:00"),
                fits("tags", List.of(Optional.of("a")), List.of("a")),
                misfit("text", Optional.of(5)),
                misfit("text", Period.ofDays(1)),
                misfit("text", 'c'),
                misfit("text", Double.NaN),
                misfit("text", 5),
                misfit("text", Map.of("a", "b")),
                misfit("tags", List.of(Optional.empty())),
                misfit("tags", Arrays.asList("a", null)),
                misfit("tags", new String[] {"a"}),
                misfit("tags", "a"),
                misfit("flag", "true"));
    }

    private static List<Case> numbers() {
        return List.of(
                fits("count", (byte) -1, -1L),
                fits("count", Long.MAX_VALUE, Long.MAX_VALUE),
                fits("count", BigInteger.TEN, 10L),
                fits("amount", 0.1f, new BigDecimal("0.1")),
                fits("amount", 1e10, new BigDecimal("10000000000")),
                fits("amount", 7, new BigDecimal("7")),
                fits("amount", new BigDecimal("12.50"), new BigDecimal("12.50")),
                fits("amount", new BigDecimal("12"), new BigDecimal("12")),
                fits("amount", new AtomicLong(3), new BigDecimal("3")),
                fits("amount", "1.5", new BigDecimal("1.5")),
                misfit("count", BigInteger.ONE.shiftLeft(63)),
                misfit("count", 5.0),
                misfit("count", new BigDecimal("1e3")),
                misfit("count", new AtomicLong(3)),
                misfit("count", "5"),
                misfit("amount", Double.POSITIVE_INFINITY),
                misfit("amount", new BigDecimal("1e20000")),
                misfit("amount", "1e20000"),
                misfit("amount", "1,5"));
    }

    private static List<Case> wholes() {
        return List.of(
                new Case(null, Map.of()),
                new Case(
                        new Typed(Tier.GOLD, 2, 0.5, "USD"),
                        Map.of("tier", "gold", "count", 2L, "amount", new BigDecimal("0.5"))),
                new Case(new Absent(null), Map.of()),
                new Case(new Loose("hi"), Map.of("text", "hi")),
                new Case(Map.of("text", "hi", "undeclared", List.of(Map.of(1, 2))), Map.of("text", "hi")),
                new Case(Map.of("text", "hi", "undeclared", Period.ZERO), Map.of("text", "hi")),
                new Case(Map.of(new StringBuilder("text"), "hi"), Map.of()),
                new Case(new Text("GOLD"), null),
                new Case(new Wrapped(Optional.of("hi")), Map.of("text", "hi")),
                new Case(new Stamped(Instant.EPOCH), Map.of("text", "1970-01-01T00:00:00Z")),
                new Case(new Letter('c'), null),
                new Case(Optional.of(Map.of("text", "hi")), null),
                new Case(List.of("hi"), null),
                new Case("hi", null));
    }

    private static Case fits(String field, Object given, Object read) {
        return new Case(singletonMap(field, given), Map.of(field, read));
    }

    private static Case misfit(String field, Object given) {
        return new Case(singletonMap(field, given), null);
    }
}
