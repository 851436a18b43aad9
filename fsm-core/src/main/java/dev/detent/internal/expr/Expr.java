package dev.detent.internal.expr;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression that has been type-checked. It has no source locations, so equal trees are equal values. */
public sealed interface Expr {
    Type type();

    /** Returns the literals, fields and Java guards of the expression, in written order. */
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

    /** Returns whether the expression's arithmetic can overflow or divide by zero. */
    default boolean mayFail() {
        if (this instanceof Apply apply) {
            for (Expr operand : apply.operands()) {
                if (operand.mayFail()) {
                    return true;
                }
            }
            return apply.operator().mayFail();
        }
        return false;
    }

    /** Where a field's value comes from. */
    enum Origin {
        DATA,
        EVENT,
        CONTEXT
    }

    /**
     * The operation that an {@link Apply} performs. Both operands of a binary operator have the same type, except for
     * {@link #IN}.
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
        /** Converts an int to a decimal. */
        PROMOTE,
        SIZE,
        LIST;

        /** Returns whether this operator can overflow or divide by zero. */
        boolean mayFail() {
            return switch (this) {
                case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, NEGATE -> true;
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
