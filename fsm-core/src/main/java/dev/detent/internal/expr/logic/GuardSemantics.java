package dev.detent.internal.expr.logic;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Expr.Apply;
import dev.detent.internal.expr.Expr.Literal;
import dev.detent.internal.expr.Expr.Operator;
import dev.detent.internal.expr.Expr.Read;
import dev.detent.internal.expr.JavaQueries;
import dev.detent.internal.expr.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares guards by their meaning. Boolean combinations of comparisons between a field and constants are modelled
 * exactly. Any other condition is an opaque atom, which may be either true or false. If modelling a guard takes too
 * much work, the whole guard becomes an atom.
 *
 * <p>The answers are therefore conservative: guards may be reported as different, possible or needed when they are not,
 * but never the reverse.
 */
public final class GuardSemantics {
    /** The meaning of an absent guard, which is always true. */
    public static final Denotation ALWAYS = new Denotation(DecisionDiagrams.TRUE, DecisionDiagrams.FALSE);

    /** The meaning of {@code false}. */
    public static final Denotation NEVER = new Denotation(DecisionDiagrams.FALSE, DecisionDiagrams.FALSE);

    private static final Set<Operator> MODELLED = EnumSet.range(Operator.NOT, Operator.ONE_OF);

    private static final int WORK_FOR_A_TERM = 400;
    private static final DecisionDiagrams.Cut YES = new DecisionDiagrams.Cut(BigDecimal.ONE, false);

    /**
     * The meaning of a guard, as two decision diagrams. Guards with equal meanings behave alike.
     *
     * @param whenTrue the cases in which the guard is true
     * @param whenFails the cases in which evaluating the guard fails, in arithmetic, in a Java guard or in a context
     *     accessor. These cases depend on the order in which the guard evaluates its operands
     */
    public record Denotation(int whenTrue, int whenFails) {
        public boolean isImpossible() {
            return whenTrue == DecisionDiagrams.FALSE;
        }
    }

    /** The key of the atom that is true when evaluating the term fails. */
    private record Failure(Expr term) {}

    private final DecisionDiagrams diagrams = new DecisionDiagrams();
    private final ThresholdDiagrams thresholds = new ThresholdDiagrams(diagrams);
    private final Map<Expr, Denotation> known = new HashMap<>();

    /**
     * The number of each variable. Variables are numbered in the order in which they are first seen, which keeps the
     * variables of one guard together and so keeps the diagrams small.
     */
    private final Map<Object, Integer> variables = new HashMap<>();

    public Denotation of(Expr guard) {
        return known.computeIfAbsent(guard, expr -> {
            Denotation meaning = translate(expr);
            return new Denotation(
                    meaning.whenTrue() == DecisionDiagrams.UNKNOWN ? atom(expr) : meaning.whenTrue(),
                    meaning.whenFails() == DecisionDiagrams.UNKNOWN ? atom(new Failure(expr)) : meaning.whenFails());
        });
    }

    /** Returns an empty {@link CoveredCases} for a list of guards that are tried in order. */
    public CoveredCases newCoveredCases() {
        return new CoveredCases(diagrams);
    }

    public CaseSets cases() {
        return new CaseSets(diagrams);
    }

    private Denotation translate(Expr expr) {
        diagrams.addBudget(WORK_FOR_A_TERM);
        if (expr instanceof Literal literal) {
            return new Denotation(
                    literal.value().equals(true) ? DecisionDiagrams.TRUE : DecisionDiagrams.FALSE,
                    DecisionDiagrams.FALSE);
        }
        if (!(expr instanceof Apply apply) || !MODELLED.contains(apply.operator())) {
            return new Denotation(atom(expr), failure(expr));
        }
        boolean onConditions =
                apply.operands().stream().allMatch(operand -> operand.type().is(Type.Kind.BOOL));
        if (!onConditions) {
            int whenTrue = comparison(apply);
            int fails = DecisionDiagrams.FALSE;
            for (Expr term : apply.operands()) {
                fails = diagrams.or(fails, failure(term));
            }
            return new Denotation(whenTrue, fails);
        }
        List<Denotation> parts = new ArrayList<>();
        for (Expr operand : apply.operands()) {
            parts.add(translate(operand));
        }
        return combine(apply.operator(), parts);
    }

    private Denotation combine(Operator operator, List<Denotation> parts) {
        Denotation first = parts.get(0);
        if (operator == Operator.NOT) {
            return new Denotation(diagrams.not(first.whenTrue()), first.whenFails());
        }
        if (operator == Operator.CHOOSE) {
            return choose(first, parts.get(1), parts.get(2));
        }
        if (operator == Operator.AND || operator == Operator.OR) {
            // Fold from the right. The variables of later operands are nearer the leaves, so each operand only adds
            // nodes above the diagram that has been built so far.
            Denotation rest = parts.get(parts.size() - 1);
            for (int i = parts.size() - 2; i >= 0; i--) {
                Denotation part = parts.get(i);
                rest = operator == Operator.AND
                        ? new Denotation(
                                diagrams.and(part.whenTrue(), rest.whenTrue()),
                                shortCircuitFailure(part, part.whenTrue(), rest))
                        : new Denotation(
                                diagrams.or(part.whenTrue(), rest.whenTrue()),
                                shortCircuitFailure(part, diagrams.not(part.whenTrue()), rest));
            }
            return rest;
        }
        // The remaining operators are == and 'in', applied to conditions.
        int equal = DecisionDiagrams.FALSE;
        int fails = first.whenFails();
        for (Denotation other : parts.subList(1, parts.size())) {
            equal = diagrams.or(
                    equal, diagrams.choose(first.whenTrue(), other.whenTrue(), diagrams.not(other.whenTrue())));
            fails = diagrams.or(fails, other.whenFails());
        }
        return new Denotation(equal, fails);
    }

    private int shortCircuitFailure(Denotation first, int evaluatesRest, Denotation rest) {
        return diagrams.or(first.whenFails(), diagrams.and(evaluatesRest, rest.whenFails()));
    }

    private Denotation choose(Denotation condition, Denotation then, Denotation otherwise) {
        return new Denotation(
                diagrams.choose(condition.whenTrue(), then.whenTrue(), otherwise.whenTrue()),
                diagrams.or(
                        condition.whenFails(),
                        diagrams.choose(condition.whenTrue(), then.whenFails(), otherwise.whenFails())));
    }

    private int comparison(Apply apply) {
        Expr left = apply.operand(0);
        return switch (apply.operator()) {
            case LESS -> greater(apply.operand(1), left);
            case GREATER -> greater(left, apply.operand(1));
            case EQUAL, ONE_OF ->
                anyEqual(left, apply.operands().subList(1, apply.operands().size()));
            default ->
                apply.operand(1) instanceof Literal list && left.type().isOrdered()
                        ? anyEqual(
                                left,
                                ((List<?>) list.value())
                                        .stream()
                                                .<Expr>map(item -> new Literal(left.type(), item))
                                                .toList())
                        : atom(apply);
        };
    }

    private int greater(Expr left, Expr right) {
        if (field(left) != null && right instanceof Literal constant) {
            return above(left, constant, true);
        }
        if (field(right) != null && left instanceof Literal constant) {
            return diagrams.not(above(right, constant, false));
        }
        return atom(List.of(left, right));
    }

    /**
     * Returns the diagram that is true where the item equals any of the others. The list is split in halves, so that a
     * long list takes O(n log n) work.
     */
    private int anyEqual(Expr item, List<Expr> others) {
        if (others.size() != 1) {
            int half = others.size() / 2;
            return others.isEmpty()
                    ? DecisionDiagrams.FALSE
                    : diagrams.or(
                            anyEqual(item, others.subList(0, half)),
                            anyEqual(item, others.subList(half, others.size())));
        }
        diagrams.addBudget(WORK_FOR_A_TERM);
        Expr other = others.get(0);
        if ((field(item) != null && other instanceof Literal) || (field(other) != null && item instanceof Literal)) {
            return diagrams.not(diagrams.or(greater(item, other), greater(other, item)));
        }
        return atom(new HashSet<>(List.of(item, other)));
    }

    private int above(Expr term, Literal constant, boolean strict) {
        Read read = requireNonNull(field(term));
        return thresholds.above(variable(read), read.field(), constant.value(), strict);
    }

    /**
     * Returns the term as a read of a field that has an order, ignoring a promotion to decimal. Returns null for any
     * other term.
     */
    private static @Nullable Read field(Expr term) {
        Expr bare = term instanceof Apply apply && apply.operator() == Operator.PROMOTE ? apply.operand(0) : term;
        return bare instanceof Read read && read.type().isOrdered() ? read : null;
    }

    private int failure(Expr term) {
        return term.mayFail() || JavaQueries.areIn(term)
                ? atom(new Failure(requireNonNullElse(field(term), term)))
                : DecisionDiagrams.FALSE;
    }

    private int atom(Object key) {
        return diagrams.atOrAbove(variable(key), YES);
    }

    private int variable(Object key) {
        return variables.computeIfAbsent(key, fresh -> variables.size());
    }
}
