package dev.detent.dsl;

import static dev.detent.dsl.Yamls.findings;
import static dev.detent.dsl.Yamls.only;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.detent.Diagnostic;
import dev.detent.Workflow;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class WarningsTest {
    private static final String WITH_A_LOST_STATE = """
            states: {New: , Lost: %s, Done: {final: true}}
            transitions: [{from: New, on: go, to: Done}, {from: Lost, on: back, to: New}]
            """;

    @Test
    void anUnreachableStateStillCompilesAndResumes() {
        String yaml = WITH_A_LOST_STATE.formatted("");

        assertThat(findings(yaml)).containsExactly("unreachable-state 1:17");
        assertThat(Yamls.compile(yaml).resume("Lost").fire("back").states()).containsExactly("New");
    }

    @Test
    void anEventCannotLeadOutOfAStateThatIsOnlyPassedThrough() {
        String yaml = """
                states: {A: , B: , C: {final: true}}
                transitions: [{from: A, always: true, to: C}, {from: A, on: go, to: B}, {from: B, on: end, to: C}]
                """;

        assertThat(findings(yaml)).containsExactly("unreachable-state 1:15");
        assertThat(MinimizationTest.sizes(Yamls.compile(yaml))).containsExactly(3, 1, 1, 2);
    }

    @Test
    void allowSilencesAWarningOnAStateOrEverywhere() {
        assertThat(findings(WITH_A_LOST_STATE.formatted("{allow: unreachable-state}")))
                .isEmpty();
        assertThat(findings(WITH_A_LOST_STATE.formatted("") + "allow: [unreachable-state]"))
                .isEmpty();
        assertThat(findings(WITH_A_LOST_STATE.formatted("{allow: dead-end}"))).hasSize(1);
    }

    @Test
    void compilingLogsWarnings() {
        var log = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger(Workflow.class);
        ListAppender<ILoggingEvent> lines = new ListAppender<>();
        lines.start();
        log.addAppender(lines);
        try {
            Yamls.compile(WITH_A_LOST_STATE.formatted(""));
        } finally {
            log.detachAppender(lines);
        }

        assertThat(lines.list)
                .singleElement()
                .asString()
                .startsWith("[WARN] warning[unreachable-state]: no run reaches 'Lost'");
    }

    @Test
    void aDeadEndIsOneFindingThoughOtherStatesLeadOnlyToIt() {
        Diagnostic found = only("""
                states: {New: , Held: , Stuck: , Done: {final: true}}
                transitions:
                  - {from: New, on: go, if: g(), to: Done}
                  - {from: New, on: go, to: Held}
                  - {from: Held, on: wait, to: Stuck}
                """);

        assertThat(found.code()).isEqualTo("dead-end");
        assertThat(found.run().steps()).containsExactly("go", "wait");
        assertThat(found.toString()).endsWith("its steps: --guard g=false go wait");
    }

    @Test
    void aTraceHoldsOnlyTheEventsThatACallerSends() {
        Diagnostic found = only("""
                states: {A: , B: , C: , D: , Long: , Stuck: }
                transitions:
                  - {from: A, on: detour, to: Long}
                  - {from: Long, on: more, to: Stuck}
                  - {from: A, on: go, raise: inner, to: B}
                  - {from: B, always: true, to: C}
                  - {from: C, on: inner, to: D}
                  - {from: D, always: true, to: Stuck}
                """);

        assertThat(found.run().steps()).containsExactly("go");
    }

    @Test
    void aTrapIsOneFinding() {
        Diagnostic found = only("""
                states: {New: , Ping: , Pong: , Done: {final: true}}
                transitions:
                  - {from: New, on: finish, to: Done}
                  - {from: [New, Pong], on: ping, to: Ping}
                  - {from: Ping, on: pong, to: Pong}
                """);

        assertThat(found.code()).isEqualTo("cannot-finish");
        assertThat(found.message()).endsWith("from 'Ping' and 'Pong'");
        assertThat(found.run().steps()).containsExactly("ping");
    }

    @Test
    void aWorkflowThatIsMeantToRunForEverHasNoWarning() {
        assertThat(findings(
                        "states: [Off, On]\ntransitions: [{from: Off, on: up, to: On}, {from: On, on: down, to: Off}]"))
                .isEmpty();
    }
}
