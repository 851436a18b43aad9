package dev.detent.internal.expr;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Expr.Apply;
import dev.detent.internal.expr.Expr.Literal;
import dev.detent.internal.expr.Expr.Operator;
import dev.detent.internal.expr.Expr.Read;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.UnaryOperator;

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

    /** A compiled expression of any type. */
    public interface Value {
        Object evaluate(Environment environment) throws Exception;
    }

    private final Function<String, Test> javaGuards;
    private final Map<String, Getter> context;

    private final Map<Expr, Integer> repeated;

    /** The number of macros around the expressions that this evaluator compiles. */
    private final int macroLevel;

    /** Whether one of those macros takes its items from a sensitive field. */
    private final boolean hasSensitiveItems;

    /**
     * Creates an evaluator that calls the given Java guards and context getters.
     *
     * @param context the getter of each context field, by name
     * @param repeated a number for each query whose answer is cached until {@link Environment#forgetAnswers()}
     */
    public Evaluator(Function<String, Test> javaGuards, Map<String, Getter> context, Map<Expr, Integer> repeated) {
        this(javaGuards, context, repeated, 0, false);
    }

    private Evaluator(
            Function<String, Test> javaGuards,
            Map<String, Getter> context,
            Map<Expr, Integer> repeated,
            int macroLevel,
            boolean hasSensitiveItems) {
        this.macroLevel = macroLevel;
        this.hasSensitiveItems = hasSensitiveItems;
        this.repeated = repeated;
        this.javaGuards = javaGuards;
        this.context = context;
    }

    /** Returns the value of an expression that reads no field and calls no Java guard. */
    public static Object constant(Expr expr) {
        return ofData(expr).apply(new Environment());
    }

    /** Compiles an expression that reads neither the context nor a Java guard. */
    public static Function<Environment, Object> ofData(Expr expr) {
        Value value = new Evaluator(name -> environment -> false, Map.of(), Map.of()).value(expr);
        return environment -> {
            try {
                return value.evaluate(environment);
            } catch (Exception failure) {
                throw Getter.unchecked(failure);
            }
        };
    }

    int macroLevel() {
        return macroLevel;
    }

    /** Returns the evaluator for the expression that a macro evaluates for each item of the list. */
    Evaluator withinMacro(Expr list) {
        return new Evaluator(
                javaGuards, context, repeated, macroLevel + 1, hasSensitiveItems || list.readsSensitiveField());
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
        if (expr instanceof Expr.Active active) {
            return environment -> environment.isActive(active.state());
        }
        if (!(expr instanceof Apply apply)) {
            IntValue flag = number(expr);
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
            case EQUAL, LESS, GREATER, IN, ONE_OF -> new Comparisons(this).of(apply);
            default -> {
                Value flag = operation(apply);
                yield environment -> (Boolean) flag.evaluate(environment);
            }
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
        if (isBoxed(expr)) {
            Value boxed = value(expr);
            return environment -> Slots.toNumber(boxed.evaluate(environment));
        }
        if (expr instanceof Literal || expr instanceof Read) {
            return leaf(expr);
        }

        if (expr.type().is(Type.Kind.BOOL)) {
            Test test = test(expr);
            return environment -> test.evaluate(environment) ? 1 : 0;
        }
        Apply apply = (Apply) expr;
        if (apply.operator() == Operator.SIZE) {
            Value sized = value(apply.operand(0));
            return apply.operand(0).type().is(Type.Kind.LIST)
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

    /** Returns whether the expression is computed as an object even if it is an int or a bool. */
    private static boolean isBoxed(Expr expr) {
        if (expr instanceof Apply apply) {
            return switch (apply.operator()) {
                case SELECT, INDEX, SUM, MIN, MAX -> true;
                default -> apply.mayGiveNoValue();
            };
        }
        return expr instanceof Expr.Item || expr.mayBeAbsent();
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
            case EVENT -> environment -> environment.readEvent(index).numbers[index];
            case CONTEXT -> {
                Getter getter = requireNonNull(context.get(field.name()));
                yield cachedIfRepeated(
                        read, environment -> getter.number(field, requireNonNull(environment.contextObject)));
            }
        };
    }

    private IntValue cachedIfRepeated(Expr query, IntValue ask) {
        Integer number = repeated.get(query);
        return number == null ? ask : environment -> environment.temporary().number(number, ask, environment);
    }

    /** Compiles an expression of any type. Ints and bools are boxed. */
    public Value value(Expr expr) {
        if (expr instanceof Literal literal) {
            Object constant = literal.value();
            return environment -> constant;
        }
        if (expr.type().isPrimitive() && !isBoxed(expr)) {
            IntValue number = number(expr);
            return expr.type().is(Type.Kind.INT) ? number::evaluate : environment -> number.evaluate(environment) != 0;
        }
        if (expr instanceof Apply apply) {
            return operation(apply);
        }
        if (expr instanceof Expr.Item item) {
            int level = item.level();
            return environment -> environment.temporary().item(level);
        }
        if (!(expr instanceof Read read)) {
            return environment -> Instant.ofEpochMilli(environment.stepTime());
        }
        Value stored = storedValue(read);
        String name = FieldScope.written(read.origin(), read.field().name());
        return read.field().optional()
                ? environment -> EvaluationException.requirePresent(stored.evaluate(environment), name)
                : stored;
    }

    /** Compiles the read of a field that is kept as an object. The value may be {@link Field#NO_VALUE}. */
    private Value storedValue(Read read) {
        int index = read.index();
        Field field = read.field();
        return switch (read.origin()) {
            case DATA -> environment -> environment.dataSlots.objects[index];
            case EVENT -> environment -> environment.readEvent(index).objects[index];
            case CONTEXT -> {
                Getter getter = requireNonNull(context.get(field.name()));
                Value ask = environment -> getter.object(field, requireNonNull(environment.contextObject));
                Integer query = repeated.get(read);
                yield query == null
                        ? ask
                        : environment -> environment.temporary().object(query, ask, environment);
            }
        };
    }

    private Value operation(Apply apply) {
        if (apply.operator().isMacro()) {
            return Macros.compile(apply, this);
        }
        if (apply.operator() == Operator.HAS && apply.operands().size() == 1) {
            Value stored = storedValue((Read) apply.operand(0));
            return environment -> !Field.NO_VALUE.equals(stored.evaluate(environment));
        }
        if (apply.operator() == Operator.PROMOTE && apply.type().is(Type.Kind.DECIMAL)) {
            IntValue number = number(apply.operand(0));
            return environment -> BigDecimal.valueOf(number.evaluate(environment));
        }
        Value[] operands = values(apply.operands());
        return switch (apply.operator()) {
            case LIST -> environment -> List.of(evaluateAll(operands, environment));
            case RECORD -> environment -> ListOperations.record(evaluateAll(operands, environment));
            case CHOOSE ->
                environment -> operands[(Boolean) operands[0].evaluate(environment) ? 1 : 2].evaluate(environment);
            case PROMOTE, NEGATE, SUM, MIN, MAX -> {
                UnaryOperator<Object> operation = Arithmetic.onObject(apply);
                yield environment -> operation.apply(operands[0].evaluate(environment));
            }
            default -> {
                BinaryOperator<Object> operation = Arithmetic.onObjects(apply, hasSensitiveItems);
                yield environment ->
                        operation.apply(operands[0].evaluate(environment), operands[1].evaluate(environment));
            }
        };
    }

    private static Object[] evaluateAll(Value[] operands, Environment environment) throws Exception {
        Object[] values = new Object[operands.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = operands[i].evaluate(environment);
        }
        return values;
    }

    Value[] values(List<Expr> expressions) {
        Value[] values = new Value[expressions.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(expressions.get(i));
        }
        return values;
    }
}
