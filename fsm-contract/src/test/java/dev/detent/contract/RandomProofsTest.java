package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Diagnostic;
import dev.detent.Limit;
import dev.detent.Run;
import dev.detent.Workflow;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.testing.TestPath;
import dev.detent.testing.TestPaths;
import dev.detent.testing.WorkflowDiff;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rules, diffs and paths of random workflows, against brute force on the interpreter. */
class RandomProofsTest {
    private static final int WORKFLOWS = Integer.getInteger("detent.ledgers", 70);
    private static final int DEPTH = 4;

    /** @param breaks tells from the spelling of each step so far, and from whether the instance is accepting */
    private record Claim(String yaml, BiPredicate<List<String>, Boolean> breaks) {}

    private static final List<Claim> CLAIMS = List.of(
            never("a b", "ab"),
            never("b .* c", "b.*c"),
            never("^[^a]* b", "^[^a]*b"),
            never("c c", "cc"),
            never("'@S1 [^b]* @S2'", "1[^b]*2"),
            never("a @S3", "a3"),
            new Claim(
                    "must: (a | b)* c?",
                    (steps, accepting) -> accepting && !seen(steps, "").matches("[ab]*c?")),
            new Claim(
                    "must: .* b .*",
                    (steps, accepting) -> accepting && !seen(steps, "").contains("b")),
            new Claim(
                    "forbid: {from: S0, to: S2}",
                    (steps, accepting) -> steps.stream().anyMatch(step -> step.matches(".*P.*2.*"))));

    private static Claim never(String pattern, String regex) {
        return new Claim(
                "never: " + (pattern.startsWith("^") ? "'" + pattern + "'" : pattern),
                (steps, accepting) ->
                        Pattern.compile(regex).matcher(seen(steps, regex)).find());
    }

    /** The events, and the entries that the regular expression names. */
    private static String seen(List<String> steps, String regex) {
        return String.join("", steps).replaceAll("[^abc" + regex.replaceAll("\\D", "") + "]", "");
    }

    private static Optional<Workflow<String, String, Journal>> compile(RandomLedger ledger) {
        var draft = RandomLedger.draft(ledger.yaml());
        return ledger.transitions().isEmpty()
                        || draft.check().stream().anyMatch(found -> found.severity() == Diagnostic.Severity.ERROR)
                ? Optional.empty()
                : Optional.of(draft.compile());
    }

    @Test
    void verdictsOnRulesAgreeWithASearchOfAllRuns() {
        Map<String, Integer> verdicts = new TreeMap<>();
        for (int seed = 0; seed < WORKFLOWS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            RandomLedger ledger = RandomLedger.of(random);
            compile(ledger).ifPresent(workflow -> {
                Claim claim = CLAIMS.get(random.nextInt(CLAIMS.size()));
                boolean large = random.nextBoolean();
                String yaml = ledger.yaml() + "rules:\n  r:\n    " + claim.yaml()
                        + (large ? "\n    given: amount > 20 && !flag" : "");
                Optional<Diagnostic> found = RandomLedger.draft(yaml).check().stream()
                        .filter(finding -> finding.code().startsWith("rule-"))
                        .findFirst();
                int shortest = shortestBreach(
                        workflow,
                        claim,
                        start -> !large
                                || (start.get("amount").equals(25)
                                        && start.get("flag").equals(false)));

                String verdict = found.map(Diagnostic::code).orElse("proven");
                verdicts.merge(verdict, 1, Integer::sum);
                assertThat(verdict.equals("rule-violated") || shortest > DEPTH)
                        .as(yaml)
                        .isTrue();
                found.filter(finding -> verdict.equals("rule-violated"))
                        .ifPresent(finding -> checkRun(workflow, claim, finding.run(), shortest, yaml));
            });
        }
        assertThat(verdicts.get("proven")).isGreaterThan(WORKFLOWS / 6);
        assertThat(verdicts.get("rule-violated")).isGreaterThan(WORKFLOWS / 6);
        assertThat(verdicts.getOrDefault("rule-unproven", 0))
                .as("only a guard that changes within a step")
                .isLessThan(WORKFLOWS / 50);
    }

    private static void checkRun(
            Workflow<String, String, Journal> workflow, Claim claim, Run run, int shortest, String yaml) {
        List<String> steps = RandomLedger.replay(workflow, run).stream()
                .map(step -> step.split(" ")[0])
                .toList();

        assertThat(claim.breaks().test(steps, true)).as(yaml).isTrue();
        // A run on which the Java guard keeps its answer is preferred, though it be longer.
        if (yaml.contains("g()") || shortest > DEPTH) {
            assertThat(steps.size() - 1).as(yaml).isGreaterThanOrEqualTo(shortest);
        } else {
            assertThat(steps.size() - 1).as(yaml).isEqualTo(shortest);
        }
    }

    private static int shortestBreach(
            Workflow<String, String, Journal> workflow, Claim claim, Predicate<Map<String, Object>> given) {
        record Reached(String snapshot, List<String> steps, boolean accepting) {}
        Set<Reached> level = new HashSet<>();
        for (Map<String, Object> data :
                RandomLedger.starts().stream().filter(given).toList()) {
            var instance = workflow.startWith(data, new Journal());
            level.add(new Reached(
                    instance.snapshot(), List.of(RandomLedger.spelling(instance.context())), instance.isAccepting()));
        }
        for (int depth = 0; depth <= DEPTH; depth++) {
            if (level.stream().anyMatch(reached -> claim.breaks().test(reached.steps(), reached.accepting()))) {
                return depth;
            }
            Set<Reached> next = new HashSet<>();
            for (Reached reached : depth == DEPTH ? Set.<Reached>of() : level) {
                for (RandomLedger.Input input : RandomLedger.inputs()) {
                    var instance = workflow.restore(reached.snapshot(), new Journal());
                    Optional.ofNullable(input.sendTo(instance))
                            .ifPresent(step -> next.add(new Reached(
                                    instance.snapshot(),
                                    Stream.concat(reached.steps().stream(), Stream.of(step))
                                            .toList(),
                                    instance.isAccepting())));
                }
            }
            level = next;
        }
        return DEPTH + 1;
    }

    @Test
    void aDiffsRunShowsADifferenceAndEquivalentOnesHaveNone() {
        int[] counts = new int[2];
        for (int seed = 0; seed < WORKFLOWS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            RandomLedger ledger = RandomLedger.of(random);
            compile(ledger).ifPresent(old -> {
                RandomLedger changed = ledger.withOneChanged(random);
                compile(changed)
                        .ifPresent(
                                next -> counts[compare(old, next, ledger.yaml() + changed.yaml(), random) ? 1 : 0]++);
            });
        }
        assertThat(Arrays.stream(counts)).allMatch(count -> count > WORKFLOWS / 10);
    }

    private static boolean compare(
            Workflow<String, String, Journal> old,
            Workflow<String, String, Journal> next,
            String name,
            SplittableRandom random) {
        WorkflowDiff diff = WorkflowDiff.between(old, next);
        if (diff.run().isPresent()) {
            assertThat(diff.isEquivalent()).as(name).isFalse();
            List<String> before = RandomLedger.replay(old, diff.run().get());
            List<String> after = RandomLedger.replay(next, diff.run().get());
            assertThat(before)
                    .as(name)
                    .isNotEqualTo(after)
                    .startsWith(after.subList(0, after.size() - 1).toArray(String[]::new));
            return false;
        }
        if (!diff.isEquivalent()) {
            // The actions here raise nothing, so the runs below must still agree.
            assertThat(diff.toString()).as(name).contains("they may differ if an action raises an event");
            assertThat(name).contains("raise: ");
        }
        for (Map<String, Object> data : RandomLedger.starts()) {
            var one = old.startWith(data, new Journal());
            var other = next.startWith(data, new Journal());
            random.ints(12, 0, RandomLedger.inputs().size())
                    .mapToObj(RandomLedger.inputs()::get)
                    .forEach(input -> assertThat(input.sendTo(one) + one.data())
                            .as(name)
                            .isEqualTo(input.sendTo(other) + other.data()));
        }
        return diff.isEquivalent();
    }

    @Test
    void pathsReplayAndTakeEveryTransitionThatAnyRunCan() {
        for (int seed = 0; seed < WORKFLOWS; seed++) {
            RandomLedger ledger = RandomLedger.of(new SplittableRandom(seed));
            compile(ledger).ifPresent(workflow -> {
                Set<String> covered = new HashSet<>();
                for (TestPath<String, Journal> path : TestPaths.of(workflow).paths()) {
                    List<String> steps = RandomLedger.replay(workflow, path.run());
                    assertThat(steps)
                            .as(ledger.yaml())
                            .noneMatch(step -> step.startsWith("refused") || step.equals("failed"));
                    steps.forEach(step -> covered.addAll(transitionsIn(step)));
                }
                assertThat(covered).as(ledger.yaml()).isEqualTo(allTransitions(workflow));
            });
        }
    }

    private static List<String> transitionsIn(String step) {
        return Pattern.compile("[P-S][abc][0-3]")
                .matcher(step)
                .results()
                .map(found -> found.group())
                .toList();
    }

    private static Set<String> allTransitions(Workflow<String, String, Journal> workflow) {
        Set<String> taken = new HashSet<>();
        Set<String> seen = new HashSet<>();
        Deque<String> pending = RandomLedger.starts().stream()
                .map(data -> workflow.startWith(data, new Journal()).snapshot())
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!pending.isEmpty()) {
            String snapshot = pending.pop().replaceFirst("\"revision\":\\d+", "\"revision\":0");
            for (RandomLedger.Input input :
                    seen.add(snapshot) ? RandomLedger.inputs() : List.<RandomLedger.Input>of()) {
                var instance = workflow.restore(snapshot, new Journal());
                taken.addAll(transitionsIn(String.valueOf(input.sendTo(instance))));
                pending.add(instance.snapshot());
            }
        }
        return taken;
    }

    @Test
    void aChartIsEquivalentToItsMinimizedFormAndItsPathsPlay() {
        int merged = 0;
        for (int seed = 0; seed < WORKFLOWS / 2; seed++) {
            RandomChart chart = new RandomChart(seed, seed % 2 == 0);
            Function<String, WorkflowDraft<String, String, Journal>> draft =
                    yaml -> chart.draft(yaml).task("work", attempt -> null).limit(Limit.WORK, 400_000);
            if (draft.apply(chart.yaml()).check().stream()
                    .noneMatch(found -> found.severity() == Diagnostic.Severity.ERROR)) {
                var workflow = draft.apply(chart.yaml()).compile();
                var minimal = draft.apply(RandomChartsTest.writtenOut(
                                draft.apply(chart.yaml()).minimize().compile()))
                        .compile();
                WorkflowDiff diff = WorkflowDiff.between(workflow, minimal);

                assertThat(diff.isEquivalent()).as("%s%n%s", diff, chart.yaml()).isTrue();
                assertThat(diff.stranded()).as(chart.yaml()).isEmpty();
                TestPaths.of(workflow).paths().forEach(path -> path.play(new Journal()));
                merged += workflow.minimization().redundant().isEmpty() ? 0 : 1;
            }
        }
        assertThat(merged).isPositive();
    }
}
