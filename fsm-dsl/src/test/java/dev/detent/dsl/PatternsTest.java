package dev.detent.dsl;

import static dev.detent.dsl.Yamls.findings;
import static dev.detent.dsl.Yamls.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Diagnostic;
import dev.detent.Option;
import dev.detent.RestoreException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatternsTest {
    private static final String REVIEW = """
            define:
              round: submit comment*
            pattern: round (reject round){0,2} approve
            """;

    enum Signal {
        SUBMIT,
        COMMENT,
        REJECT,
        APPROVE
    }

    @Test
    void aPatternRunsOntoEnumEventsAndEndsWhereNothingCanFollow() {
        var run = Workflows.parse(REVIEW, String.class, Signal.class, Void.class)
                .compile()
                .start();

        Stream.of(Signal.SUBMIT, Signal.REJECT, Signal.SUBMIT, Signal.COMMENT, Signal.REJECT, Signal.SUBMIT)
                .forEach(event -> run.fire(event).orThrow());
        assertThat(run.options()).extracting(Option::event).containsExactly(Signal.COMMENT, Signal.APPROVE);
        assertThat(run.isAccepting()).isFalse();
        run.fire(Signal.APPROVE);
        assertThat(run.isDone()).isTrue();
    }

    @Test
    void theBuilderGivesTheSameTable() {
        var fluent = Workflows.define("workflow", String.class, String.class)
                .define("round", "submit comment*")
                .pattern("round (reject round){0,2} approve");

        assertThat(table(fluent.compile())).isEqualTo(table(Yamls.compile(REVIEW)));
    }

    @Test
    void generatedStatesAlwaysMerge() {
        assertThat(MinimizationTest.sizes(Yamls.compile("pattern: (a|b)* a b b")))
                .containsExactly(0, 5, 4, 4);
    }

    @Test
    void aSnapshotRestoresOnlyOnTheSameAutomaton() {
        var run = Yamls.compile("pattern: a a* b").start();
        run.fire("a");

        assertThat(Yamls.compile("pattern: a+ b")
                        .restore(run.snapshot())
                        .fire("b")
                        .orThrow()
                        .to())
                .isEqualTo("q2");
        assertThatThrownBy(() -> Yamls.compile("pattern: a b").restore(run.snapshot()))
                .isInstanceOf(RestoreException.class)
                .hasMessageContaining("fingerprint");
        assertThatThrownBy(() -> Yamls.compile("pattern: a b").resume("q1"))
                .hasMessageContainingAll("pattern", "restore()");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            events: [pay, ship]\\npattern: pay shpi => unknown-event 2:14
            events: [pay, ship]\\npattern: pay => unused-event 1:15
            events: [a]\\npattern: a [^a] => unknown-event 2:10
            pattern: a (b => syntax 1:14
            pattern: [a b] => type-mismatch 1:10
            pattern: a\\nstates: [A] => syntax 1:10
            define: {x: a}\\nstates: [A] => syntax 1:1
            pattern: (a|b)* a (a|b){40} => too-large 1:10
            """)
    void aMistakeIsOneFinding(String yaml, String finding) {
        assertThat(findings(yaml.translateEscapes())).containsExactly(finding);
    }

    @Test
    void generatedStatesAreNoEnum() {
        assertThat(Workflows.parse(REVIEW, Signal.class, String.class, Void.class)
                        .check())
                .extracting(Diagnostic::code)
                .containsExactly("unsupported");
    }
}
