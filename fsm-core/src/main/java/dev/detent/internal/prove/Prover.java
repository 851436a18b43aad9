package dev.detent.internal.prove;

import static dev.detent.internal.diagnostic.Words.quote;
import static java.util.stream.Collectors.joining;

import dev.detent.Limit;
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
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides a workflow's rules, on its table before any states merge. A {@link Proof} begins with no field tracked. Each
 * time that it fails, it takes in the fields that it left free on the way, so that those which have nothing to do with
 * the rule cost nothing. If it fails with all of them, an {@link Exploration} looks for a run that shows why.
 */
public final class Prover {
    /** Runs that the interpreter does not confirm are rare, and each costs a replay. */
    private static final int MOST_REPLAYS = 20;

    /** The most values between two constants that a bounded int is followed through. */
    private static final int WIDEST_RANGE = 1_024;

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

    /** Gives the compilation back, unless a rule is broken. */
    public static Optional<Compilation> prove(Compilation compilation, Limits limits, Findings findings) {
        compilation.rules().forEach(new Prover(compilation, limits, findings)::decide);
        return findings.hasErrors() ? Optional.empty() : Optional.of(compilation);
    }

    private void decide(CheckedRule rule) {
        Monitor monitor = Monitor.of(rule.test(), table);
        Uses uses = Uses.steering(table, rule.given());
        Samples samples = new Samples(uses, WIDEST_RANGE);
        Choices budget = new Choices(limits.get(Limit.WORK) / 20);
        Set<Variable> tracked = new HashSet<>();
        Function<Predicate<Variable>, Optional<Knowledge.Liberties>> attempt = fields ->
                new Proof(table, monitor, new Knowledge.Terms(uses, samples, fields, budget)).search(rule.given());
        Optional<Knowledge.Liberties> doubt = attempt.apply(tracked::contains);
        while (doubt.isPresent() && tracked.addAll(doubt.get().untracked())) {
            doubt = attempt.apply(tracked::contains);
        }
        if (doubt.isEmpty() && !budget.isSpent()) {
            return;
        }
        if (Latitude.worthTrying(List.of(table), uses).stream()
                .anyMatch(latitude -> refute(rule, monitor, uses, latitude))) {
            return;
        }
        // A field that no guard on the way reads can still bar it, by passing its bounds.
        if (attempt.apply(uses::isRead).isPresent() || budget.isSpent()) {
            reportUnproven(rule.written(), doubt);
        }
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
