package dev.detent.internal.expr;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A checked expression. It has no places, and equal trees are equal values. */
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

    /** Whether its arithmetic can overflow, or meet a zero divisor. */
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

    /** What an {@link Apply} does. Both sides of a binary operator have one type. */
    enum Operator {
        NOT,
        AND,
        OR,
        CHOOSE,
        EQUAL,
        LESS,
        GREATER,
        /** The first operand is an item of the second, a list. */
        IN,
        /** The first operand equals one of the others. */
        ONE_OF,
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        REMAINDER,
        NEGATE,
        /** From an int to a decimal. */
        PROMOTE,
        SIZE,
        LIST;

        /** Whether it can overflow, or meet a zero divisor. */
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

        /** Not of the whole field, which may have thousands of allowed values. */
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

    /** Whether the state with this number is active. The compiler settles it, so it is never evaluated. */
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
