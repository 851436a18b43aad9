package dev.detent.internal.compile.check;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.compile.resolve.CandidateTransitions;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.ResolvedTransition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.logic.CoveredCases;
import dev.detent.internal.expr.logic.GuardSemantics;
import dev.detent.internal.table.Label;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds transitions that can never be taken, because earlier transitions for the same state and trigger cover all their
 * cases.
 */
public final class TransitionConflicts {
    private static final int ANY_STATE = -1;

    private final Chart chart;
    private final ShortestTraces traces;
    private final Findings findings;

    /** The transitions that have been reported. Each is reported once, although it may conflict in many sources. */
    private final Set<ResolvedTransition> reported = Collections.newSetFromMap(new IdentityHashMap<>());

    private record CompetingTransition(SourceSpan place, Label label) {}

    private final Set<List<CompetingTransition>> checked = new HashSet<>();

    /**
     * For SCXML, the number of events for which the transition at each place is not known to be shadowed. A transition
     * is reported only if all its events are shadowed, because a wildcard is meant to follow transitions that take some
     * of its events. The reader may have split one {@code <transition>} into two.
     */
    private final Map<SourceSpan, Integer> openEvents = new HashMap<>();

    private TransitionConflicts(Chart chart, ShortestTraces traces, Findings findings) {
        this.chart = chart;
        this.traces = traces;
        this.findings = findings;
        if (chart.definition().scxml()) {
            chart.transitions()
                    .forEach(own -> openEvents.merge(
                            own.declared().place(), own.triggers().size(), Integer::sum));
        }
    }

    public static void check(Chart chart, CandidateTransitions candidates, ShortestTraces traces, Findings findings) {
        if (chart.definition().nondeterministic()) {
            return;
        }
        TransitionConflicts conflicts = new TransitionConflicts(chart, traces, findings);
        for (int state = 0; state < chart.states().size(); state++) {
            conflicts.check(state, candidates.named().get(state));
        }
        conflicts.check(ANY_STATE, candidates.fromAny());
    }

    private void check(int state, Map<Integer, List<ResolvedTransition>> byTrigger) {
        byTrigger.forEach((trigger, transitions) -> {
            // The transitions that deliver SCXML's sent events are generated, and never conflict.
            boolean isGenerated = chart.definition().scxml() && chart.schedule().isInternal(trigger);
            if (trigger != ResolvedTransition.EPSILON && transitions.size() > 1 && !isGenerated) {
                check(state, trigger, transitions);
            }
        });
    }

    private void check(int state, int trigger, List<ResolvedTransition> transitions) {
        // Transitions with many sources form the same list in each source, so each list is checked only once.
        if (!chart.definition().scxml()
                && !checked.add(transitions.stream()
                        .map(resolved ->
                                new CompetingTransition(resolved.declared().place(), resolved.label(trigger)))
                        .toList())) {
            return;
        }
        CoveredCases cover = chart.labelChecker().guardSemantics().newCoveredCases();
        Map<GuardSemantics.Denotation, ResolvedTransition> earlier = new HashMap<>();
        ResolvedTransition unguarded = null;
        for (ResolvedTransition resolved : transitions) {
            Label label = resolved.label(trigger);
            if (label.meaning().isImpossible()) {
                continue;
            }
            ResolvedTransition sameGuard = earlier.putIfAbsent(label.meaning(), resolved);
            if ((!cover.add(label.meaning()) || sameGuard != null || unguarded != null)
                    && recordShadowedEvent(resolved)
                    && reported.add(resolved)) {
                report(state, trigger, unguarded != null ? unguarded : sameGuard, resolved);
            }
            unguarded = unguarded == null && !label.isGuarded() ? resolved : unguarded;
        }
    }

    private boolean recordShadowedEvent(ResolvedTransition resolved) {
        return !chart.definition().scxml()
                || openEvents.merge(resolved.declared().place(), -1, Integer::sum) == 0;
    }

    /**
     * Reports a transition that can never be taken.
     *
     * @param earlier the transition that covers all its cases; null if no single transition is known to do so
     */
    private void report(int state, int trigger, @Nullable ResolvedTransition earlier, ResolvedTransition resolved) {
        String where =
                (state == ANY_STATE ? "'*'" : quote(chart.stateName(state))) + " " + chart.describeTrigger(trigger);
        SourceSpan place = resolved.declared().place();
        Supplier<Trace> trace = () -> state == ANY_STATE ? Trace.NONE : traces.through(state, trigger);
        String other = earlier == null
                ? ""
                : "the transition on line " + earlier.declared().place().line();
        boolean afterUnguarded = earlier != null && !earlier.label(trigger).isGuarded();
        if (afterUnguarded && !resolved.label(trigger).isGuarded()) {
            String help = "give " + other
                    + (chart.hierarchy().isFlat()
                                    && chart.schedule().stateSchedules().isEmpty()
                                    && !chart.definition().scxml()
                            ? " a guard, remove one of the two, or set 'nondeterministic: true'"
                            : " a guard, or remove one of the two");
            findings.add(
                    DiagnosticCode.AMBIGUOUS_TRANSITION,
                    place,
                    "two transitions without guards leave " + where,
                    () -> help,
                    trace);
            return;
        }
        String help = earlier == null
                ? "earlier transitions cover every case of this one: move it above them, or change a guard"
                : other
                        + (afterUnguarded
                                ? " has no guard and is tried first: move this one above it"
                                : " has a guard that means the same and is tried first: change or remove one");
        findings.add(
                DiagnosticCode.SHADOWED_TRANSITION,
                place,
                "this transition from " + where + " can never be taken",
                () -> help,
                trace);
    }
}
