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

/** Finds transitions that earlier ones for the same state and trigger leave no case. */
public final class TransitionConflicts {
    private static final int ANY_STATE = -1;

    private final Chart chart;
    private final ShortestTraces traces;
    private final Findings findings;

    /** A transition is reported once, though it may clash in many of its sources. */
    private final Set<ResolvedTransition> reported = Collections.newSetFromMap(new IdentityHashMap<>());

    private record Rival(SourceSpan place, Label label) {}

    private final Set<List<Rival>> checked = new HashSet<>();

    /** In SCXML, for how many of its events each transition has no case: a wildcard is meant to come after some. */
    private final IdentityHashMap<ResolvedTransition, Integer> lostEvents = new IdentityHashMap<>();

    private TransitionConflicts(Chart chart, ShortestTraces traces, Findings findings) {
        this.chart = chart;
        this.traces = traces;
        this.findings = findings;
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
        byTrigger.forEach((trigger, links) -> {
            if (trigger != ResolvedTransition.EPSILON && links.size() > 1) {
                check(state, trigger, links);
            }
        });
    }

    private void check(int state, int trigger, List<ResolvedTransition> links) {
        // A transition with many sources meets the same rivals in each.
        if (!chart.definition().scxml()
                && !checked.add(links.stream()
                        .map(link -> new Rival(link.declared().place(), link.label(trigger)))
                        .toList())) {
            return;
        }
        CoveredCases cover = chart.typing().meanings().cover();
        Map<GuardSemantics.Denotation, ResolvedTransition> earlier = new HashMap<>();
        ResolvedTransition unguarded = null;
        for (ResolvedTransition link : links) {
            Label label = link.label(trigger);
            if (label.meaning().isImpossible()) {
                continue;
            }
            ResolvedTransition twin = earlier.putIfAbsent(label.meaning(), link);
            if ((!cover.add(label.meaning()) || twin != null || unguarded != null)
                    && isLost(link)
                    && reported.add(link)) {
                report(state, trigger, unguarded != null ? unguarded : twin, link);
            }
            unguarded = unguarded == null && !label.isGuarded() ? link : unguarded;
        }
    }

    private boolean isLost(ResolvedTransition link) {
        return !chart.definition().scxml()
                || lostEvents.merge(link, 1, Integer::sum) == link.triggers().size();
    }

    /** Reports a transition; {@code earlier} is the one that takes all its cases, if a single one is known to. */
    private void report(int state, int trigger, @Nullable ResolvedTransition earlier, ResolvedTransition link) {
        String where =
                (state == ANY_STATE ? "'*'" : quote(chart.stateName(state))) + " " + chart.describeTrigger(trigger);
        SourceSpan place = link.declared().place();
        Supplier<Trace> trace = () -> state == ANY_STATE ? Trace.NONE : traces.through(state, trigger);
        String other = earlier == null
                ? ""
                : "the transition on line " + earlier.declared().place().line();
        boolean afterUnguarded = earlier != null && !earlier.label(trigger).isGuarded();
        if (afterUnguarded && !link.label(trigger).isGuarded()) {
            String help = "give " + other
                    + (chart.tree().isFlat()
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
                ? "the guards before it take all its cases: move it above them, or change one"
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
