package dev.detent.internal.expr;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Expr.Apply;
import dev.detent.internal.expr.Expr.Literal;
import dev.detent.internal.expr.Expr.Operator;
import dev.detent.internal.expr.Expr.Read;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;

/**
 * Compiles an expression to a tree of closures. Each closure returns the Java type of its value, so evaluation needs no
 * lookups and no boxing. Operands are evaluated from left to right, and {@code &&}, {@code ||} and {@code ?:} skip the
 * operands that they do not need.
 */
public final class Evaluator {
    /** A compiled condition. */
    public interface Test {
        boolean evaluate(Environment environment) throws Exception;
    }

    interface IntValue {
        long evaluate(Environment environment) throws Exception;
    }

    interface Value {
        Object evaluate(Environment environment) throws Exception;
    }

    private final Function<String, Test> javaGuards;
    private final Map<String, Getter> context;

    private final Map<Expr, Integer> repeated;

    /**
     * Creates an evaluator that calls the given Java guards and context getters.
     *
     * @param context the getter of each context field, by name
     * @param repeated a number for each query whose answer is cached until {@link Environment#forgetAnswers()}
     */
    public Evaluator(Function<String, Test> javaGuards, Map<String, Getter> context, Map<Expr, Integer> repeated) {
        this.repeated = repeated;
        this.javaGuards = javaGuards;
        this.context = context;
    }

    /** Returns the value of an expression that reads no field and calls no Java guard. */
    public static Object constant(Expr expr) {
        try {
            return new Evaluator(name -> environment -> false, Map.of(), Map.of())
                    .value(expr)
                    .evaluate(new Environment());
        } catch (Exception e) {
            throw e instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }

    /**
     * Compiles an expression whose value is wanted as text. The function evaluates a copy of its environment, so it
     * uses no cached answer of an earlier evaluation and leaves none behind.
     */
    public Function<Environment, String> text(Expr expr) {
        Value value = value(expr);
        return environment -> {
            try {
                return value.evaluate(environment.copyOfValues()).toString();
            } catch (Exception failure) {
                throw Getter.unchecked(failure);
            }
        };
    }

    public Test test(Expr expr) {
        if (expr instanceof Expr.JavaGuard call) {
            Test ask = javaGuards.apply(call.name());
            if (!repeated.containsKey(call)) {
                return ask;
            }
            IntValue answer = cachedIfRepeated(call, environment -> ask.evaluate(environment) ? 1 : 0);
            return environment -> answer.evaluate(environment) != 0;
        }
        if (!(expr instanceof Apply apply)) {
            IntValue flag = leaf(expr);
            return environment -> flag.evaluate(environment) != 0;
        }
        return switch (apply.operator()) {
            case NOT -> {
                Test operand = test(apply.operand(0));
                yield environment -> !operand.evaluate(environment);
            }
            case AND, OR -> chain(apply.operands(), apply.operator() == Operator.AND);
            case CHOOSE -> {
                Test condition = test(apply.operand(0));
                Test then = test(apply.operand(1));
                Test otherwise = test(apply.operand(2));
                yield environment -> (condition.evaluate(environment) ? then : otherwise).evaluate(environment);
            }
            default -> new Comparisons(this).of(apply);
        };
    }

    /**
     * Compiles a chain of {@code &&} if {@code all} is true, or else a chain of {@code ||}. The operands are split in
     * halves, so that a long chain makes a shallow tree.
     */
    private Test chain(List<Expr> operands, boolean all) {
        if (operands.size() == 1) {
            return test(operands.get(0));
        }
        Test left = chain(operands.subList(0, operands.size() / 2), all);
        Test right = chain(operands.subList(operands.size() / 2, operands.size()), all);
        return all
                ? environment -> left.evaluate(environment) && right.evaluate(environment)
                : environment -> left.evaluate(environment) || right.evaluate(environment);
    }

    /** Compiles an int expression, or a bool expression whose value is returned as 0 or 1. */
    IntValue number(Expr expr) {
        if (expr instanceof Literal || expr instanceof Read) {
            return leaf(expr);
        }
        if (expr.type() == Type.BOOL) {
            Test test = test(expr);
            return environment -> test.evaluate(environment) ? 1 : 0;
        }
        Apply apply = (Apply) expr;
        if (apply.operator() == Operator.SIZE) {
            Value sized = value(apply.operand(0));
            return apply.operand(0).type() == Type.LIST
                    ? environment -> ((List<?>) sized.evaluate(environment)).size()
                    : environment -> codePoints((String) sized.evaluate(environment));
        }
        IntValue first = number(apply.operand(0));
        if (apply.operator() == Operator.NEGATE) {
            return environment -> Math.negateExact(first.evaluate(environment));
        }
        IntValue second = number(apply.operand(1));
        if (apply.operator() == Operator.CHOOSE) {
            IntValue third = number(apply.operand(2));
            return environment -> (first.evaluate(environment) != 0 ? second : third).evaluate(environment);
        }
        LongBinaryOperator operation = Arithmetic.onInts(apply.operator());
        return environment -> operation.applyAsLong(first.evaluate(environment), second.evaluate(environment));
    }

    private static int codePoints(String text) {
        return text.codePointCount(0, text.length());
    }

    private IntValue leaf(Expr expr) {
        if (!(expr instanceof Read read)) {
            long constant = Slots.toNumber(((Literal) expr).value());
            return environment -> constant;
        }
        int index = read.index();
        Field field = read.field();
        return switch (read.origin()) {
            case DATA -> environment -> environment.dataSlots.numbers[index];
            case EVENT -> environment -> environment.readEvent().numbers[index];
            case CONTEXT -> {
                Getter getter = requireNonNull(context.get(field.name()));
                yield cachedIfRepeated(
                        read, environment -> getter.number(field, requireNonNull(environment.contextObject)));
            }
        };
    }

    private IntValue cachedIfRepeated(Expr query, IntValue ask) {
        Integer number = repeated.get(query);
        return number == null ? ask : environment -> environment.answers().number(number, ask, environment);
    }

    /** Compiles an expression of any type. Ints and bools are boxed. */
    Value value(Expr expr) {
        if (expr instanceof Literal literal) {
            Object constant = literal.value();
            return environment -> constant;
        }
        if (expr.type().isPrimitive()) {
            IntValue number = number(expr);
            return expr.type() == Type.INT ? number::evaluate : environment -> number.evaluate(environment) != 0;
        }
        if (expr instanceof Apply apply) {
            return operation(apply);
        }
        Read read = (Read) expr;
        int index = read.index();
        Field field = read.field();
        return switch (read.origin()) {
            case DATA -> environment -> environment.dataSlots.objects[index];
            case EVENT -> environment -> environment.readEvent().objects[index];
            case CONTEXT -> {
                Getter getter = requireNonNull(context.get(field.name()));
                Value ask = environment -> getter.object(field, requireNonNull(environment.contextObject));
                Integer query = repeated.get(read);
                yield query == null ? ask : environment -> environment.answers().object(query, ask, environment);
            }
        };
    }

    private Value operation(Apply apply) {
        if (apply.operator() == Operator.PROMOTE) {
            IntValue number = number(apply.operand(0));
            return environment -> BigDecimal.valueOf(number.evaluate(environment));
        }
        Value[] operands = values(apply.operands());
        return switch (apply.operator()) {
            case LIST ->
                environment -> {
                    Object[] items = new Object[operands.length];
                    for (int i = 0; i < items.length; i++) {
                        items[i] = operands[i].evaluate(environment);
                    }
                    return List.of(items);
                };
            case NEGATE -> environment -> ((BigDecimal) operands[0].evaluate(environment)).negate();
            case CHOOSE ->
                environment -> operands[(Boolean) operands[0].evaluate(environment) ? 1 : 2].evaluate(environment);
            default -> {
                BinaryOperator<Object> operation = Arithmetic.onObjects(apply.operator(), apply.type());
                yield environment ->
                        operation.apply(operands[0].evaluate(environment), operands[1].evaluate(environment));
            }
        };
    }

    Value[] values(List<Expr> expressions) {
        Value[] values = new Value[expressions.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(expressions.get(i));
        }
        return values;
    }
}
