package dev.detent.internal.verify.rules;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.detent.Limit;
import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.table.DenseNumbering;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.Table;
import dev.detent.internal.time.Durations;
import dev.detent.internal.verify.proof.CertainProgress;
import dev.detent.internal.verify.proof.ControlGraph;
import dev.detent.internal.verify.proof.LongestWait;
import dev.detent.internal.verify.proof.StuckRuns;
import dev.detent.internal.verify.search.CandidateValues;
import dev.detent.internal.verify.search.ChoiceEnumerator;
import dev.detent.internal.verify.search.FieldUsage;
import dev.detent.internal.verify.search.GoalMonitor;
import dev.detent.internal.verify.search.LazyValuation;
import dev.detent.internal.verify.search.Observation;
import dev.detent.internal.verify.search.ReplayedRun;
import dev.detent.internal.verify.search.Replays;
import dev.detent.internal.verify.search.RuleMonitor;
import dev.detent.internal.verify.search.RunSearch;
import dev.detent.internal.verify.search.SearchOption;
import dev.detent.internal.verify.search.SearchScope;
import dev.detent.internal.verify.search.SearchStep;
import dev.detent.internal.verify.search.TableSlice;
import dev.detent.internal.verify.search.TestScript;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Decides a rule with {@code eventually}, and with {@code within} if it has that. */
final class EventualRules {
    private final Table table;
    private final CheckedRule rule;
    private final CheckedRule.Reaching reaching;
    private final GoalMonitor goal;
    private final FieldUsage uses;
    private final Limits limits;
    private final Counterexamples counterexamples;

    EventualRules(Table whole, CheckedRule rule, Limits limits, Counterexamples counterexamples) {
        this.rule = rule;
        this.limits = limits;
        this.counterexamples = counterexamples;
        reaching = (CheckedRule.Reaching) rule.test();
        table = TableSlice.of(whole, rule.conditions(), GoalMonitor.of(reaching, whole)::isNamedBy);
        goal = GoalMonitor.of(reaching, table);
        uses = FieldUsage.ofControlFlow(table, rule.conditions());
    }

    Decision decide() {
        ControlGraph graph = new ControlGraph(table, goal, uses, ControlGraph.budget(limits));
        Duration within = reaching.within();
        if (within == null) {
            return CertainProgress.isProven(graph, goal) ? Decision.PROVEN : searchStuckRuns();
        }
        if (LongestWait.isAtMost(within, graph, goal, new ChoiceEnumerator(limits.get(Limit.WORK) / 20))) {
            return Decision.PROVEN;
        }
        return Stream.of(false, true).anyMatch(anyData -> searchLateRun(within, anyData))
                ? Decision.VIOLATED
                : graph.isComplete()
                        ? Decision.unproven("the proof counts only timers with a constant delay, each in full, and does"
                                + " not track data")
                        : Decision.TOO_LARGE;
    }

    private LazyValuation.SearchParameters parameters(SearchScope scope, SearchOption option, boolean anyData) {
        return new LazyValuation.SearchParameters(
                scope,
                uses,
                new CandidateValues(uses),
                RunSearch.budget(List.of(table), limits),
                anyData ? Set.of(option) : Set.of(option, SearchOption.KEEPS_DEFAULTS));
    }

    private Decision searchStuckRuns() {
        StuckRuns.Result result = null;
        for (boolean anyData : List.of(false, true)) {
            result = new StuckRuns(
                            table,
                            goal,
                            rule.given(),
                            parameters(SearchScope.VOLATILE, SearchOption.FOLLOWS_REFUSALS, anyData),
                            step -> false)
                    .find(counterexamples.replays(), limits);
            if (!result.runs().isEmpty()) {
                counterexamples.report(
                        result.runs().get(0), ": after it, the instance can no longer enter " + goals(), anyData);
                return Decision.VIOLATED;
            }
        }
        return requireNonNull(result).isExhaustive()
                ? Decision.PROVEN
                : Decision.unproven(
                        "whether the run can go on depends on values or times that the search cannot all try");
    }

    private String goals() {
        return reaching.targets().stream()
                .map(state -> quote(table.states().get(state)))
                .collect(joining(" or "));
    }

    /** The monitor state of a run, and the milliseconds for which it has had the goal ahead of it. */
    private record Wait(int monitorState, long elapsed) {}

    private Wait after(Wait before, long waited, Observation observation) {
        int monitorState = goal.after(before.monitorState(), observation.steps());
        boolean goesOn = goal.isOpen(before.monitorState(), observation.row())
                && !goal.isMetBy(before.monitorState(), observation.steps());
        return new Wait(monitorState, goesOn ? before.elapsed() + waited : 0);
    }

    /** Searches for a run that rests with the goal ahead of it, and whose next deadline is after the time. */
    private boolean searchLateRun(Duration within, boolean anyData) {
        DenseNumbering<Wait> waits = new DenseNumbering<>();
        waits.numberOf(new Wait(RuleMonitor.START, 0));
        List<Long> timesLeft = new ArrayList<>();
        LazyValuation.SearchParameters terms =
                parameters(SearchScope.CHANGING, SearchOption.TRIES_LAST_MOMENTS, anyData);
        RunSearch search = new RunSearch(List.of(table), terms, rule.given(), (monitorState, steps, atStart) -> {
            SearchStep step = steps.get(0);
            if (!step.observation().isAccepted()) {
                return RuleMonitor.SAFE;
            }
            Wait wait = after(waits.value(monitorState), step.waited(), step.observation());
            long left = within.toMillis() - wait.elapsed();
            if (goal.isOpen(wait.monitorState(), step.observation().row()) && step.timeToNextDeadline() > left) {
                timesLeft.add(left);
                return RuleMonitor.BROKEN;
            }
            return waits.numberOf(wait);
        });
        Iterator<RunSearch.Arc> arcs =
                search.brokenArcs().limit(Replays.MAX_TRIES).iterator();
        for (int found = 0; arcs.hasNext(); found++) {
            TestScript script = TestScript.of(search.runTo(arcs.next()), List.of(table), terms.candidateValues());
            ReplayedRun run = counterexamples
                    .replays()
                    .of(script.followedBy(Stimulus.waiting(Duration.ofMillis(Math.max(1, timesLeft.get(found))))))
                    .filter(own -> endsWaiting(own, script))
                    .orElse(null);
            if (run != null) {
                counterexamples.report(
                        run,
                        ": after " + Durations.format(within) + ", the instance has not entered " + goals(),
                        anyData);
                return true;
            }
        }
        return false;
    }

    /** Returns whether the goal is ahead of the replayed run, whose last wait has then taken no step of its own. */
    private boolean endsWaiting(ReplayedRun run, TestScript withoutWait) {
        return !run.hasFailed()
                && goal.isOpen(
                        goal.after(RuleMonitor.START, run.steps()),
                        run.last().observation().row())
                && counterexamples
                        .replays()
                        .of(withoutWait)
                        .filter(before -> before.steps().equals(run.steps()))
                        .isPresent();
    }
}
