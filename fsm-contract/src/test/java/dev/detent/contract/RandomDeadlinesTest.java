package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Diagnostic;
import dev.detent.InstanceView;
import dev.detent.Limit;
import dev.detent.Listener;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.dsl.Workflows;
import dev.detent.testing.TestPaths;
import dev.detent.testing.WorkflowDiff;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Proofs, diffs and paths of random workflows whose deadlines come from data, against random runs. */
class RandomDeadlinesTest {
    private static final int WORKFLOWS = Integer.getInteger("detent.deadlines", 30);
    private static final int RUNS = 100;
    private static final int WORK = 200_000;

    private static final List<String> TIMERS = List.of(
            "after: 2h",
            "after: 5h",
            "after: 30h",
            "after: 1mo",
            "after: wait",
            "after: wait * 2",
            "at: due",
            "at: due + wait",
            "at: maybe",
            "every: 7h",
            "after: 2h, calendar: office",
            "after: 1d, calendar: office",
            "after: 2d, calendar: office");
    private static final List<String> GUARDS =
            List.of("has(maybe)", "now > due", "wait > duration(\"3h\")", "!has(maybe)");
    private static final List<String> SETS = List.of(
            "due: event.time",
            "due: now + wait",
            "wait: wait * 2",
            "wait: duration(\"1h\")",
            "maybe: event.time",
            "maybe: null");
    private static final int[] HOURS = {-3, 1, 3, 4, 6, 20, 40, 900};

    /** Returns one transition. A timer that has no target raises {@code ring}, so that a rule can speak of it. */
    private static String transition(SplittableRandom random, boolean isTimer) {
        int target = random.nextInt(isTimer ? 5 : 7);
        return "  - {from: " + pick(List.of("Outer", "S0", "S0", "S1", "S1", "S2", "S3"), random) + ", "
                + (isTimer
                        ? pick(TIMERS, random)
                        : "on: " + pick(List.of("a", "b"), random) + ", set: {" + pick(SETS, random) + "}")
                + (random.nextInt(4) == 0 ? ", if: '" + pick(GUARDS, random) + "'" : "")
                + (target < 4 ? ", to: S" + target : isTimer ? ", raise: ring" : "") + "}\n";
    }

    private static List<String> transitions(SplittableRandom random) {
        return IntStream.range(0, 7).mapToObj(i -> transition(random, i < 5)).toList();
    }

    private static String yaml(List<String> transitions) {
        return """
                calendars: {office: {zone: Europe/London, days: mon-fri, hours: "09:00-17:00"}}
                data: {due: timestamp, wait: duration, maybe: {type: timestamp, optional: true}}
                events: {a: {time: timestamp}, b: {time: timestamp}, ring: }
                allow: [dead-end, unreachable-state, unused-event, cannot-finish, redundant-states]
                states:
                  Outer: {states: {S0: {entry: {emit: "0"}}, S1: {entry: {emit: "1"}}}}
                  S2: {entry: {emit: "2"}}
                  S3: {entry: {emit: "3"}}
                transitions:
                  - {from: "*", on: ring, emit: r}
                """ + String.join("", transitions);
    }

    private static <T> T pick(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static WorkflowDraft<String, String, Void> draft(String yaml) {
        return Workflows.parse(yaml).limit(Limit.WORK, WORK);
    }

    private static boolean compiles(String yaml) {
        return draft(yaml).check().stream().noneMatch(found -> found.severity() == Diagnostic.Severity.ERROR);
    }

    /** Runs workflows at random. The result of a run is its messages in order, up to a step that fails. */
    private static final class Runs implements Listener<String, String, Void> {
        private final StringBuilder messages = new StringBuilder();
        private final AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
        private final Workflow<String, String, Void> workflow;

        Runs(String yaml) {
            InstantSource time = now::get;
            workflow = draft(yaml)
                    .clock(time.withZone(ZoneOffset.UTC))
                    .listener(this)
                    .compile();
        }

        @Override
        public void emitted(InstanceView<String, Void> instance, String message) {
            messages.append(message);
        }

        String run(long seed) {
            SplittableRandom random = new SplittableRandom(seed);
            messages.setLength(0);
            now.set(Instant.parse("2026-03-23T00:00:00Z").plus(Duration.ofHours(random.nextInt(168))));
            try {
                var instance = workflow.startWith(
                        Map.of(
                                "due",
                                now.get().plus(hours(random)),
                                "wait",
                                hours(random).abs()),
                        null);
                for (int step = 0; step < 8 && messages.length() < 20; step++) {
                    if (random.nextBoolean()) {
                        now.set(now.get().plus(hours(random).abs()));
                        instance.advance();
                    } else {
                        instance.fire(
                                random.nextBoolean() ? "a" : "b",
                                Map.of("time", now.get().plus(hours(random))));
                    }
                    instance = workflow.restore(instance.snapshot(), null);
                }
            } catch (StepFailedException loop) {
                assertThat(loop).hasMessageContaining("at one instant");
            }
            return messages.toString();
        }

        private static Duration hours(SplittableRandom random) {
            return Duration.ofHours(HOURS[random.nextInt(HOURS.length)]);
        }
    }

    @Test
    void noProvenRuleIsBrokenByARun() {
        Map<String, String> rules = Map.of(
                "'@S2'",
                "2",
                "'@S3'",
                "3",
                "'^[^@S1]* @S2'",
                "^[^1]*2",
                "ring .* ring",
                "r.*r",
                "'^[^ring]* @S3'",
                "^[^r]*3");
        Map<String, Integer> verdicts = new TreeMap<>();
        for (int seed = 0; seed < WORKFLOWS; seed++) {
            String yaml = yaml(transitions(new SplittableRandom(seed)));
            if (compiles(yaml)) {
                Runs runs = new Runs(yaml);
                Set<String> results =
                        LongStream.range(0, RUNS).mapToObj(runs::run).collect(Collectors.toSet());
                rules.forEach((rule, breach) -> {
                    String ruled = yaml + "rules: {r: {never: " + rule + "}}";
                    String verdict = draft(ruled).check().stream()
                            .map(Diagnostic::code)
                            .filter(code -> !code.equals("timer-never-fires"))
                            .findFirst()
                            .orElse("proven");
                    verdicts.merge(verdict, 1, Integer::sum);
                    if (verdict.equals("proven")) {
                        assertThat(results)
                                .as(ruled)
                                .noneMatch(Pattern.compile(breach).asPredicate());
                    }
                });
            }
        }
        assertThat(verdicts).containsOnlyKeys("proven", "rule-violated", "rule-unproven");
        assertThat(verdicts.get("proven")).isGreaterThan(WORKFLOWS / 2);
        assertThat(verdicts.get("rule-violated")).isGreaterThan(WORKFLOWS / 2);
    }

    /** Two timers seldom decide a rule in a random workflow, so this test lets each timer race each other timer. */
    @Test
    void noTimerIsProvenToComeFirstUnlessItDoes() {
        int proven = 0;
        for (String first : TIMERS) {
            for (String second : TIMERS) {
                String yaml = yaml(List.of(
                        "  - {from: S0, " + second + ", to: S2}\n", "  - {from: S0, " + first + ", raise: ring}\n"));
                proven += !first.equals(second) && checkIfProven(yaml, "never: '^[^ring]* @S2'", "^[^r]*2") ? 1 : 0;
            }
        }
        assertThat(proven).isGreaterThan(5);
    }

    @Test
    void noTimerIsProvenToFireOnceIfItsDataCanArmItAgain() {
        int proven = 0;
        for (String timer : TIMERS) {
            String yaml = yaml(List.of(
                    "  - {from: S0, " + timer + ", if: fired, to: S2}\n",
                    "  - {from: S0, " + timer + ", set: {fired: true}}\n",
                    "  - {from: S0, on: a, set: {due: event.time, maybe: event.time, wait: wait * 2}}\n"));
            proven += checkIfProven(
                            yaml.replace("data: {", "data: {fired: {type: bool, default: false}, "),
                            "given: '!fired', never: '@S2'",
                            "2")
                    ? 1
                    : 0;
        }
        assertThat(proven).isGreaterThan(5);
    }

    /** Returns whether the rule is proven. If so, checks that the messages of no run show a breach. */
    private static boolean checkIfProven(String yaml, String rule, String breach) {
        String ruled = yaml + "rules: {r: {" + rule + "}}";
        boolean isProven = draft(ruled).check().stream()
                .noneMatch(found -> found.code().startsWith("rule-") || found.severity() == Diagnostic.Severity.ERROR);
        if (isProven) {
            assertThat(LongStream.range(0, RUNS).mapToObj(new Runs(yaml)::run))
                    .as(ruled)
                    .noneMatch(Pattern.compile(breach).asPredicate());
        }
        return isProven;
    }

    @Test
    void workflowsThatAreCalledEquivalentRunAlikeAndTheirPathsPlay() {
        int[] counts = new int[2];
        for (int seed = 0; seed < WORKFLOWS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            List<String> transitions = transitions(random);
            List<String> changed = new ArrayList<>(transitions);
            int position = random.nextInt(changed.size());
            if (seed % 3 == 0) {
                // A new transition nearly always makes a difference, whereas a new order often makes none.
                Collections.swap(changed, position, (position + 1) % changed.size());
            } else {
                changed.set(position, transition(random, position < 5));
            }
            if (compiles(yaml(transitions)) && compiles(yaml(changed))) {
                Runs old = new Runs(yaml(transitions));
                Runs next = new Runs(yaml(changed));
                boolean isEquivalent =
                        WorkflowDiff.between(old.workflow, next.workflow).isEquivalent();
                counts[isEquivalent ? 1 : 0]++;
                for (long run = 0; isEquivalent && run < RUNS; run++) {
                    assertThat(next.run(run)).as(yaml(transitions) + changed).isEqualTo(old.run(run));
                }
                var minimal = draft(RandomChartsTest.writtenOut(
                                draft(yaml(transitions)).minimize().compile()))
                        .compile();
                assertThat(WorkflowDiff.between(old.workflow, minimal).isEquivalent())
                        .as(yaml(transitions))
                        .isTrue();
                TestPaths.of(old.workflow).paths().forEach(path -> path.play(null));
            }
        }
        assertThat(Arrays.stream(counts)).allMatch(count -> count > WORKFLOWS / 25);
    }
}
