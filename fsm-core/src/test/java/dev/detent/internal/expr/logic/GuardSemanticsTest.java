package dev.detent.internal.expr.logic;

import static dev.detent.internal.expr.Expressions.field;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Expressions;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Type;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GuardSemanticsTest {
    private static final List<Field> FIELDS = List.of(
            Field.of("n", Type.INT).withBounds(0L, 3L),
            Field.of("d", Type.DECIMAL).withBounds(BigDecimal.ZERO, null),
            new Field(
                    "tier",
                    Type.STRING,
                    List.of("gold", "basic"),
                    null,
                    null,
                    null,
                    null,
                    false,
                    List.of(),
                    false,
                    List.of()),
            field("s", Type.STRING),
            field("p", Type.BOOL));

    /** A value in every stretch that the constants of {@link #guard} tell apart. */
    private static final Map<String, List<Object>> SAMPLES = Map.of(
            "n", List.of(0, 1, 2, 3),
            "d", List.of(0, 0.5, 1, 1.2, 1.5, 2),
            "tier", List.of("gold", "basic"),
            "s", List.of("", "A", "a", "aa", "b", "c"),
            "p", List.of(true, false));

    private final Expressions expressions = new Expressions(FIELDS);
    private final GuardSemantics meanings = new GuardSemantics();

    private GuardSemantics.Denotation meaning(String text) {
        return meanings.of(expressions.compile(text, Type.BOOL));
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String guard(Random random, int depth) {
        if (depth > 0 && random.nextInt(4) > 0) {
            return pick(random, "(%s && %s)", "(%s || %s)", "!(%s && %s)", "((%s) == (%s))", "(%s ? %s : p)")
                    .formatted(guard(random, depth - 1), guard(random, depth - 1));
        }
        String[] sides = switch (random.nextInt(4)) {
            case 0 -> new String[] {"n", pick(random, "-1", "0", "1", "1.5", "2.0", "3", "1 + 3")};
            case 1 -> new String[] {"d", pick(random, "-1", "0", "1", "1.00", "1.5")};
            case 2 -> new String[] {"tier", pick(random, "'gold'", "'basic'")};
            default -> new String[] {"s", pick(random, "''", "'a'", "'b'")};
        };
        int first = random.nextInt(2);
        return random.nextInt(6) == 0
                ? sides[0] + " in [" + sides[1] + "]"
                : sides[first] + pick(random, " == ", " != ", " < ", " <= ", " > ", " >= ") + sides[1 - first];
    }

    private static List<Map<String, Object>> allCases() {
        List<Map<String, Object>> cases = List.of(Map.of());
        for (String name : SAMPLES.keySet()) {
            cases = cases.stream()
                    .flatMap(known -> SAMPLES.get(name).stream().map(value -> {
                        Map<String, Object> more = new HashMap<>(known);
                        more.put(name, value);
                        return more;
                    }))
                    .toList();
        }
        return cases;
    }

    @Test
    void meaningsAndCoversAreExactlyWhatTryingEveryCaseGives() {
        List<Map<String, Object>> cases = allCases();
        Map<BitSet, GuardSemantics.Denotation> byTruth = new HashMap<>();
        Map<GuardSemantics.Denotation, BitSet> byMeaning = new HashMap<>();
        Random random = new Random(1);
        int shadowed = 0;
        for (int list = 0; list < 150; list++) {
            CoveredCases cover = meanings.newCoveredCases();
            BitSet covered = new BitSet();
            for (int position = 0; position < 4; position++) {
                String text = guard(random, 2);
                Expr expr = expressions.compile(text, Type.BOOL);
                BitSet truth = new BitSet();
                IntStream.range(0, cases.size())
                        .filter(i -> expressions.run(expr, cases.get(i)).equals(true))
                        .forEach(truth::set);
                GuardSemantics.Denotation meaning = meanings.of(expr);
                boolean hasACase = truth.stream().anyMatch(i -> !covered.get(i));

                assertThat(meaning).as(text).isEqualTo(byTruth.computeIfAbsent(truth, key -> meaning));
                assertThat(truth).as(text).isEqualTo(byMeaning.computeIfAbsent(meaning, key -> truth));
                assertThat(meaning.isImpossible()).as(text).isEqualTo(truth.isEmpty());
                assertThat(cover.add(meaning)).as(text).isEqualTo(hasACase);
                covered.or(truth);
                shadowed += hasACase ? 0 : 1;
            }
        }
        assertThat(shadowed).isBetween(50, 550);
        assertThat(byTruth.size()).isBetween(100, 550);
    }

    @Test
    void anythingElseIsAnAtom() {
        assertThat(meaning("g() && h()")).isEqualTo(meaning("!(!g() || !h())"));
        assertThat(meaning("s < tier")).isEqualTo(meaning("!(tier <= s)"));
        assertThat(meaning("size(s) == n && n != size(s)").isImpossible()).isTrue();
        assertThat(meaning("n + 1 > 9").isImpossible()).isFalse();
    }

    @Test
    void guardsThatFailInDifferentCasesDiffer() {
        assertThat(meaning("g() && p")).isNotEqualTo(meaning("p && g()"));
        assertThat(meaning("n != 0 && 6 / n > 2"))
                .isEqualTo(meaning("n > 0 && 2 < 6 / n"))
                .isNotEqualTo(meaning("6 / n > 2 && n != 0"));
    }

    /** With every a before every b in the order, the union of these guards has 2^n nodes. */
    @Test
    void manyGuardsInTheWorstOrderAreNotExponential() {
        int pairs = 200;
        meaning(IntStream.range(0, pairs).mapToObj(i -> "a" + i + "()").collect(joining(" && ")));
        CoveredCases cover = meanings.newCoveredCases();

        assertThat(IntStream.range(0, pairs)).allMatch(i -> cover.add(meaning("a" + i + "() && b" + i + "()")));
        assertThat(cover.add(meaning("p && a3() && b3()"))).isFalse();
        assertThat(meaning(IntStream.range(0, pairs)
                                .mapToObj(i -> "a" + i + "() && b" + i + "()")
                                .collect(joining(" || ")))
                        .isImpossible())
                .isFalse();
    }

    @Test
    void aThousandRangesOfOneFieldStayExact() {
        CoveredCases cover = meanings.newCoveredCases();

        assertThat(IntStream.range(0, 1_000)).allMatch(i -> cover.add(meaning("d >= " + i + " && d < " + (i + 1))));
        assertThat(cover.add(meaning("d < 1000"))).isFalse();
        assertThat(cover.add(meaning("d <= 1000"))).isTrue();
    }
}
