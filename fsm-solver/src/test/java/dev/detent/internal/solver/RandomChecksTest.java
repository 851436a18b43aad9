package dev.detent.internal.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.RuleVerdict;
import dev.detent.internal.assembly.UnlinkedWorkflow;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.input.TextInput;
import dev.detent.internal.yaml.YamlSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Compares the checks and the proofs with all the runs of random workflows. {@code detent.workflowCount} sets how many.
 */
class RandomChecksTest {
    private final Map<String, Integer> counts = new TreeMap<>();
    private final List<String> faults = new ArrayList<>();

    @Test
    void nothingIsFalselyReportedOrProvenAndNearlyAllThatCanGetStuckAreFound() {
        int wanted = Integer.getInteger("detent.workflowCount", 150);
        for (long seed = Long.getLong("detent.firstSeed", 0); counts.getOrDefault("workflows", 0) < wanted; seed++) {
            SmallWorkflow workflow = SmallWorkflow.of(seed);
            Optional<Compilation> compilation = UnlinkedWorkflow.load(
                            new YamlSource(TextInput.text(workflow.yaml())), Limits.DEFAULT, Set.of())
                    .compilation();
            if (compilation.isPresent()) {
                compare("seed " + seed, workflow, compilation.get());
            }
        }

        System.out.println(counts);
        assertThat(faults).isEmpty();
        assertThat(counts.get("stuck")).isGreaterThan(wanted / 10);
        assertThat(counts.get("stuck and reported")).isGreaterThanOrEqualTo(counts.get("stuck") * 99 / 100);
        assertThat(counts)
                .containsKeys("holds PROVEN", "holds VIOLATED", "reaches PROVEN", "reaches VIOLATED", "overflow");
    }

    private void compare(String name, SmallWorkflow workflow, Compilation compilation) {
        Checked checked = Checked.of(workflow.withRules());
        AllRuns usual = new AllRuns(compilation, true);
        AllRuns any = new AllRuns(compilation, false);
        boolean isIncomplete = checked.has("check-incomplete");
        count("workflows", true);
        count("incomplete", isIncomplete);

        // A step that fails for ever is reported as that, and not as a second finding.
        boolean isReported = Stream.of("cannot-finish", "dead-end", "overflow", "eventless-loop")
                .anyMatch(checked::has);
        count("stuck", usual.canGetStuck());
        count("stuck and reported", usual.canGetStuck() && isReported);
        require(!usual.canGetStuck() || isReported || isIncomplete, name + " gets stuck in silence");
        checked.finding("cannot-finish")
                .filter(found -> found.message().startsWith("a run gets stuck"))
                .ifPresent(found -> require(any.canGetStuck(), name + " does not get stuck"));
        Map.of("overflow", "must be at ", "eventless-loop", "did not come to rest")
                .forEach((code, message) -> {
                    count(code, checked.has(code));
                    require(
                            !checked.has(code) || any.failures.stream().anyMatch(failure -> failure.contains(message)),
                            name + " has no " + code);
                    require(
                            checked.has(code)
                                    || isIncomplete
                                    || usual.failures.stream().noneMatch(failure -> failure.contains(message)),
                            name + " has " + code + " in silence");
                });
        judge(name, checked, "holds", usual.nodes().stream().allMatch(node -> workflow.holdsOf(node.data())));
        judge(name, checked, "reaches", !any.canMissGoal());
    }

    private void judge(String name, Checked checked, String rule, boolean isTrue) {
        RuleVerdict verdict = checked.verdict(rule);
        count(rule + " " + verdict, true);
        require(
                verdict != (isTrue ? RuleVerdict.VIOLATED : RuleVerdict.PROVEN),
                name + ": " + rule + " is not " + verdict);
    }

    private void count(String what, boolean happens) {
        if (happens) {
            counts.merge(what, 1, Integer::sum);
        }
    }

    private void require(boolean condition, String fault) {
        if (!condition) {
            faults.add(fault);
        }
    }
}
