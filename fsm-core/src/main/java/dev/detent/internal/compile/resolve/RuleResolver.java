package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.FieldDeclarations;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Rule;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.GivenCondition;
import dev.detent.internal.pattern.EventPattern;
import dev.detent.internal.syntax.Budget;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.StateHierarchy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Checks the names, patterns and {@code given} of rules. A state that a rule names is recorded, so that it is never
 * merged with another state.
 */
final class RuleResolver {
    private final NameScope states;
    private final StateHierarchy tree;
    private final List<String> events;
    private final LabelChecker labelChecker;
    private final Limits limits;
    private final Findings findings;

    /** The automata of all rules are in memory together, so they share the limits. */
    private final Budget budget;

    private long automatonStates;

    RuleResolver(
            NameScope states,
            StateHierarchy tree,
            List<String> events,
            LabelChecker labelChecker,
            Limits limits,
            Findings findings) {
        this.states = states;
        this.tree = tree;
        this.events = events;
        this.labelChecker = labelChecker;
        this.limits = limits;
        this.findings = findings;
        budget = new Budget(limits, "the set of rules");
    }

    /** Returns the checked rules. A rule whose states or pattern have an error is reported and left out. */
    List<CheckedRule> resolve(Definition definition) {
        NameScope names = new NameScope("rule", DiagnosticCode.UNKNOWN_KEY, findings);
        Map<String, SourceExcerpt> definitions =
                definition.pattern() == null ? Map.of() : definition.pattern().definitions();
        GivenCondition conditions = new GivenCondition(originsOfFields(definition.schema()), findings);
        List<String> messages = definition.rules().isEmpty()
                ? List.of()
                : definition
                        .effects()
                        .filter(effect -> effect.kind() == Effect.Kind.EMIT)
                        .map(effect -> effect.name().text())
                        .distinct()
                        .toList();
        List<CheckedRule> checked = new ArrayList<>();
        for (Rule rule : definition.rules()) {
            if (findings.has(DiagnosticCode.TOO_LARGE)) {
                // A limit has been exceeded, and each further pattern could take as long to exceed it again.
                break;
            }
            names.declare(rule.name());
            Optional<Expr> given = Optional.ofNullable(rule.given())
                    .filter(conditions::readsOnlyData)
                    .flatMap(labelChecker::given);
            test(rule.claim(), definitions, messages)
                    .ifPresent(test -> checked.add(new CheckedRule(rule, given.orElse(null), test)));
        }
        return checked;
    }

    private static Map<String, Expr.Origin> originsOfFields(FieldDeclarations declarations) {
        Map<String, Expr.Origin> origins = new HashMap<>();
        declarations.payloads().values().stream()
                .flatMap(List::stream)
                .forEach(field -> origins.put(field.name().text(), Expr.Origin.EVENT));
        declarations.context().forEach(field -> origins.put(field.name().text(), Expr.Origin.CONTEXT));
        declarations.data().forEach(field -> origins.put(field.name().text(), Expr.Origin.DATA));
        return origins;
    }

    private Optional<CheckedRule.Test> test(
            Rule.Claim claim, Map<String, SourceExcerpt> definitions, List<String> messages) {
        if (claim instanceof Rule.Invariant invariant) {
            int state = invariant.state() == null ? StateHierarchy.ROOT : state(invariant.state());
            return labelChecker
                    .invariant(invariant.condition())
                    .filter(condition -> invariant.state() == null || state != NameScope.UNKNOWN)
                    .map(condition -> new CheckedRule.Holding(condition, state));
        }
        if (claim instanceof Rule.Eventually eventually) {
            int from = state(eventually.from());
            List<Integer> targets = Lists.map(eventually.targets(), this::state);
            return from == NameScope.UNKNOWN || targets.contains(NameScope.UNKNOWN)
                    ? Optional.empty()
                    : Optional.of(new CheckedRule.Reaching(from, targets, eventually.within()));
        }
        if (claim instanceof Rule.Forbid forbid) {
            int from = state(forbid.from());
            int to = state(forbid.to());
            return from == NameScope.UNKNOWN || to == NameScope.UNKNOWN
                    ? Optional.empty()
                    : Optional.of(new CheckedRule.ForbiddenTransition(from, to));
        }
        boolean required = claim instanceof Rule.Must;
        SourceExcerpt text = claim instanceof Rule.Must must ? must.pattern() : ((Rule.Never) claim).pattern();
        EventPattern.RuleNames names = new EventPattern.RuleNames(
                (name, place) -> state(new Name(name, place)) != NameScope.UNKNOWN, messages);
        return EventPattern.ofRule(text, !required, definitions, events, names, limits, findings)
                .map(pattern -> {
                    automatonStates += pattern.subsetStates();
                    budget.requireStates(automatonStates);
                    budget.addEdges(pattern.dfa().edges());
                    Map<Integer, Integer> entries = new HashMap<>();
                    pattern.stateEntrySymbols().forEach((state, symbol) -> entries.put(states.find(state), symbol));
                    return new CheckedRule.Matching(pattern, entries, pattern.messageSymbols(events.size()), required);
                });
    }

    private int state(Name name) {
        int state = states.resolve(name);
        if (state != NameScope.UNKNOWN && tree.isHistory(state)) {
            findings.add(
                    DiagnosticCode.UNKNOWN_STATE,
                    name.place(),
                    quote(name.text()) + " is a history state, which is never entered or left",
                    "name its parent, or a state within that");
            return NameScope.UNKNOWN;
        }
        if (state != NameScope.UNKNOWN) {
            labelChecker.namedStates().set(state);
        }
        return state;
    }
}
