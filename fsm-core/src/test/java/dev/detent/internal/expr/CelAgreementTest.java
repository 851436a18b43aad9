package dev.detent.internal.expr;

import static dev.detent.internal.expr.Expressions.field;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * Random expressions have the value that CEL gives them. CEL lets the right side of {@code &&} and {@code ||} make up
 * for a failure on the left, and Detent does not; so CEL also gets each expression with those written as {@code ?:}.
 */
class CelAgreementTest {
    private static final long[] INTS = {0, 1, -1, 2, 3, 7, -12, 100, Long.MAX_VALUE, Long.MIN_VALUE + 1};
    private static final String[] STRINGS = {"", "a", "b", "ab", "B", "é", "😀", "q\"\\"};

    private final Expressions expressions = new Expressions(
            List.of(field("i", Type.INT), field("j", Type.INT), field("p", Type.BOOL), field("s", Type.STRING)));
    private final CelRuntime runtime = CelRuntimeFactory.plannerRuntimeBuilder().build();
    private final CelCompiler compiler = CelCompilerFactory.standardCelCompilerBuilder()
            .addVar("i", SimpleType.INT)
            .addVar("j", SimpleType.INT)
            .addVar("p", SimpleType.BOOL)
            .addVar("s", SimpleType.STRING)
            .build();

    /** Writes one expression for a seed. Sums and conditions come without brackets, so precedence is compared too. */
    private record Writer(Random random, boolean leftToRight) {
        String of(Type type, int depth) {
            if (depth <= 0 || random.nextInt(6) == 0) {
                return switch (type.kind()) {
                    case INT -> pick("i", "j", Long.toString(INTS[random.nextInt(INTS.length)]));
                    case BOOL -> pick("p", "p", "true", "false");
                    default -> pick("s", StringLiterals.write(pick(STRINGS)));
                };
            }
            int below = depth - 1;
            if (random.nextInt(7) == 0) {
                return "(" + of(Type.BOOL, below) + " ? " + of(type, below) + " : " + of(type, below) + ")";
            }
            return switch (type.kind()) {
                case INT ->
                    switch (random.nextInt(6)) {
                        case 0 -> "size(" + of(Type.STRING, below) + ")";
                        case 1 -> "-(" + of(type, below) + ")";
                        case 2 -> "(" + of(type, below) + ")";
                        default -> of(type, below) + pick(" + ", " - ", " * ", " / ", " % ") + of(type, below);
                    };
                case BOOL -> condition(below);
                default -> of(type, below) + " + " + of(type, below);
            };
        }

        private String condition(int depth) {
            Type side = random.nextBoolean() ? Type.INT : Type.STRING;
            return switch (random.nextInt(6)) {
                case 0 -> "!(" + of(Type.BOOL, depth) + ")";
                case 1 -> of(side, depth) + " in [" + of(side, depth) + ", " + of(side, depth) + "]";
                case 2 ->
                    (leftToRight ? "((%s ? %s : false) ? true : %s)" : "(%s && %s || %s)")
                            .formatted(of(Type.BOOL, depth), of(Type.BOOL, depth), of(Type.BOOL, depth));
                case 3 -> "(" + of(Type.BOOL, depth) + pick(") == (", ") != (") + of(Type.BOOL, depth) + ")";
                default -> of(side, depth) + pick(" == ", " != ", " < ", " <= ", " > ", " >= ") + of(side, depth);
            };
        }

        private String pick(String... choices) {
            return choices[random.nextInt(choices.length)];
        }
    }

    @Test
    void randomExpressionsAgree() throws Exception {
        Set<Object> results = new HashSet<>();
        for (int seed = 0; seed < 1_000; seed++) {
            Random random = new Random(seed);
            Type type = List.of(Type.BOOL, Type.BOOL, Type.INT, Type.STRING).get(seed % 4);
            String text = new Writer(new Random(seed), false).of(type, 3);
            Expr ours = expressions.compile(text, type);
            CelRuntime.Program same = linked(text);
            CelRuntime.Program strict = linked(new Writer(new Random(seed), true).of(type, 3));
            for (int round = 0; round < 5; round++) {
                Map<String, Object> values = Map.of(
                        "i", INTS[random.nextInt(INTS.length)],
                        "j", INTS[random.nextInt(INTS.length)],
                        "p", random.nextBoolean(),
                        "s", STRINGS[random.nextInt(STRINGS.length)]);
                Object result = expressions.run(ours, values);
                assertThat(result)
                        .as("%s with %s", text, values)
                        .isEqualTo(run(result.equals("fails") ? strict : same, values));
                results.add(result);
            }
        }
        assertThat(results).contains(true, false, "fails").hasSizeGreaterThan(100);
    }

    private CelRuntime.Program linked(String text) throws Exception {
        return runtime.createProgram(compiler.compile(text).getAst());
    }

    private static Object run(CelRuntime.Program linked, Map<String, Object> values) {
        try {
            return linked.eval(values);
        } catch (CelEvaluationException e) {
            return "fails";
        }
    }
}
