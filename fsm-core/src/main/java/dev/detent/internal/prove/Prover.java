package dev.detent.internal.prove;

import static dev.detent.internal.diagnostic.Words.quote;
import static java.util.stream.Collectors.joining;

import dev.detent.internal.compile.CheckedRule;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.model.Name;
import dev.detent.internal.model.Rule;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides a workflow's rules, on its table before any states merge. If a {@link RuleSearch} does not prove a rule, an
 * {@link Exploration} looks for a run that shows why.
 */
public final class Prover {
    /** Runs that the interpreter does not confirm are rare, and each costs a replay. */
    private static final int MOST_REPLAYS = 20;

    private final Compilation compilation;
    private final Table table;
    private final Limits limits;
    private final Findings findings;
    private @Nullable Replay replay;

    private Prover(Compilation compilation, Limits limits, Findings findings) {
        this.compilation = compilation;
        this.table = compilation.deterministic();
        this.limits = limits;
        this.findings = findings;
    }

    /** Gives the compilation back with the rules that are proven, unless a rule is broken. */
    public static Optional<Compilation> prove(Compilation compilation, Limits limits, Findings findings) {
        LateFailures.check(compilation, limits, findings);
        List<CheckedRule> proven = compilation.rules().stream()
                .filter(new Prover(compilation, limits, findings)::decide)
                .toList();
        return findings.hasErrors() ? Optional.empty() : Optional.of(compilation.withProven(proven));
    }

    /** Returns whether the rule is proven, and reports it if it is not. */
    private boolean decide(CheckedRule rule) {
        RuleSearch search = new RuleSearch(table, rule, limits);
        Choices budget = search.budget();
        RuleSearch.Result refined = search.refine(Set.of(), tracked -> ProofState.BEFORE_START, budget);
        if (refined.isProven()) {
            return true;
        }
        if (Latitude.worthTrying(List.of(table), search.uses).stream()
                .anyMatch(latitude -> refute(rule, search.monitor, search.uses, latitude))) {
            return false;
        }
        RuleSearch.Result widest = search.trackingAll(budget);
        if (!widest.isProven()) {
            reportUnproven(rule.written(), widest.doubt().or(refined::doubt));
        }
        return widest.isProven();
    }

    private boolean refute(CheckedRule rule, Monitor monitor, Uses uses, Latitude latitude) {
        Guesses guesses = new Guesses(uses);
        Exploration search = new Exploration(
                List.of(table),
                new Supply.Terms(latitude, uses, guesses, Exploration.budget(List.of(table), limits)),
                rule.given(),
                (mark, walks, atStart) -> walks.get(0).observation().isAccepted()
                        ? monitor.after(mark, walks.get(0).observation().steps())
                        : Monitor.SAFE);
        return search.broken()
                .limit(MOST_REPLAYS)
                .anyMatch(arc -> confirm(
                        rule.written(), monitor, Script.of(search.runTo(arc), List.of(table), guesses), latitude));
    }

    private boolean confirm(Rule rule, Monitor monitor, Script script, Latitude latitude) {
        if (replay == null) {
            replay = new Replay(compilation.definition(), table);
        }
        List<Replay.Scene> scenes = replay.play(script);
        if (monitor.after(Monitor.START, Replay.steps(scenes)) != Monitor.BROKEN) {
            return false;
        }
        Trace trace = script.trace(replay.route(scenes));
        findings.add(
                Code.RULE_VIOLATED,
                rule.place(),
                "a run breaks the rule " + quote(rule.name().text()),
                () -> latitude == Latitude.ANY_DATA
                        ? "the run starts with " + Words.flow(script.data())
                                + "; if no instance starts so, say that with 'given'"
                        : "guard or remove a transition on this run, or correct the rule",
                () -> trace);
        return true;
    }

    private void reportUnproven(Rule rule, Optional<Knowledge.Liberties> doubt) {
        if (Name.texts(compilation.definition().allow()).contains(Code.RULE_UNPROVEN.text())) {
            return;
        }
        boolean tooLarge = doubt.isEmpty();
        Set<String> assumed = doubt.map(Knowledge.Liberties::assumed).orElse(Set.of());
        String reason = tooLarge
                ? "it has too many cases to search"
                : assumed.isEmpty()
                        ? "no run that breaks it could be replayed"
                        : "the proof does not track "
                                + assumed.stream().limit(4).collect(joining(", or "));
        findings.add(
                Code.RULE_UNPROVEN,
                rule.place(),
                "the rule " + quote(rule.name().text()) + " is neither proven nor refuted: " + reason,
                tooLarge
                        ? "narrow the fields' bounds, or raise the limit with --limit work=N"
                        : "proofs track bools, allowed values, ints of up to 1,024 values,"
                                + " and comparisons with constants");
    }
}
