package dev.detent.internal.verify.checks;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.RuleVerdict;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.compile.LargeChart;
import dev.detent.internal.compile.regions.RegionGroups;
import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Finding;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.table.Operation;
import dev.detent.internal.verify.search.Replays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Verifies a chart that has no rows, one group of regions at a time.
 *
 * <p>A group's projection has more runs than the chart, so what it lacks, the chart lacks too: a rule that holds there
 * is proven. What it finds is only a suspicion, which is reported if the same finding comes from real runs, in which
 * the other groups move one after another. If anything stays open and the limits allow it, the whole product decides.
 */
final class GroupVerifier {
    private static final String STUCK = "instances that cannot finish";

    /** The findings that are about runs, each with the words for what has not been ruled out. */
    private static final Map<DiagnosticCode, String> SUSPECTED = Map.of(
            DiagnosticCode.DEAD_END, STUCK,
            DiagnosticCode.CANNOT_FINISH, STUCK,
            DiagnosticCode.EVENTLESS_LOOP, "steps that never end",
            DiagnosticCode.OVERFLOW, "values that leave their bounds",
            DiagnosticCode.UNHANDLED_FAILURE, "failures that no transition takes",
            DiagnosticCode.TIMER_NEVER_FIRES, "timers that never fire",
            DiagnosticCode.UNUSED_EVENT, "events that are always dropped");

    private final Compilation compilation;
    private final Limits limits;
    private final Verifier.Depth depth;
    private final LargeChart chart;
    private final Findings confirmed = new Findings();
    private final Set<List<Object>> suspected = new HashSet<>();
    private final Set<String> open = new LinkedHashSet<>();
    private final Map<String, RuleVerdict> verdicts = new LinkedHashMap<>();

    GroupVerifier(Compilation compilation, Limits limits, Verifier.Depth depth) {
        this.compilation = compilation;
        this.limits = limits;
        this.depth = depth;
        chart = new LargeChart(compilation, limits);
    }

    Verifier.Result verify(Findings findings) {
        // Only a table can follow a rule through a step in which Java raises an event.
        boolean needsTable = compilation.table().has(Operation.Kind.DO)
                && compilation.rules().stream().anyMatch(rule -> !(rule.test() instanceof CheckedRule.Holding));
        Optional<Verifier.Result> exact = needsTable ? verifyProduct(findings) : Optional.empty();
        if (exact.isPresent()) {
            return exact.get();
        }
        checkGroups();
        compilation.rules().forEach(rule -> verdicts.put(rule.name(), decide(rule)));
        boolean wantsProduct = verdicts.containsValue(RuleVerdict.UNPROVEN)
                || (!open.isEmpty()
                        && (depth == Verifier.Depth.BUILD
                                || chart.groups().groups().size() < 2));
        exact = wantsProduct && !needsTable ? verifyProduct(findings) : Optional.empty();
        if (exact.isPresent()) {
            return new Verifier.Result(
                    exact.get().compilation().map(product -> compilation.withProven(product.provenRules())),
                    exact.get().verdicts());
        }
        confirmed.kept().forEach(findings::add);
        chart.reportUnreachableStates(findings);
        compilation.rules().stream()
                .filter(rule -> verdicts.get(rule.name()) == RuleVerdict.UNPROVEN)
                .forEach(rule -> reportUnproven(rule, findings));
        Verifier.reportIncomplete(
                compilation,
                open,
                "regions are checked apart only if they share no event, no active() and no field that one of"
                        + " them sets; part them, or raise the limit with --limit work=N",
                findings);
        List<CheckedRule> proven = compilation.rules().stream()
                .filter(rule -> verdicts.get(rule.name()) == RuleVerdict.PROVEN)
                .toList();
        return new Verifier.Result(
                findings.hasErrors() ? Optional.empty() : Optional.of(compilation.withProven(proven)), verdicts);
    }

    /** Returns the result for the whole product, or empty if the limits do not allow it. */
    private Optional<Verifier.Result> verifyProduct(Findings findings) {
        Findings own = new Findings();
        Optional<Compilation> product = chart.product(own);
        if (product.isEmpty() && !own.has(DiagnosticCode.EVENTLESS_LOOP)) {
            return Optional.empty();
        }
        own.kept().forEach(findings::add);
        return Optional.of(product.map(rows -> Verifier.verify(rows, limits, depth, findings))
                .orElse(new Verifier.Result(product, Map.of())));
    }

    private void checkGroups() {
        List<Integer> groups = chart.groups().groups();
        if (groups.size() < 2) {
            open.add("mistakes that show only in a combination of regions or history");
            return;
        }
        if (chart.mayHideStuckRuns()) {
            open.add(STUCK);
        }
        Limits share = depth == Verifier.Depth.BUILD ? limits : limits.dividedBy(groups.size());
        // A simple group that has no finding answers for the other simple groups of its parallel state.
        BitSet cleared = new BitSet();
        for (int group : groups) {
            OptionalInt parallel = chart.parallelStateOfSimpleGroup(group);
            if ((parallel.isEmpty() || !cleared.get(parallel.getAsInt())) && check(Set.of(group), share)) {
                parallel.ifPresent(cleared::set);
            }
        }
    }

    /** Checks the projection onto a group, and returns whether it has no finding about runs and leaves nothing open. */
    private boolean check(Set<Integer> group, Limits share) {
        Findings found = new Findings();
        Optional<Compilation> projection = chart.projection(group, List.of(), found);
        Set<String> undecided = projection
                .map(own -> Verifier.check(own, new Replays(own), share, depth, SUSPECTED.keySet(), found))
                .orElse(Set.of());
        open.addAll(undecided);
        if (projection.isEmpty() && !found.has(DiagnosticCode.EVENTLESS_LOOP)) {
            open.add("mistakes that show only in a combination of regions or history");
        }
        List<Finding> declared = found.kept().stream()
                .filter(finding ->
                        !finding.place().equals(compilation.definition().name().place()))
                .toList();
        declared.stream()
                .filter(finding -> finding.kind() == DiagnosticCode.UNREACHABLE_STATE)
                .forEach(confirmed::add);
        List<Finding> suspicions = declared.stream()
                .filter(finding -> SUSPECTED.containsKey(finding.kind()) && suspected.add(keyOf(finding)))
                .toList();
        if (!suspicions.isEmpty()) {
            confirm(suspicions, group, share);
        }
        return projection.isPresent()
                && undecided.isEmpty()
                && !found.has(DiagnosticCode.UNREACHABLE_STATE)
                && SUSPECTED.keySet().stream().noneMatch(found::has);
    }

    private void confirm(List<Finding> suspicions, Set<Integer> group, Limits share) {
        Findings real = new Findings();
        chart.serial(group, real).ifPresent(serial -> {
            Set<List<Object>> known =
                    real.kept().stream().map(GroupVerifier::keyOf).collect(Collectors.toSet());
            Set<DiagnosticCode> sought = suspicions.stream()
                    .filter(own -> !known.contains(keyOf(own)))
                    .map(Finding::kind)
                    .collect(Collectors.toSet());
            Verifier.check(serial, new Replays(serial), share, depth, sought, real);
        });

        for (Finding suspicion : suspicions) {
            real.kept().stream()
                    .filter(finding -> keyOf(finding).equals(keyOf(suspicion)))
                    .findFirst()
                    .ifPresentOrElse(confirmed::add, () -> open.add(requireNonNull(SUSPECTED.get(suspicion.kind()))));
        }
    }

    private static List<Object> keyOf(Finding finding) {
        return List.of(finding.kind(), finding.place());
    }

    private RuleVerdict decide(CheckedRule rule) {
        RegionGroups groups = chart.groups();
        Set<Integer> own = groups.groupsThatInfluence(rule);
        if (own.size() == groups.groups().size()) {
            return RuleVerdict.UNPROVEN;
        }
        if (!(rule.test() instanceof CheckedRule.Reaching reaching) || reaching.within() != null) {
            return decide(rule, own);
        }
        // A stand-in never gets stuck, so each other group takes its turn beside those that the rule names.
        boolean isProven = !chart.mayHideStuckRuns();
        for (int other : groups.groups()) {
            RuleVerdict verdict =
                    decide(rule, Stream.concat(own.stream(), Stream.of(other)).collect(Collectors.toSet()));
            if (verdict != RuleVerdict.PROVEN) {
                return verdict;
            }
        }
        return isProven ? RuleVerdict.PROVEN : RuleVerdict.UNPROVEN;
    }

    private RuleVerdict decide(CheckedRule rule, Set<Integer> groups) {
        Findings found = new Findings();
        RuleVerdict verdict = verdictOf(rule, chart.projection(groups, List.of(rule.written()), new Findings()), found);
        if (verdict == RuleVerdict.PROVEN) {
            found.kept().stream()
                    .filter(finding -> finding.run().steps().isEmpty())
                    .forEach(confirmed::add);
            return verdict;
        }
        Findings real = new Findings();
        if (verdict == RuleVerdict.VIOLATED
                && verdictOf(rule, chart.serial(groups, new Findings()), real) == RuleVerdict.VIOLATED) {
            real.kept().forEach(confirmed::add);
            return verdict;
        }
        return RuleVerdict.UNPROVEN;
    }

    private RuleVerdict verdictOf(CheckedRule rule, Optional<Compilation> compiled, Findings findings) {
        return compiled.map(own -> own.withOnlyRule(rule.name()))
                .map(own -> Verifier.prove(own, new Replays(own), limits, depth, findings)
                        .verdicts()
                        .get(rule.name()))
                .orElse(RuleVerdict.UNPROVEN);
    }

    private void reportUnproven(CheckedRule rule, Findings findings) {
        if (!compilation.allows(DiagnosticCode.RULE_UNPROVEN)
                && (depth == Verifier.Depth.BUILD || !(rule.test() instanceof CheckedRule.Holding))) {
            findings.add(
                    DiagnosticCode.RULE_UNPROVEN,
                    rule.written().place(),
                    "the rule " + quote(rule.name()) + " is neither proven nor refuted: it depends on too many regions",
                    "write it about fewer regions, or raise the limit with --limit work=N");
        }
    }
}
