package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.StepFailedException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What guards and actions can observe and do, as far as proofs and the minimizer rely on it. */
interface JavaCodeContract extends Contract {
    String SCREENING = """
            events: [pay, screen, ship, skip, note, cancel]
            states: {New: , Checking: , Skipped: , Cleared: , Shipped: {final: true}, Canceled: {final: true}}
            transitions:
              - {from: New, on: pay, do: notify, raise: screen, to: Checking}
              - {from: Checking, on: note}
              - {from: Checking, on: screen, to: Cleared}
              - {from: Checking, on: skip, to: Skipped}
              - {from: Checking, on: cancel, to: Canceled}
              - {from: [Checking, Skipped, Cleared], on: ship, do: x, to: Shipped}
            rules:
              screened first: {never: "^[^screen]* ship"}
            """;

    String APPROVAL = """
            minimize: true
            states: {New: , Manager: , Director: , Done: {final: true}}
            transitions:
              - {from: New, on: small, do: tell, to: Manager}
              - {from: New, on: large, do: tell, to: Director}
              - {from: [Manager, Director], on: approve, if: hasRole(), to: Done}
              - {from: [Manager, Director], on: withdraw, do: tell, to: Done}
              - {from: [Manager, Director], on: expire, if: g(), do: x, to: Done}
            """;

    private Driver.Run<String, String> raising(String event, Journal journal) {
        var draft = Journal.draft(SCREENING).action("notify", call -> call.raise(event));
        assertThat(draft.check()).noneMatch(found -> found.code().startsWith("rule-"));
        return driver().start(draft.compile(), journal);
    }

    @Test
    default void anEventThatJavaRaisesCannotBreakAProvenRuleOrRunItsActions() {
        Journal journal = new Journal();
        var run = raising("ship", journal);

        assertThatThrownBy(() -> run.send("pay"))
                .isInstanceOf(StepFailedException.class)
                .hasMessageContaining("would break the rule 'screened first': New --pay--> Checking --ship--> Shipped");
        assertThat(run.states()).containsExactly("New");
        assertThat(journal.take()).isEmpty();
    }

    @Test
    default void anEventThatJavaRaisesCannotLeadToWhereALaterEventBreaksAProvenRule() {
        var run = raising("skip", new Journal());

        assertThatThrownBy(() -> run.send("pay"))
                .hasMessageContaining("where a run can break the rule 'screened first'");
        assertThat(run.states()).containsExactly("New");
    }

    @Test
    default void anEventThatJavaRaisesIsTakenIfTheRulesStayTrue() {
        assertThat(raising("cancel", new Journal()).send("pay").states()).containsExactly("Canceled");
    }

    @Test
    default void aStepThatItsOwnSetWillFailRunsNoAction() {
        Journal journal = new Journal();
        var run = start("""
                data: {tries: {type: int, default: 0, min: 0, max: 2}}
                states: {Declined: {exit: x}, Counting: , Charged: {entry: {set: {tries: tries + 1}}}}
                transitions:
                  - {from: Declined, on: retry, do: y, to: Counting}
                  - {from: Counting, always: true, if: tries >= 0, to: Charged}
                  - {from: Charged, on: bounce, to: Declined}
                """, journal);
        List.of("retry", "bounce", "retry", "bounce").forEach(run::send);

        assertThatThrownBy(() -> run.send("retry")).hasMessageContaining("'tries' must be at most 2, but is 3");
        assertThat(journal.take()).containsExactly("x", "y", "x", "y");
        assertThat(run.data()).containsEntry("tries", 2L);
    }

    @Test
    default void aSetAsksAGuardAfreshButOnlyOnce() {
        Journal journal = new Journal();
        var run = start("""
                data: {one: {type: bool, default: false}, other: {type: bool, default: false}}
                states: [A]
                transitions: [{from: A, on: go, if: g(), set: {one: g(), other: g()}}]
                """, journal);

        run.send("go");

        assertThat(journal.take()).containsExactly("g?", "g?");
    }

    @Test
    default void aSelectionReadsAContextFieldOnce() {
        AtomicInteger reads = new AtomicInteger();
        var workflow = Journal.draft("""
                context: {level: int}
                states: {A: , Low: , High: , Neither: }
                transitions:
                  - {from: A, on: go, if: context.level > 1, to: High}
                  - {from: A, on: go, if: context.level == 1, to: Low}
                  - {from: A, on: go, to: Neither}
                """)
                .intAccessor("level", journal -> reads.incrementAndGet())
                .compile();

        assertThat(driver().start(workflow, new Journal()).send("go").states()).containsExactly("Low");
    }

    private Driver.Run<String, String> withDirector(Journal journal) {
        var workflow = Journal.draft(APPROVAL)
                .guard("hasRole", call -> call.from().equals("Manager"))
                .action("tell", call -> journal.note(call.from() + ">" + call.to()))
                .compile();
        var run = driver().start(workflow, journal);
        run.send("large");
        return run;
    }

    @Test
    default void javaThatAsksWhichOfSomeMergedStatesItIsInFailsTheStep() {
        var run = withDirector(new Journal());

        for (String event : List.of("approve", "withdraw")) {
            assertThatThrownBy(() -> run.send(event))
                    .isInstanceOf(StepFailedException.class)
                    .hasMessageContaining("from() has no one answer, because 'Manager' and 'Director' were merged");
        }
        assertThat(run.send("expire").states()).containsExactly("Done");
    }

    @Test
    default void javaIsToldAMergedTargetAsItWasDeclared() {
        Journal journal = new Journal();

        assertThat(withDirector(journal).states()).containsExactly("Manager");
        assertThat(journal.take()).containsExactly("New>Director");
    }

    private Driver.Run<String, String> entering(String first, String second) {
        var workflow = Journal.draft("""
                data: {large: {type: bool, default: false}}
                states: {New: , Director: , Manager: }
                transitions:
                  - {from: New, on: go, if: '%s', to: Director}
                  - {from: New, on: go, if: '%s', to: Manager}
                """.formatted(first, second))
                .guard("mayEnter", call -> call.to().equals("Manager"))
                .compile();
        return driver().start(workflow, new Journal());
    }

    @Test
    default void aGuardWhoseAnswerServesTwoTargetsCannotAskForItsTarget() {
        assertThatThrownBy(() -> entering("mayEnter() && large", "mayEnter()").send("go"))
                .hasMessageContaining("to() has no one answer");
    }

    @Test
    default void aGuardIsToldTheTargetThatItsAnswerIsAbout() {
        assertThat(entering("large && mayEnter()", "!large && mayEnter()")
                        .send("go")
                        .states())
                .containsExactly("Manager");
        assertThat(entering("!mayEnter()", "mayEnter()").send("go").states()).containsExactly("Manager");
    }

    @Test
    default void javaInASetOfStatesIsToldTheSourceOfItsOwnTransition() {
        Journal journal = new Journal();
        var workflow = Journal.draft("""
                nondeterministic: true
                states: [New, X, Y, Z]
                transitions:
                  - {from: New, on: split, to: X}
                  - {from: New, on: split, to: Y}
                  - {from: Y, on: go, do: tell, to: Z}
                """)
                .action("tell", call -> journal.note(call.from() + ">" + call.to()))
                .compile();

        List.of("split", "go").forEach(driver().start(workflow, journal)::send);

        assertThat(journal.take()).containsExactly("Y>Z");
    }

    @Test
    default void aGuardWhoseAnswerServesTwoRegionsCannotAskForItsSource() {
        var workflow = Journal.draft("""
                states:
                  Review:
                    parallel: true
                    states: {First: {states: [Manager, Signed]}, Second: {states: [Director, Countersigned]}}
                transitions:
                  - {from: Manager, on: approve, if: hasRole(), to: Signed}
                  - {from: Director, on: approve, if: hasRole(), to: Countersigned}
                """)
                .guard("hasRole", call -> call.from().equals("Manager"))
                .compile();
        var run = driver().start(workflow, new Journal());

        assertThatThrownBy(() -> run.send("approve"))
                .hasMessageContaining("bind it under a name of its own for each state");
        assertThat(run.states()).containsExactly("Manager", "Director");
    }
}
