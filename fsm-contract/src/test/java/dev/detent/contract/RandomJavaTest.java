package dev.detent.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Diagnostic;
import dev.detent.Instance;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import dev.detent.testing.ManualClock;
import dev.detent.testing.WorkflowDiff;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** No run with {@link RandomJava} contradicts a proven rule, or two workflows that are called equivalent. */
class RandomJavaTest {
    private static final int WORKFLOWS = Integer.getInteger("detent.javaWorkflows", 200);
    private static final int RUNS = 25;
    private static final int INPUTS = 8;

    private final ManualClock clock = new ManualClock();

    /**
     * What one input did.
     *
     * @param failure null unless the step failed
     */
    private record Step(String result, List<String> effects, List<String> queries, StepFailedException failure) {
        String messages() {
            return effects.stream()
                    .filter(effect -> effect.startsWith("!"))
                    .map(effect -> effect.substring(1))
                    .collect(joining());
        }

        List<Object> seen() {
            return List.of(result, effects, failure == null ? queries : List.of());
        }
    }

    /** @param breach a regular expression over the messages of a run, with a semicolon after each input */
    private record Rule(String yaml, String ignored, String breach) {
        boolean isBrokenBy(List<Step> run) {
            String spelling = run.stream().map(step -> step.messages() + ";").collect(joining());
            return Pattern.compile(breach)
                    .matcher(spelling.replaceAll(ignored, ""))
                    .find();
        }
    }

    private static final List<Rule> RULES = List.of(
            new Rule("never: a b", "[^abc]", "ab"),
            new Rule("never: b .* c", "[^abc]", "b.*c"),
            new Rule("never: '^[^a]* b'", "[^abc]", "^[^a]*b"),
            new Rule("never: '^[^c]* a'", "[^abc]", "^[^c]*a"),
            new Rule("never: c c", "[^abc]", "cc"),
            new Rule("never: '@S1 [^b]* @S2'", "[^abc12]", "1[^b]*2"),
            new Rule("never: '@S3'", "[^3]", "3"),
            new Rule("never: a .* a .* a", "[^a]", "aaa"),
            new Rule("forbid: {from: S0, to: S2}", "[^P2;]", "P2"),
            new Rule("forbid: {from: S1, to: S3}", "[^Q3;]", "Q3"));

    /** Returns the workflow, unless it has an error or a rule that is not proven. */
    private Optional<Workflow<String, String, RandomJava>> load(String yaml) {
        var draft = RandomJava.draft(yaml, clock);
        return draft.check().stream()
                        .anyMatch(found -> found.severity() == Diagnostic.Severity.ERROR
                                || found.code().equals("rule-unproven"))
                ? Optional.empty()
                : Optional.of(draft.compile());
    }

    /** Starts an instance with random data, and gives it random inputs. Each input makes at most one step. */
    private List<Step> play(Workflow<String, String, RandomJava> workflow, int seed, boolean raises) {
        SplittableRandom random = new SplittableRandom(seed);
        RandomJava java = new RandomJava(seed, raises);
        AtomicReference<Instance<String, String, RandomJava>> started = new AtomicReference<>();
        Map<String, Object> data = Map.of("flag", random.nextBoolean(), "n", random.nextInt(3));
        List<Step> run = new ArrayList<>(List.of(step(java, () -> {
            started.set(workflow.startWith(data, java));
            return started.get().data();
        })));
        Instance<String, String, RandomJava> instance = started.get();
        for (int input = 0; instance != null && input < INPUTS; input++) {
            int choice = random.nextInt(7);
            Map<String, Object> payload = choice == 0 ? Map.of("k", random.nextInt(4)) : null;
            run.add(step(java, () -> {
                boolean waits = choice == 6;
                clock.advance(Duration.ofHours(waits ? 1 : 0));
                Object outcome = waits
                        ? instance.advance().isEmpty()
                        : instance.fire(RandomJavaWorkflow.EVENTS.get(choice % 3), payload)
                                .getClass();
                return List.of(outcome, instance.data(), instance.isAccepting(), instance.isDone());
            }));
        }
        return run;
    }

    private static Step step(RandomJava java, Supplier<Object> input) {
        try {
            String result = input.get().toString();
            List<String> queries = java.queries();
            return new Step(result, java.takeEffects(), queries, null);
        } catch (StepFailedException failure) {
            return new Step("failed", java.takeEffects(), List.of(), failure);
        }
    }

    private Stream<List<Step>> runs(Workflow<String, String, RandomJava> workflow, boolean raises) {
        return IntStream.range(0, RUNS).mapToObj(seed -> play(workflow, seed, raises));
    }

    @Test
    void noRunBreaksAProvenRule() {
        int proven = 0;
        int keptByFailingAStep = 0;
        for (int seed = 0; seed < 2 * WORKFLOWS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            String plain = RandomJavaWorkflow.of(random).yaml();
            Rule rule = RULES.get(random.nextInt(RULES.size()));
            String yaml = plain + "rules: {r: {" + rule.yaml() + "}}";
            var workflow = load(yaml).orElse(null);
            if (workflow == null) {
                continue;
            }
            assertThat(runs(workflow, true)).as(yaml).noneMatch(rule::isBrokenBy);
            proven++;
            keptByFailingAStep += runs(load(plain).orElseThrow(), true).anyMatch(rule::isBrokenBy) ? 1 : 0;
        }
        assertThat(proven).isGreaterThan(WORKFLOWS / 3);
        assertThat(keptByFailingAStep)
                .as("workflows that break the rule when it is left out")
                .isGreaterThan(WORKFLOWS / 50);
    }

    @Test
    void noRunTellsEquivalentWorkflowsApart() {
        Map<Boolean, Integer> verdicts = new HashMap<>();
        for (int seed = 0; seed < WORKFLOWS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            RandomJavaWorkflow written = RandomJavaWorkflow.of(random);
            var old = load(written.yaml()).orElse(null);
            String yaml = old == null ? "" : written.refactored(random);
            var next = old == null ? null : load(yaml).orElse(null);
            if (next == null) {
                continue;
            }
            boolean isEquivalent = WorkflowDiff.between(old, next).isEquivalent();
            verdicts.merge(isEquivalent, 1, Integer::sum);
            assertThat(isEquivalent || !yaml.contains("Renamed")).as(yaml).isTrue();
            for (int run = 0; isEquivalent && run < RUNS; run++) {
                assertThat(play(next, run, true).stream().map(Step::seen))
                        .as("%s%n%s", written.yaml(), yaml)
                        .isEqualTo(play(old, run, true).stream().map(Step::seen).toList());
            }
        }
        assertThat(verdicts)
                .hasSize(2)
                .allSatisfy((verdict, count) -> assertThat(count).isGreaterThan(WORKFLOWS / 10));
    }

    @Test
    void aSetFailsAStepAfterAnActionOnlyInAWorkflowThatIsWarnedOfIt() {
        int failures = 0;
        for (int seed = 0; seed < WORKFLOWS; seed++) {
            String yaml = RandomJavaWorkflow.of(new SplittableRandom(seed)).yaml();
            var workflow = load(yaml).orElse(null);
            if (workflow == null
                    || yaml.contains("after:")
                    || RandomJava.draft(yaml, clock).check().stream()
                            .anyMatch(found -> found.code().equals("overflow")
                                    && found.message().contains("after the action"))) {
                continue;
            }
            List<Step> overflows = runs(workflow, false)
                    .flatMap(List::stream)
                    .filter(step -> step.failure() != null
                            && step.failure().getMessage().contains("must be at most"))
                    .toList();
            assertThat(overflows)
                    .as(yaml)
                    .allSatisfy(step -> assertThat(step.effects()).isEmpty());
            failures += overflows.size();
        }
        assertThat(failures).isGreaterThan(WORKFLOWS);
    }
}
