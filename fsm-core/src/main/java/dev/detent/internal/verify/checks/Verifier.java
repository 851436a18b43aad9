package dev.detent.internal.verify.checks;

import dev.detent.RuleVerdict;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.verify.rules.Prover;
import dev.detent.internal.verify.search.Replays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Runs the checks that follow runs, and then proves the rules. */
public final class Verifier {
    /** How much of the limit on work the searches get. */
    public enum Depth {
        /** All of it, for {@code fsm check} and {@code check()}. */
        BUILD(1, 1),

        /** A small part, so that a service starts quickly. */
        SERVICE(25, 10);

        private final int partsForChecks;
        private final int partsForRules;

        Depth(int partsForChecks, int partsForRules) {
            this.partsForChecks = partsForChecks;
            this.partsForRules = partsForRules;
        }
    }

    /**
     * The result of verifying a workflow.
     *
     * @param compilation the compilation with its proven rules, or empty if the findings contain an error
     * @param verdicts the verdict of each rule, by name
     */
    public record Result(Optional<Compilation> compilation, Map<String, RuleVerdict> verdicts) {}

    private static final List<Map.Entry<DiagnosticCode, Consumer<CheckContext>>> CHECKS = List.of(
            Map.entry(DiagnosticCode.UNHANDLED_FAILURE, UnhandledFailures::check),
            Map.entry(DiagnosticCode.TIMER_NEVER_FIRES, UnfiredTimers::check),
            Map.entry(DiagnosticCode.UNUSED_EVENT, DroppedEvents::check),
            Map.entry(DiagnosticCode.EVENTLESS_LOOP, GuardedLoops::check),
            Map.entry(DiagnosticCode.OVERFLOW, Overflows::check),
            Map.entry(DiagnosticCode.CANNOT_FINISH, StuckInstances::check));

    private Verifier() {}

    public static Result verify(Compilation compilation, Limits limits, Depth depth, Findings findings) {
        if (compilation.isUnlisted()) {
            return new GroupVerifier(compilation, limits, depth).verify(findings);
        }
        Replays replays = new Replays(compilation);
        reportIncomplete(
                compilation,
                check(compilation, replays, limits, depth, EnumSet.allOf(DiagnosticCode.class), findings),
                "give the fields that guards read bounds, or raise the limit with --limit work=N",
                findings);
        Prover.Result rules = prove(compilation, replays, limits, depth, findings);
        return new Result(
                findings.hasErrors() ? Optional.empty() : Optional.of(compilation.withProven(rules.proven())),
                rules.verdicts());
    }

    /**
     * Runs the checks that can report one of the codes, and returns what those that have no answer were looking for.
     */
    static Set<String> check(
            Compilation compilation,
            Replays replays,
            Limits limits,
            Depth depth,
            Set<DiagnosticCode> sought,
            Findings findings) {
        CheckContext context = new CheckContext(compilation, replays, limits.dividedBy(depth.partsForChecks), findings);
        RealRuns.replaceUnreplayable(context);
        CHECKS.stream()
                .filter(check -> sought.contains(check.getKey()))
                .forEach(check -> check.getValue().accept(context));
        return context.incomplete;
    }

    static Prover.Result prove(
            Compilation compilation, Replays replays, Limits limits, Depth depth, Findings findings) {
        return Prover.prove(
                compilation, replays, limits.dividedBy(depth.partsForRules), depth == Depth.BUILD, findings);
    }

    static void reportIncomplete(Compilation compilation, Set<String> soughtInVain, String help, Findings findings) {
        if (!soughtInVain.isEmpty() && !compilation.allows(DiagnosticCode.CHECK_INCOMPLETE)) {
            findings.add(
                    DiagnosticCode.CHECK_INCOMPLETE,
                    compilation.definition().name().place(),
                    "the search has not ruled out " + String.join(", or ", soughtInVain),
                    help);
        }
    }
}
