package dev.detent.internal.prove;

import dev.detent.internal.compile.CheckedRule;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.step.Position;
import dev.detent.internal.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one proven rule demands of a step in which a Java action has raised an event. A mark is a state of the rule's
 * {@link Monitor}, and says how much of the rule's pattern a run has matched.
 *
 * <p>A snapshot does not record how much of the rule's pattern its run has matched. So the invariant is stated without
 * it: an instance always rests where no run of declared transitions can break the rule. The proof has shown that for
 * every step without such a raise. A step with one is checked against each mark that the instance may have had before
 * it. Those are the marks that any run can have in that row, whatever its actions raise, less those that the invariant
 * itself rules out.
 *
 * <p>This class is thread-safe.
 */
final class RuleInvariant {
    private static final int MAX_REMEMBERED = 1_000;

    /** What a search from one resting instance has found. */
    private enum Verdict {
        SAFE,
        BREAKABLE,
        UNKNOWN
    }

    private final Table table;
    private final CheckedRule rule;
    private final RuleSearch search;
    private final Set<Variable> tracked;

    /** Whether the rule is proven whatever the actions raise. */
    private final boolean isImmune;

    /** By row, the resting states that the proof has shown to be safe. */
    private final Map<Integer, List<ProofState>> safe;

    /** By row, the resting states of runs whose actions raise anything; null if there are too many to find. */
    private final @Nullable Map<Integer, List<ProofState>> possible;

    private final Map<ProofState, Verdict> verdicts = new HashMap<>();

    RuleInvariant(Table table, CheckedRule rule, Limits limits) {
        this.table = table;
        this.rule = rule;
        search = new RuleSearch(table, rule, limits);
        RuleSearch.Result refined =
                search.refine(fieldsOfGiven(rule), fields -> ProofState.BEFORE_START, search.budget());
        RuleSearch.Result proof = refined.isProven() ? refined : search.trackingAll(search.budget());
        tracked = proof.tracked();
        safe = proof.isProven() ? byRow(proof.proof()) : Map.of();

        Choices budget = search.budget();
        RuleSearch.Result raising = search.search(tracked, ProofState.BEFORE_START, true, budget);
        isImmune = raising.isProven();
        raising.proof().searchOn();
        possible = budget.isSpent() || raising.proof().hasOverflowed() ? null : byRow(raising.proof());
    }

    private static Set<Variable> fieldsOfGiven(CheckedRule rule) {
        return Stream.ofNullable(rule.given())
                .flatMap(given -> given.leaves().stream())
                .filter(Expr.Read.class::isInstance)
                .map(read -> Variable.of((Expr.Read) read))
                .collect(Collectors.toSet());
    }

    private static Map<Integer, List<ProofState>> byRow(Proof proof) {
        return proof.restingStates().collect(Collectors.groupingBy(ProofState::row));
    }

    String name() {
        return rule.written().name().text();
    }

    Monitor monitor() {
        return search.monitor;
    }

    /** Returns the marks that a step from here must be checked against. There are none if the rule is not at risk. */
    List<Integer> possibleMarks(Position position) {
        if (isImmune) {
            return List.of();
        }
        KnownData data = dataOf(position);
        if (!position.hasStarted()) {
            return rule.given() == null || data.mayGive(rule.given(), true) ? List.of(Monitor.START) : List.of();
        }
        return possible == null
                ? search.monitor.marksAtRest()
                : matching(possible, position).map(ProofState::mark).distinct().toList();
    }

    /** Whether the invariant rules out that an instance rests here with this mark. */
    boolean excludes(Position position, int mark) {
        return position.hasStarted() && verdict(position, mark) == Verdict.BREAKABLE;
    }

    /** Whether it is proven that no run of declared transitions from here breaks the rule. */
    boolean isSafe(Position position, int mark) {
        return mark == Monitor.SAFE || (mark != Monitor.BROKEN && verdict(position, mark) == Verdict.SAFE);
    }

    private Verdict verdict(Position position, int mark) {
        return matching(safe, position).anyMatch(state -> state.mark() == mark)
                ? Verdict.SAFE
                : searchFrom(position, mark);
    }

    private synchronized Verdict searchFrom(Position position, int mark) {
        KnownData data = dataOf(position);
        Set<Integer> spent = position.agenda().spentSignals(table.schedule());
        Function<Set<Variable>, ProofState> start =
                fields -> new ProofState(position.row(), null, spent, data.facts(fields), mark);
        if (verdicts.size() == MAX_REMEMBERED) {
            verdicts.clear();
        }
        return verdicts.computeIfAbsent(start.apply(search.uses.readFields()), key -> {
            RuleSearch.Result result = search.refine(tracked, start, search.budget());
            return result.isProven() ? Verdict.SAFE : result.doubt().isPresent() ? Verdict.BREAKABLE : Verdict.UNKNOWN;
        });
    }

    private Stream<ProofState> matching(Map<Integer, List<ProofState>> states, Position position) {
        KnownData data = dataOf(position);
        Set<Integer> spent = position.agenda().spentSignals(table.schedule());
        return states.getOrDefault(position.row(), List.of()).stream()
                .filter(state -> state.spent().equals(spent) && data.fits(state.known(), search.uses));
    }

    private KnownData dataOf(Position position) {
        return new KnownData(position.data().toMap(table.variables().data()));
    }
}
