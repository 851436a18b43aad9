package dev.detent.dsl;

import static dev.detent.dsl.Yamls.findings;
import static dev.detent.dsl.Yamls.only;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.detent.Diagnostic;
import dev.detent.InvalidWorkflowException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorsTest {
    private static final String HEAD = """
            states: {Created: , Shipped: {final: true}}
            transitions:
            """;

    @Test
    void reportsEverythingAtOnceInWrittenOrder() {
        assertThat(findings("""
                verison: 2
                states:
                  New:
                  Lost:
                  Stuck:
                  Done: {final: true}
                events: [go, stop, idle]
                transitions:
                  - {from: New, on: go, to: Done}
                  - {from: New, on: go, to: Stuck}
                  - {from: New, on: stop, do: nobody, to: Stuck}
                  - {from: Done, on: go, to: New}
                  - {from: New, on: halt, to: Dnoe}
                """))
                .containsExactly(
                        "unknown-key 1:1",
                        "unreachable-state 4:3",
                        "dead-end 5:3",
                        "unused-event 7:20",
                        "ambiguous-transition 10:5",
                        "unbound-name 11:31",
                        "leaves-final 12:12",
                        "unknown-event 13:21",
                        "unknown-state 13:31");
    }

    @Test
    void anIllegalWorkflowNeverCompiles() {
        InvalidWorkflowException thrown = catchThrowableOfType(
                InvalidWorkflowException.class,
                () -> Yamls.compile(HEAD + "  - {from: Created, on: ship, to: Shiped}"));

        assertThat(thrown.diagnostics()).extracting(Diagnostic::code).containsExactly("unknown-state");
        assertThat(thrown).hasMessageEndingWith("""
                error[unknown-state]: unknown state 'Shiped'
                 --> <string>:3:35
                  |
                3 |   - {from: Created, on: ship, to: Shiped}
                  |                                   ^^^^^^
                  = help: did you mean 'Shipped'?""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {from: Craeted, on: ship, to: Shipped}               | unknown-state | did you mean 'Created'?
            {from: "Created, Shipped", on: ship, to: Shipped}    | unknown-state | [Created, Shipped]
            {form: Created, on: ship, to: Shipped}               | unknown-key   | did you mean 'from'?
            {from: Created, on: ship, target: Shipped}           | unknown-key   | did you mean 'to'?
            {from: Created, on: ship, colour: red, to: Shipped}  | unknown-key   | the keys are 'from'
            {from: Created, on: ship, to:Shipped}                | unknown-key   | space after the colon
            {from: Created, on: ship, reason: a, b, to: Shipped} | unknown-key   | quote that value
            {from: Created, on: ship, on: go, to: Shipped}       | duplicate-key | line 3
            {from: Created, on: ship, to: {a: b}}                | type-mismatch | one name
            {from: Created, on: ship, to: }                      | type-mismatch | give it a name
            {from: [], on: ship, to: Shipped}                    | type-mismatch | give it a name
            {from: Created, always: maybe, to: Shipped}          | type-mismatch | always: true
            Created -> Shipped                                   | type-mismatch | {from: A
            {from: Created, to: Shipped}                         | syntax        | add 'on'
            {on: ship, to: Shipped}                              | syntax        | name its source
            {from: Created, on: ship, always: true, to: Shipped} | syntax        | keep one
            {from: Created, on: ship, if: ! g(), to: Shipped}    | syntax        | quote this
            {from: Created, on: ship, if: !paid , to: Shipped}   | syntax        | quote this
            {from: Created, on: ship, if: !g(), to: Shipped}     | syntax        | quote this
            {from: *, on: ship, to: Shipped}                     | syntax        | quote this
            {from: Created, on: ship, if: g, to: Shipped}        | unknown-field | write g()
            {from: Created, after: 5 mins, to: Shipped}          | type-mismatch | 30m
            {from: Created, on: ship, to: [Shipped, Created]}    | unsupported   | nondeterministic
            {from: Created, epsilon: true, to: Shipped}          | unsupported   | nondeterministic: true
            {from: Created, on: ship, raise: shpi, to: Shipped}  | unknown-event | did you mean 'ship'?
            {from: Created, on: ship, if: ready(), to: Shipped}  | unbound-name  | .guard(
            """)
    void oneMistakeInATransitionIsOneFinding(String transition, String code, String help) {
        Diagnostic found = only(HEAD + "  - " + transition);

        assertThat(found.code()).isEqualTo(code);
        assertThat(found.line()).isEqualTo(3);
        assertThat(found.help()).contains(help);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                   | syntax 1:1
            `# only a comment`                                   | syntax 1:1
            just words                                           | type-mismatch 1:1
            workflow: w                                          | syntax 1:11
            states: [A, A]\\nallow: dead-end                     | duplicate-key 1:13
            states: {A: {final: maybe}}                          | type-mismatch 1:21
            states: {A: {finall: true}}                          | unknown-key 1:14
            states: {A: final}                                   | type-mismatch 1:13
            states: [{A: {final: true}}]                         | type-mismatch 1:10
            states: {"*": {final: true}}                         | unsupported 1:10
            states: {A: {final: true, allow: dead-ends}}         | type-mismatch 1:34
            states: {A: {final: true}}\\nallow: unknown-state    | type-mismatch 2:8
            states: {A: {final: true}}\\nversion: 0              | type-mismatch 2:10
            states: {A: {final: true}}\\nversion: 1.5            | type-mismatch 2:10
            states: {A: {final: true}}\\nversion: 9999999999     | type-mismatch 2:10
            states: {A: {final: true}}\\ninitial: Start          | unknown-state 2:10
            states: {A: {final: true}}\\nrules: {r: {}}          | syntax 2:9
            states: {A: {final: true}}\\n---\\nstates: [B]       | syntax 3:1
            states:\\n\\tA:                                      | syntax 2:1
            states: [A, B                                        | syntax 1:14
            states: ["A, B]                                      | syntax 1:10
            states: &all [*all]                                  | syntax 1:15
            """)
    void oneMistakeInAFileIsOneFinding(String yaml, String finding) {
        assertThat(findings(yaml.translateEscapes())).containsExactly(finding);
    }

    @Test
    void aNoBreakSpaceIsNamed() {
        assertThat(only("workflow:\u00A0w\nstates: [A]").toString()).contains("no-break space", "<string>:1:10");
    }

    @Test
    void aLineBreakThatEditorsHideIsNamed() {
        assertThat(only("# one\u2028two\nstates: [A]").toString()).contains("U+2028", "<string>:1:6");
    }

    @Test
    void aFindingPointsPastAnAnchor() {
        assertThat(only("states: [A]\ntransitions: {from: A, on: e, if: &zz \"zz > 1\"}")
                        .toString())
                .contains("unknown field 'zz'", "<string>:2:40");
    }

    @Test
    void aMarkdownFenceIsNamed() {
        assertThat(only("```yaml\nstates: [A]\n```").message()).contains("Markdown fence");
    }

    @Test
    void tabIndentationIsNamed() {
        assertThat(only("states:\n\tA:\n").message()).contains("tab");
    }

    @Test
    void aFormerNameStandsForOneStateAndIsNotForTransitions() {
        assertThat(findings("""
                states: {A: {was: [B, Old]}, B: {was: Old, final: true}}
                transitions: [{from: A, on: go, to: B}, {from: Old, on: stop, to: B}]
                """)).containsExactly("duplicate-key 1:20", "duplicate-key 1:39", "unknown-state 2:48");
    }

    @Test
    void anAmbiguityComesWithTheStepsThatMeetIt() {
        Diagnostic found = only("""
                states: {A: , B: , C: {final: true}}
                transitions:
                  - {from: A, on: go, to: B}
                  - {from: B, on: [stop, halt], to: C}
                  - {from: [A, B], on: halt, to: A}
                """);

        assertThat(found.code()).isEqualTo("ambiguous-transition");
        assertThat(found.run().steps()).containsExactly("go", "halt");
        assertThat(found.help()).contains("line 4");
    }

    @Test
    void aTransitionIsShadowedByAnEarlierOneWithNoGuardOrTheSameGuard() {
        assertThat(findings(HEAD + """
                  - {from: Created, on: a, to: Shipped}
                  - {from: Created, on: a, if: g(), to: Shipped}
                  - {from: Created, on: b, if: g(), to: Shipped}
                  - {from: Created, on: b, if: h(), to: Shipped}
                  - {from: Created, on: b, if: g( ), to: Shipped}
                  - {from: Created, on: b, to: Shipped}
                """)).containsExactly("shadowed-transition 4:5", "shadowed-transition 7:5");
    }

    @Test
    void anyStateConflictsOnlyWithItself() {
        String named = HEAD + """
                  - {from: "*", on: a, do: x, to: Shipped}
                  - {from: Created, on: a, to: Shipped}
                """;

        assertThat(findings(named)).isEmpty();
        assertThat(findings(named + "  - {from: '*', on: a}")).containsExactly("ambiguous-transition 5:5");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{from: A, always: true, to: B}, {from: B, always: true, do: x, to: A}]",
                "[{from: A, always: true, to: B}, {from: B, always: true}]",
                "[{from: A, always: true, if: g(), to: B}, {from: [A, B], always: true, to: A}]",
                "[{from: A, on: ping, raise: pong, to: B}, {from: B, on: pong, raise: ping, to: A}]",
                "[{from: A, on: go, raise: [go, go], to: B}, {from: B, always: true, to: A}]"
            })
    void aLoopThatNoGuardCanEndIsAnError(String transitions) {
        assertThat(only("states: [A, B]\ntransitions: " + transitions).code()).isEqualTo("eventless-loop");
    }

    @Test
    void whatALoopCutsOffIsNotReportedToo() {
        String yaml = """
                states: {A: , B: , Done: {final: true}}
                transitions:
                  - {from: A, always: true, to: B}
                  - {from: B, always: true, to: A}
                  - {from: B, on: finish, to: Done}
                """;

        assertThat(only(yaml).code()).isEqualTo("eventless-loop");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{from: A, always: true, to: B}, {from: B, always: true, if: g(), to: A}]",
                "[{from: A, on: ping, raise: pong, to: B}, {from: B, on: pong, if: g(), raise: ping, to: A}]",
                "[{from: A, on: ping, raise: pong, to: B}, {from: B, on: pong, do: x, raise: ping, to: A}]"
            })
    void aLoopThatMayEndIsNot(String transitions) {
        assertThat(findings("states: [A, B]\ntransitions: " + transitions)).isEmpty();
    }

    @Test
    void findingsOfOneKindAreCountedPastAHundred() {
        String typos = IntStream.range(0, 150)
                .mapToObj(i -> "  - {from: Created, on: e" + i + ", to: Shiped}\n")
                .collect(joining());

        List<Diagnostic> found = Yamls.draft(HEAD + typos).check();

        assertThat(found).hasSize(101);
        assertThat(found.get(100).message()).startsWith("50 more");
    }
}
