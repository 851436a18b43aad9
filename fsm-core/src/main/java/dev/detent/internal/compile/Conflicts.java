package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Place;
import dev.detent.internal.diagnostic.Trace;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Finds transitions that an earlier one for the same state and trigger leaves no case. */
final class Conflicts {
    private static final int ANY_STATE = -1;

    private final Chart chart;
    private final Traces traces;
    private final Findings findings;

    /** A transition is reported once, though it may clash in many of its sources. */
    private final Set<Link> reported = Collections.newSetFromMap(new IdentityHashMap<>());

    private Conflicts(Chart chart, Traces traces, Findings findings) {
        this.chart = chart;
        this.traces = traces;
        this.findings = findings;
    }

    static void check(Chart chart, Candidates candidates, Traces traces, Findings findings) {
        if (chart.definition().nondeterministic()) {
            return;
        }
        Conflicts conflicts = new Conflicts(chart, traces, findings);
        for (int state = 0; state < chart.states().size(); state++) {
            conflicts.check(state, candidates.named().get(state));
        }
        conflicts.check(ANY_STATE, candidates.fromAny());
    }

    private void check(int state, Map<Integer, List<Link>> byTrigger) {
        byTrigger.forEach((trigger, links) -> {
            if (trigger != Link.EPSILON && links.size() > 1) {
                check(state, trigger, links);
            }
        });
    }

    private void check(int state, int trigger, List<Link> links) {
        Map<String, Link> guarded = new HashMap<>();
        Link unguarded = null;
        for (Link link : links) {
            String guard = link.guard();
            Link earlier = unguarded != null || guard == null ? unguarded : guarded.putIfAbsent(guard, link);
            if (earlier == null && guard == null) {
                unguarded = link;
            } else if (earlier != null && reported.add(link)) {
                report(state, trigger, earlier, link);
            }
        }
    }

    private void report(int state, int trigger, Link earlier, Link link) {
        String where =
                (state == ANY_STATE ? "'*'" : quote(chart.stateName(state))) + " " + chart.describeTrigger(trigger);
        String other = "the transition on line " + earlier.declared().place().line();
        Place place = link.declared().place();
        Supplier<Trace> trace = () -> state == ANY_STATE ? Trace.NONE : traces.through(state, trigger);
        if (link.guard() == null) {
            String help = "give " + other + " a guard, remove one of the two, or set 'nondeterministic: true'";
            findings.add(
                    Code.AMBIGUOUS_TRANSITION,
                    place,
                    "two transitions without guards leave " + where,
                    () -> help,
                    trace);
        } else {
            String help = earlier.guard() == null
                    ? other + " has no guard and is tried first: move this one above it"
                    : other + " has the same guard and is tried first: change or remove one";
            findings.add(
                    Code.SHADOWED_TRANSITION,
                    place,
                    "this transition from " + where + " can never be taken",
                    () -> help,
                    trace);
        }
    }
}
