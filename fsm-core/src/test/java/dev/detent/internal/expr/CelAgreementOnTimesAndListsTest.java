package dev.detent.internal.expr;

import static dev.detent.internal.expr.Expressions.field;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * Random expressions over timestamps, durations, lists and records have the value that CEL gives them. CEL has no list
 * difference, {@code sum}, {@code min} or {@code max}, so it gets those written with its own operators.
 */
class CelAgreementOnTimesAndListsTest {
    private static final String[] TIMES = {
        "2026-03-29T01:00:00Z", "2024-02-29T23:59:59+01:00", "0001-01-01T00:00:00Z", "9999-12-31T23:00:00Z"
    };
    // CEL's Java library cannot add a negative duration that has a fraction of a second, so fractions are kept apart.
    private static final String[] LENGTHS = {"0s", "1h30m", "-90m", "1.5h", "87600h"};
    private static final String[] FRACTIONS = {"300ms", "0.3s", "7ns", "2us"};

    private static final Type INTS = Type.listOf(Type.INT);
    private static final Type LINE =
            Type.recordOf(List.of(Field.of("q", Type.INT), Field.computed("o", Type.INT, true, false)));

    private final Expressions expressions = new Expressions(List.of(
            field("t", Type.TIMESTAMP), field("d", Type.DURATION), field("l", INTS), field("r", Type.listOf(LINE))));

    private final CelRuntime runtime = CelRuntimeFactory.plannerRuntimeBuilder().build();
    private final CelCompiler compiler = CelCompilerFactory.standardCelCompilerBuilder()
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addVar("t", SimpleType.TIMESTAMP)
            .addVar("d", SimpleType.DURATION)
            .addVar("l", ListType.create(SimpleType.INT))
            .addVar("r", ListType.create(MapType.create(SimpleType.STRING, SimpleType.INT)))
            .build();

    /** Writes one expression for a seed, in Detent's language or in CEL. */
    private record Writer(Random random, boolean inCel) {
        String time(int depth) {
            return switch (random.nextInt(depth <= 0 ? 2 : 6)) {
                case 0 -> "t";
                case 1 -> "timestamp(\"" + pick(TIMES) + "\")";
                case 2 -> "(" + length(depth - 1) + " + " + time(depth - 1) + ")";
                case 3 -> "(" + time(depth - 1) + " + duration(\"" + pick(FRACTIONS) + "\"))";
                default -> "(" + time(depth - 1) + pick(" + ", " - ") + length(depth - 1) + ")";
            };
        }

        String length(int depth) {
            return switch (random.nextInt(depth <= 0 ? 2 : 4)) {
                case 0 -> "d";
                case 1 -> "duration(\"" + pick(LENGTHS) + "\")";
                case 2 -> "(t - timestamp(\"" + TIMES[random.nextInt(2)] + "\"))";
                default -> "(" + length(depth - 1) + pick(" + ", " - ") + length(depth - 1) + ")";
            };
        }

        String list(int depth) {
            return switch (random.nextInt(depth <= 0 ? 2 : 8)) {
                case 0 -> "l";
                case 1 -> "[" + number(0) + ", " + number(depth - 1) + "]";
                case 2 -> "(" + list(depth - 1) + " + " + list(depth - 1) + ")";
                case 3 ->
                    either(
                            "(%s - %s)",
                            "[[%s, %s]].map(p, p[0].filter(y, !(y in p[1])))[0]", list(depth - 1), list(depth - 1));
                case 4 -> list(depth - 1) + ".map(x, x * " + number(0) + ")";
                case 5 -> list(depth - 1) + ".filter(x, " + aboutItem() + ")";
                case 6 -> "r.filter(x, has(x.o)).map(x, x.o + x.q)";
                default -> "r.map(x, x." + pick("q", "q", "o") + ")";
            };
        }

        String number(int depth) {
            return switch (random.nextInt(depth <= 0 ? 1 : 6)) {
                case 0 -> Integer.toString(random.nextInt(4));
                case 1 -> list(depth - 1) + "[" + number(depth - 1) + "]";
                case 2 -> "size(" + list(depth - 1) + ")";
                case 3 -> either("sum([%s, %s])", "(%s + %s)", number(depth - 1), number(depth - 1));
                case 4 -> either("min(%s)", "[%s].map(p, p.filter(y, p.all(z, y <= z))[0])[0]", list(depth - 1));
                default -> either("max(%s)", "[%s].map(p, p.filter(y, p.all(z, y >= z))[0])[0]", list(depth - 1));
            };
        }

        String condition(int depth) {
            String comparison = pick(" == ", " != ", " < ", " <= ", " > ", " >= ");
            return switch (random.nextInt(6)) {
                case 0 -> time(depth) + comparison + time(depth);
                case 1 -> length(depth) + comparison + length(depth);
                case 2 -> list(depth) + pick(".all", ".exists") + "(x, " + aboutItem() + ")";
                case 3 -> number(depth) + " in " + list(depth);
                case 4 -> list(depth) + " == " + list(depth);
                default -> "{\"q\": " + number(0) + "} in r";
            };
        }

        /** Returns a condition that cannot fail, because CEL lets a later item make up for a failure. */
        private String aboutItem() {
            return pick("x > 1", "x % 2 == 0", "l.exists(y, y > x)", "l.all(x, x < 3)", "x in l");
        }

        private String either(String ours, String theirs, Object... operands) {
            return (inCel ? theirs : ours).formatted(operands);
        }

        private String pick(String... choices) {
            return choices[random.nextInt(choices.length)];
        }

        String of(Type type) {
            return type.equals(Type.BOOL) ? condition(2) : type.equals(Type.INT) ? number(3) : list(3);
        }
    }

    @Test
    void randomExpressionsAgree() throws Exception {
        Set<Object> results = new HashSet<>();
        for (int seed = 0; seed < 800; seed++) {
            Random random = new Random(31L * seed);
            long shape = random.nextLong();
            Type type = List.of(Type.BOOL, Type.BOOL, Type.INT, INTS).get(seed % 4);
            String text = new Writer(new Random(shape), false).of(type);
            Expr ours = expressions.compile(text, type);
            CelRuntime.Program theirs =
                    runtime.createProgram(compiler.compile(new Writer(new Random(shape), true).of(type))
                            .getAst());
            for (int round = 0; round < 4; round++) {
                Map<String, Object> values = values(random);
                Object result = expressions.run(ours, values);
                assertThat(result).as("%s with %s", text, values).isEqualTo(run(theirs, values));
                results.add(result);
            }
        }
        assertThat(results).contains(true, false, "fails").hasSizeGreaterThan(100);
    }

    private static Map<String, Object> values(Random random) {
        return Map.of(
                "t", OffsetDateTime.parse(TIMES[random.nextInt(2)]).toInstant(),
                "d", Duration.ofMinutes(90L * (random.nextInt(3) - 1)),
                "l", random.longs(random.nextInt(5), 0, 4).boxed().toList(),
                "r",
                        random.longs(random.nextInt(4), 0, 4)
                                .mapToObj(q -> q < 2 ? Map.of("q", q) : Map.of("q", q, "o", 1L))
                                .toList());
    }

    private static Object run(CelRuntime.Program program, Map<String, Object> values) {
        try {
            return program.eval(values);
        } catch (CelEvaluationException e) {
            return "fails";
        }
    }
}
