package dev.detent.dsl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Limit;
import dev.detent.Outcome;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LimitsTest {
    /** Accepts the words whose letter {@code n} from the end is an a, which takes 2^n subsets. */
    private static String nthFromTheEnd(int n) {
        return "nondeterministic: true\nallow: dead-end\nstates: "
                + IntStream.rangeClosed(0, n).boxed().toList()
                + "\ntransitions:\n- {from: 0, on: [a, b]}\n- {from: 0, on: a, to: 1}\n"
                + IntStream.range(1, n)
                        .mapToObj(i -> "- {from: " + i + ", on: [a, b], to: " + (i + 1) + "}\n")
                        .collect(joining());
    }

    private static void assertTooLarge(WorkflowDraft<?, ?, ?> draft, String limit) {
        assertThat(draft.check()).singleElement().satisfies(found -> {
            assertThat(found.code()).isEqualTo("too-large");
            assertThat(found.help()).contains("--limit " + limit + "=N");
        });
    }

    @Test
    void anExplosionOfSubsetsIsRefused() {
        assertTooLarge(Workflows.parse(nthFromTheEnd(40)), "states");
    }

    @Test
    void eachLimitIsExactAndCanBeChanged() {
        String yaml = nthFromTheEnd(4);

        assertThat(Workflows.parse(yaml).limit(Limit.STATES, 16).check()).isEmpty();
        assertTooLarge(Workflows.parse(yaml).limit(Limit.STATES, 15), "states");
        assertTooLarge(Workflows.parse(yaml).limit(Limit.STATES, 4), "states");
        assertThat(Workflows.parse(yaml).limit(Limit.TRANSITIONS, 9).check()).isEmpty();
        assertTooLarge(Workflows.parse(yaml).limit(Limit.TRANSITIONS, 8), "transitions");
        assertThat(Workflows.parse(yaml).limit(Limit.FILE_SIZE, yaml.length()).check())
                .isEmpty();
        assertTooLarge(Workflows.parse(yaml).limit(Limit.FILE_SIZE, yaml.length() - 1), "file-size");
        assertThat(Workflows.parse(yaml).limit(Limit.NESTING, 4).check()).isEmpty();
        assertTooLarge(Workflows.parse(yaml).limit(Limit.NESTING, 3), "nesting");
        assertTooLarge(Workflows.parse(yaml).limit(Limit.WORK, 20), "work");
    }

    @Test
    void aliasesCountAsExpanded() {
        String doubling = IntStream.range(1, 60)
                .mapToObj(i -> "a" + i + ": &a" + i + " [*a" + (i - 1) + ", *a" + (i - 1) + "]\n")
                .collect(joining());

        assertTooLarge(Workflows.parse("a0: &a0 [x, x]\n" + doubling), "file-size");
    }

    @Test
    void deepNestingIsRefused() {
        assertTooLarge(Workflows.parse("states: " + "[".repeat(100_000)), "nesting");
    }

    @Test
    void aLongChainWithAnEventForEachStateCompilesAndRuns() {
        int last = 30_000;
        String yaml = "states: " + IntStream.rangeClosed(0, last).boxed().toList() + "\ntransitions:\n"
                + IntStream.range(0, last)
                        .mapToObj(i -> "- {from: " + i + ", on: e" + i + ", to: " + (i + 1) + "}\n")
                        .collect(joining());

        assertThat(Yamls.only(yaml).run().steps()).hasSize(last);
        var run = Workflows.parse(yaml).compile().start();
        assertThat(run.fire("e1")).isInstanceOf(Outcome.Refused.class);
        IntStream.range(0, last).forEach(i -> run.fire("e" + i).orThrow());
        assertThat(run.state()).isEqualTo(Integer.toString(last));
    }
}
