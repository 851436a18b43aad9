package dev.detent.internal.solver;

import static dev.detent.internal.solver.Formula.apply;
import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.NumberLine;
import dev.detent.internal.expr.Type;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import dev.detent.internal.verify.proof.ControlGraph;
import dev.detent.internal.verify.proof.ProofState;
import dev.detent.internal.verify.search.FieldUsage;
import dev.detent.internal.verify.search.LookaheadPhase;
import dev.detent.internal.verify.search.RuleMonitor;
import dev.detent.internal.verify.search.SearchVariable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the arcs of a control graph, with their guards and assignments, into constrained Horn clauses. */
final class HornClauses {
    final Sorts sorts = new Sorts();
    final List<HornClause> clauses = new ArrayList<>();

    /** The sorts of the variables that carry the data from one clause to the next. */
    final List<String> stateSorts;

    private final ControlGraph graph;
    private final List<Expr.Read> fields;

    HornClauses(ControlGraph graph, @Nullable Expr given) {
        this.graph = graph;
        List<Field> declared = graph.table().fields().data();
        fields = IntStream.range(0, declared.size())
                .mapToObj(index -> new Expr.Read(Expr.Origin.DATA, index, declared.get(index)))
                .filter(read -> graph.uses().readFields().contains(SearchVariable.of(read)))
                .toList();
        stateSorts = fields.stream()
                .flatMap(read -> read.field().optional()
                        ? Stream.of(Sorts.of(read.type()), Sorts.BOOL)
                        : Stream.of(Sorts.of(read.type())))
                .toList();
        add(HornClause.SOURCE, 0, (formula, terms) -> {
            fields.forEach(read -> terms.data.put(read, terms.anyValue(read, true)));
            Optional.ofNullable(given).map(terms::of).ifPresent(formula::require);
        });
        graph.arcs()
                .filter(arc -> arc.to() != ControlGraph.REFUSED
                        && graph.state(arc.to()).monitorState() != RuleMonitor.SAFE)
                .forEach(arc -> add(
                        arc.from(),
                        graph.state(arc.to()).isBroken() ? HornClause.BROKEN : arc.to(),
                        (formula, terms) -> follow(arc, formula, terms)));
        IntStream.range(0, graph.size())
                .filter(graph::isAtRest)
                .forEach(node -> graph.monitor()
                        .conditionAt(graph.state(node).row())
                        .ifPresent(condition -> add(
                                node,
                                HornClause.BROKEN,
                                (formula, terms) -> formula.require(apply(
                                        "not",
                                        apply("and", isDefined(condition, formula, terms), terms.of(condition)))))));
    }

    /** Returns a condition under which an expression is certain not to fail. An invariant that fails is broken. */
    private static String isDefined(Expr expr, Formula formula, Terms terms) {
        if (!FieldUsage.failsForSmallValues(expr)) {
            return "true";
        }
        if (!(expr instanceof Expr.Apply apply)) {
            return terms.of(new Expr.Apply(Type.BOOL, Expr.Operator.HAS, List.of(expr)));
        }
        List<String> parts = new ArrayList<>();
        List<String> goesOn = new ArrayList<>();
        boolean isChain = apply.operator() == Expr.Operator.AND || apply.operator() == Expr.Operator.OR;
        for (Expr operand :
                apply.operator() == Expr.Operator.HAS && apply.operands().size() == 1
                        ? List.<Expr>of()
                        : apply.operands()) {
            parts.add(apply("=>", Formula.all(goesOn), isDefined(operand, formula, terms)));
            if (isChain) {
                goesOn.add(apply.operator() == Expr.Operator.AND ? terms.of(operand) : apply("not", terms.of(operand)));
            }
        }
        boolean hasSafeDivisor = apply.operands().size() == 2
                && apply.operand(1) instanceof Expr.Literal divisor
                && divisor.value() instanceof Number number
                && NumberLine.positionOf(number).signum() != 0;
        boolean mayFailItself = switch (apply.operator()) {
            case DIVIDE, REMAINDER -> !hasSafeDivisor;
            case INDEX, MIN, MAX -> true;
            default -> apply.mayBeAbsent();
        };
        return mayFailItself ? formula.fresh(Sorts.BOOL, null) : Formula.all(parts);
    }

    private void add(int from, int to, BiConsumer<Formula, Terms> body) {
        Formula formula = new Formula();
        Terms terms = new Terms(formula, sorts);
        terms.data.putAll(variablesOfData(formula));
        Map<Expr.Read, Terms.Value> after = variablesOfData(formula);
        body.accept(formula, terms);
        after.forEach((read, value) -> {
            Terms.Value last = requireNonNull(terms.data.get(read));
            formula.require(apply(
                    "and", apply("=", value.term(), last.term()), apply("=", value.isPresent(), last.isPresent())));
        });
        clauses.add(new HornClause(from, to, formula));
    }

    private Map<Expr.Read, Terms.Value> variablesOfData(Formula formula) {
        Map<Expr.Read, Terms.Value> values = new LinkedHashMap<>();
        fields.forEach(read -> values.put(
                read,
                new Terms.Value(
                        formula.fresh(Sorts.of(read.type()), null),
                        read.field().optional() ? formula.fresh(Sorts.BOOL, null) : "true")));
        return values;
    }

    @SuppressWarnings("ReferenceEquality") // The chosen edge is one of the row's own.
    private void follow(ControlGraph.Arc arc, Formula formula, Terms terms) {
        for (ControlGraph.Choice choice : arc.choices()) {
            terms.beginSelection();
            for (Edge edge : graph.table().row(choice.row()).edgesOn(choice.trigger())) {
                String isEnabled = Formula.all(Lists.map(edge.label().guards(), guard -> terms.of(guard.expression())));
                formula.require(edge == choice.edge() ? isEnabled : apply("not", isEnabled));
                if (edge == choice.edge()) {
                    break;
                }
            }
        }
        ProofState.Step step = graph.state(arc.to()).step();
        boolean mayFailLate = step != null && step.lookaheadPhase() == LookaheadPhase.UNFORESEEN;
        Stream.ofNullable(arc.edge())
                .flatMap(edge -> edge.label().operations(Operation.Kind.SET))
                .forEach(set -> assign(set.assignments(), mayFailLate, formula, terms));
    }

    /**
     * Applies one {@code set}. A value that does not fit ends the run, unless an action may have run by then. What that
     * action did stands, so a rule must be true without relying on the failure.
     */
    private void assign(List<Assignment> assignments, boolean mayFailLate, Formula formula, Terms terms) {
        terms.beginSet();
        Map<Expr.Read, Terms.Value> changed = new LinkedHashMap<>();
        for (Assignment entry : assignments) {
            if (terms.data.containsKey(entry.target())) {
                Terms.Value computed = terms.assigned(entry.value());
                Terms.Value stored = terms.anyValue(entry.target(), false);
                String isStored = apply(
                        "and",
                        apply("=", stored.term(), computed.term()),
                        apply("=", stored.isPresent(), computed.isPresent()));
                formula.require(
                        mayFailLate
                                ? apply(
                                        "=>",
                                        sorts.isAllowed(
                                                computed.term(), entry.target().field()),
                                        isStored)
                                : isStored);
                changed.put(entry.target(), stored);
            }
        }
        terms.data.putAll(changed);
    }
}
