package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Diagnostic;
import dev.detent.PermanentFailureException;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A proof assumes no more of Java than the interpreter makes true. */
class RulesAndJavaTest {
    private static final String RETRIES = """
            data: {tries: {type: int, default: 0, min: 0, max: 3}}
            states: {Declined: , Waiting: , Charged: {entry: {set: {tries: tries + 1}}}, Done: {final: true}}
            rules: {at most 3 retries: {never: "(retry .*){3} retry"}}
            transitions:
              - {from: Charged, on: bounce, to: Declined}
              - {from: Charged, on: settle, to: Done}
            """;

    /** An action raises {@code ship} ahead of the declared {@code screen}. */
    private static final String SCREENING = """
            data: {amount: decimal}
            states: {New: , Checking: , Cleared: , Shipped: {final: true}}
            transitions:
              - {from: New, on: pay, do: notify, raise: screen, to: Checking}
              - {from: Checking, on: screen, to: Cleared}
              - {from: [Checking, Cleared], on: ship, to: Shipped}
            """;

    private static List<String> codes(String yaml) {
        return Yamls.draft(yaml).check().stream().map(Diagnostic::code).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"g()", "context.ok"})
    void aSetMayGetAnotherAnswerThanTheGuardBeforeIt(String query) {
        String yaml = """
                data: {seen: {type: bool, default: true}}
                context: {ok: bool}
                states: {A: , B: , C: {final: true}, Bad: {final: true}}
                transitions:
                  - {from: A, on: go, if: %1$s, set: {seen: %1$s}, to: B}
                  - {from: B, always: true, if: "!seen", to: Bad}
                  - {from: B, always: true, to: C}
                rules: {r: {never: "@Bad"}}
                """.formatted(query);

        assertThat(Workflows.parse(yaml, Map.class).guard("g", call -> true).check())
                .singleElement()
                .satisfies(found ->
                        assertThat(found.message()).contains("neither proven nor refuted", "what Java answers"));
    }

    @Test
    void aRuleMayRelyOnABoundThatFailsTheStepBeforeItsActions() {
        assertThat(codes(RETRIES + """
                  - {from: Declined, on: retry, do: x, to: Waiting}
                  - {from: Waiting, always: true, to: Charged}
                """)).containsExactly("overflow");
    }

    @ParameterizedTest
    @ValueSource(strings = {"always: true, if: g()", "on: count"})
    void aRuleMayNotRelyOnABoundThatFailsTheStepAfterAnAction(String trigger) {
        String yaml = RETRIES + """
                  - {from: Declined, on: retry, do: x, %sto: Waiting}
                  - {from: Waiting, %s, to: Charged}
                """.formatted(trigger.startsWith("on") ? "raise: count, " : "", trigger);

        List<Diagnostic> found = Yamls.draft(yaml.replace("(retry .*){3} retry", "(@Charged .*){3} @Charged"))
                .check();

        assertThat(found).map(Diagnostic::code).containsExactly("overflow", "rule-unproven");
        assertThat(found.get(0).message())
                .isEqualTo("setting 'tries' can fail a step after the action 'x' has run in it");
        assertThat(found.get(0).run().steps()).hasSize(7).endsWith("retry");
        assertThat(found.get(1).message()).contains("setting 'tries' fails only after an action has run");
        // Once the retries are used up, nothing leads on.
        assertThat(codes(yaml.replace("do: x", "if: tries < 3, do: x"))).containsExactly("cannot-finish");
    }

    @Test
    void aLateFailureIsFoundThoughTheBoundIsFarFromTheDefault() {
        assertThat(codes("""
                data: {n: {type: int, default: 0, max: 1000000}}
                states: {A: , B: {final: true}}
                transitions:
                  - {from: A, on: retry, do: x, raise: count}
                  - {from: A, on: count, set: {n: n + 1}}
                  - {from: A, on: stop, to: B}
                """)).containsExactly("overflow");
    }

    @Test
    void aGuardCannotChangeThePayloadOfAnEventThatIsThenDeferred() {
        Map<String, Object> payload = new HashMap<>(Map.of("n", 1));
        var instance = Workflows.parse("""
                data: {n: {type: int, default: 0}}
                events: {ship: {n: int}, pay: }
                states: {A: {defer: ship}, B: , C: {final: true}}
                transitions:
                  - {from: A, on: ship, if: g(), to: C}
                  - {from: A, on: pay, to: B}
                  - {from: B, on: ship, set: {n: event.n}, to: C}
                """)
                .guard("g", call -> payload.put("n", 99) == null)
                .compile()
                .start();

        instance.fire("ship", payload);
        instance.fire("pay");

        assertThat(instance.data()).containsEntry("n", 1L);
    }

    @Test
    void aValueFromJavaDoesNotHideABoundInTheSameSet() {
        List<String> ran = new ArrayList<>();
        var instance = Workflows.parse("""
                data: {ok: {type: bool, default: true}, n: {type: int, default: 0, max: 0}}
                states: {A: , B: {entry: {set: {ok: g(), n: n + 1}}}}
                transitions: [{from: A, on: go, do: x, to: B}]
                """)
                .guard("g", call -> true)
                .action("x", call -> ran.add("x"))
                .compile()
                .start();

        assertThatThrownBy(() -> instance.fire("go")).hasMessageContaining("'n' must be at most 0");
        assertThat(ran).isEmpty();
    }

    private static Workflow<String, String, Void> shippingAtOnce(String yaml) {
        return Workflows.parse(yaml)
                .action("notify", call -> call.raise("ship"))
                .compile();
    }

    @Test
    void aRaiseIsRefusedOnlyForTheInstancesThatARuleIsGiven() {
        var workflow = shippingAtOnce(SCREENING + "rules: {r: {given: amount > 100, never: '^[^screen]* ship'}}");

        assertThat(workflow.startWith(Map.of("amount", 100)).fire("pay").states())
                .containsExactly("Shipped");
        assertThatThrownBy(() -> workflow.startWith(Map.of("amount", 250)).fire("pay"))
                .isInstanceOf(StepFailedException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"forbid: {from: New, to: Shipped}", "must: pay screen ship", "never: pay ship"})
    void eachKindOfRuleIsKeptAlsoInAStartAndAfterARestore(String rule) {
        String yaml = SCREENING + "rules: {r: {" + rule + "}}";
        var workflow = shippingAtOnce(yaml);
        var restored = workflow.restore(workflow.startWith(Map.of("amount", 1)).snapshot());
        var payingAtOnce = shippingAtOnce(yaml.replace("New: ,", "New: {entry: {raise: pay}},"));

        assertThatThrownBy(() -> restored.fire("pay")).hasMessageContaining("the rule 'r'");
        assertThatThrownBy(() -> payingAtOnce.startWith(Map.of("amount", 1))).hasMessageContaining("the rule 'r'");
    }

    @Test
    void theNoteOnRedundantStatesNamesTheJavaThatCouldTellThemApart() {
        assertThat(Yamls.only("""
                states: {New: , Manager: , Director: , Done: {final: true}}
                transitions:
                  - {from: New, on: small, to: Manager}
                  - {from: New, on: large, to: Director}
                  - {from: [Manager, Director], on: approve, if: g(), do: x, to: Done}
                  - {from: New, on: drop, if: h(), to: Done}
                """).message())
                .isEqualTo("no inputs tell 'Manager' and 'Director' apart, "
                        + "unless the guard 'g' or the action 'x' asks for their names");
    }

    @Test
    void aSetOfStatesThatARuleNamesDoesNotMerge() {
        var workflow = Yamls.compile("""
                nondeterministic: true
                minimize: true
                states: [New, Bad, Good]
                transitions: [{from: New, on: go, to: Good}, {from: [Bad, Good], on: back, to: New}]
                rules: {r: {never: '@Bad'}}
                """);

        assertThat(workflow.start().fire("go").states()).containsExactly("Good");
    }

    @Test
    void aRaisedEventMayNotLeadWhereARetryOfAParkedTaskBreaksTheRule() {
        var instance = Workflows.parse("""
                        data: {skipped: {type: bool, default: false}}
                        states: {Live: {task: work, states: [New, Checking, Cleared]}, Bad: {final: true}}
                        transitions:
                          - {from: New, on: pay, do: notify, raise: screen, to: Checking}
                          - {from: Checking, on: screen, to: Cleared}
                          - {from: Checking, on: skip, set: {skipped: true}, to: Cleared}
                          - {from: Live, done: true, if: skipped, to: Bad}
                        rules: {never bad: {given: "!skipped", never: "@Bad"}}
                        """)
                .action("notify", call -> call.raise("skip"))
                .task("work", attempt -> {
                    throw new PermanentFailureException("down");
                })
                .compile()
                .start();

        assertThatThrownBy(() -> instance.fire("pay"))
                .isInstanceOf(StepFailedException.class)
                .hasMessageContaining("never bad");
    }
}
