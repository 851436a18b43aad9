package dev.detent.internal.verify.rules;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.proof.InstanceData;
import dev.detent.internal.verify.search.Observation;
import dev.detent.internal.verify.search.Replays;
import dev.detent.internal.verify.search.RuleMonitor;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds the rules that are proven for a reason which their authors did not mean. */
record VacuousRules(Table table, Replays replays, Limits limits, Findings findings) {
    void check(CheckedRule rule) {
        whyUntriggered(rule)
                .ifPresentOrElse(
                        why -> findings.add(
                                DiagnosticCode.VACUOUS_RULE,
                                rule.written().place(),
                                "the rule " + quote(rule.name()) + " is true only because " + why,
                                "correct the rule, or add what the workflow lacks"),
                        () -> checkGiven(rule));
    }

    private Optional<String> whyUntriggered(CheckedRule rule) {
        BitSet rows = table.reachable();
        RuleMonitor monitor = RuleMonitor.of(rule.test(), table);
        if (rule.test() instanceof CheckedRule.Holding holding) {
            return unless(
                    rows.stream()
                            .anyMatch(row -> table.isAtRest(row) && holding.appliesIn(table, table.configuration(row))),
                    "no run rests in its state");
        }
        if (rule.test() instanceof CheckedRule.Matching matching && matching.required()) {
            return unless(
                    rows.stream().anyMatch(row -> table.row(row).accepting()), "no run reaches an accepting state");
        }
        // A pattern that is broken by its first symbol claims that this symbol never comes, which is no accident.
        boolean isTriggered = (rule.test() instanceof CheckedRule.Matching
                        && monitor.marksAtRest().size() == 1)
                || monitor.after(RuleMonitor.START, Macrostep.BEFORE_START, table.start()) != RuleMonitor.START
                || rows.stream()
                        .anyMatch(row -> table.row(row).enabledEdges().stream()
                                .anyMatch(edge -> !edge.onlyRefuses()
                                        && monitor.after(RuleMonitor.START, row, edge) != RuleMonitor.START));
        return unless(
                isTriggered,
                rule.test() instanceof CheckedRule.Matching
                        ? "no run begins to match its pattern"
                        : "no run " + (rule.test() instanceof CheckedRule.Reaching ? "enters" : "leaves")
                                + " the state under 'from'");
    }

    private static Optional<String> unless(boolean isTriggered, String why) {
        return isTriggered ? Optional.empty() : Optional.of(why);
    }

    /**
     * Reports a {@code given} that selects instances by a field which a payload can replace. An invariant's is its
     * premise.
     */
    private void checkGiven(CheckedRule rule) {
        Expr given = rule.given();
        if (given == null || rule.test() instanceof CheckedRule.Holding) {
            return;
        }
        List<Expr> parts = given instanceof Expr.Apply all && all.operator() == Expr.Operator.AND
                ? all.operands()
                : List.of(given);
        Set<Expr.Read> selecting = parts.stream()
                .filter(part -> !isTrueByDefault(part))
                .flatMap(part -> part.reads().stream())
                .collect(Collectors.toSet());
        Function<Edge, Optional<Assignment>> replacement = edge -> edge.label().operations().stream()
                .flatMap(operation -> operation.assignments().stream())
                .filter(entry -> selecting.contains(entry.target())
                        && !entry.value().reads().contains(entry.target())
                        && entry.value().reads().stream().anyMatch(read -> read.origin() == Expr.Origin.EVENT))
                .findFirst();
        Function<Observation, Optional<Assignment>> inStep = step -> step.steps().stream()
                .flatMap(own -> own.edges().stream())
                .flatMap(edge -> replacement.apply(edge).stream())
                .findFirst();
        if (table.edges().anyMatch(edge -> replacement.apply(edge).isPresent())) {
            replays.shortestTo(step -> inStep.apply(step).isPresent(), limits).ifPresent(run -> {
                String field = quote(inStep.apply(run.last().observation())
                        .orElseThrow()
                        .target()
                        .field()
                        .name());
                findings.add(
                        DiagnosticCode.VACUOUS_RULE,
                        requireNonNull(rule.written().given()).place(),
                        "the rule " + quote(rule.name()) + " looks at " + field
                                + " only at the start, and a payload can replace it later",
                        () -> "write an 'invariant' on the present value; or, if only the first value"
                                + " matters, write 'allow: vacuous-rule'",
                        run::trace);
            });
        }
    }

    /** Returns whether the condition only says that its fields start at their defaults. */
    private static boolean isTrueByDefault(Expr condition) {
        Map<String, Object> defaults = new HashMap<>();
        condition.reads().stream()
                .map(Expr.Read::field)
                .filter(field -> !field.isRequired())
                .forEach(field -> defaults.put(field.name(), field.accept(null)));
        return condition.reads().stream().noneMatch(read -> read.field().isRequired())
                && new InstanceData(defaults).mayEvaluateTo(condition, true);
    }
}
