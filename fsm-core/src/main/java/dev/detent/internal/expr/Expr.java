package dev.detent.internal.expr;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An expression that has been type-checked. It has no source locations, so equal trees are equal values. */
public sealed interface Expr {
    Type type();

    /** Returns the parts of the expression that have no operands, in written order. */
    default List<Expr> leaves() {
        List<Expr> leaves = new ArrayList<>();
        collectLeaves(this, leaves);
        return leaves;
    }

    private static void collectLeaves(Expr expr, List<Expr> leaves) {
        if (expr instanceof Apply apply) {
            for (Expr operand : apply.operands()) {
                collectLeaves(operand, leaves);
            }
        } else {
            leaves.add(expr);
        }
    }

    /** Returns whether evaluating the expression can fail, apart from any Java that it calls. */
    default boolean mayFail() {
        if (!(this instanceof Apply apply)) {
            return mayBeAbsent();
        }
        if (apply.operator() == Operator.HAS && apply.operands().size() == 1) {
            return false;
        }
        for (Expr operand : apply.operands()) {
            if (operand.mayFail()) {
                return true;
            }
        }
        return apply.operator().mayFail() || mayBeAbsent();
    }

    /** Returns whether the expression reads an optional field or component, and so fails if that has no value. */
    default boolean mayBeAbsent() {
        if (this instanceof Apply apply && apply.operator() == Operator.SELECT) {
            return apply.operand(0).type().optional().contains((String) ((Literal) apply.operand(1)).value());
        }
        return this instanceof Read read && read.field().optional();
    }

    /** Returns whether the expression's value can be {@link Field#NO_VALUE}. Only an assignment takes such a value. */
    default boolean mayGiveNoValue() {
        if (this instanceof Apply apply && apply.operator() == Operator.CHOOSE) {
            return apply.operand(1).mayGiveNoValue() || apply.operand(2).mayGiveNoValue();
        }
        return this instanceof Literal literal && Field.NO_VALUE.equals(literal.value());
    }

    /** Returns the fields that the expression reads, in written order. */
    default List<Read> reads() {
        return leaves().stream()
                .filter(Read.class::isInstance)
                .map(Read.class::cast)
                .toList();
    }

    default boolean readsNow() {
        return leaves().contains(new Now());
    }

    default boolean readsSensitiveField() {
        return reads().stream().anyMatch(read -> read.field().sensitive());
    }

    /** Returns the expression with each leaf replaced. Nothing is evaluated. */
    default Expr withLeaves(UnaryOperator<Expr> replacement) {
        if (!(this instanceof Apply apply)) {
            return replacement.apply(this);
        }
        List<Expr> operands = new ArrayList<>();
        apply.operands().forEach(operand -> operands.add(operand.withLeaves(replacement)));
        return new Apply(apply.type(), apply.operator(), operands);
    }

    /** Where a field's value comes from. */
    enum Origin {
        DATA,
        EVENT,
        CONTEXT
    }

    /**
     * The operation that an {@link Apply} performs. Where an operator takes two numbers, lists or records, they have
     * the same type.
     */
    enum Operator {
        NOT,
        AND,
        OR,
        CHOOSE,
        EQUAL,
        LESS,
        GREATER,
        /** Tests whether the first operand is an item of the second, which is a list. */
        IN,
        /** Tests whether the first operand equals one of the other operands. */
        ONE_OF,
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        REMAINDER,
        NEGATE,
        /** Widens a value to the type of the operation, in which some ints are decimals. */
        PROMOTE,
        SIZE,
        LIST,
        /** Builds a record. The operands are the name and then the value of each component. */
        RECORD,
        /** Reads the component of the first operand that the second operand names. */
        SELECT,
        INDEX,
        /** Tests whether the only operand, a field, has a value; or whether a record has the named component. */
        HAS,
        ROUND,
        SUM,
        MIN,
        MAX,
        /** Adds a number of months to a timestamp. */
        ADD_MONTHS,
        ALL,
        EXISTS,
        FILTER,
        MAP,
        /** Sorts by a key, and keeps the order of the items whose keys are equal. */
        SORT_BY;

        /** Returns whether this operator evaluates its second operand for each item of its first. See {@link Item}. */
        public boolean isMacro() {
            return this == ALL || this == EXISTS || this == FILTER || this == MAP || this == SORT_BY;
        }

        /** Returns whether this operator can overflow, divide by zero, or find no item. */
        boolean mayFail() {
            return switch (this) {
                case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, NEGATE, INDEX, ROUND, SUM, MIN, MAX, ADD_MONTHS ->
                    true;
                default -> false;
            };
        }
    }

    record Literal(Type type, Object value) implements Expr {}

    record Read(Origin origin, int index, Field field) implements Expr {
        @Override
        public Type type() {
            return field.type();
        }

        /** Hashes only the field's name. Hashing the whole field is slow when it has thousands of allowed values. */
        @Override
        public int hashCode() {
            return field.name().hashCode();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Read read
                    && origin == read.origin
                    && index == read.index
                    && field.equals(read.field);
        }
    }

    /** The time of the step. */
    record Now() implements Expr {
        @Override
        public Type type() {
            return Type.TIMESTAMP;
        }
    }

    /**
     * The variable of a macro, which stands for each item of a list in turn.
     *
     * @param level how many macros are around the one that the variable belongs to
     */
    record Item(int level, Type type) implements Expr {}

    record JavaGuard(String name) implements Expr {
        @Override
        public Type type() {
            return Type.BOOL;
        }
    }

    /**
     * A test of whether the state with this number is active. The compiler replaces the test with a constant, so it is
     * never evaluated.
     */
    record Active(int state) implements Expr {
        @Override
        public Type type() {
            return Type.BOOL;
        }
    }

    record Apply(Type type, Operator operator, List<Expr> operands) implements Expr {
        public Expr operand(int index) {
            return operands.get(index);
        }
    }
}
