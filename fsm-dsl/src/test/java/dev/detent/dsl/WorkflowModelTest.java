package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.detent.Diagnostic;
import dev.detent.InvalidWorkflowException;
import dev.detent.Limit;
import dev.detent.Workflow;
import dev.detent.model.EffectModel;
import dev.detent.model.EventModel;
import dev.detent.model.FieldModel;
import dev.detent.model.RuleModel;
import dev.detent.model.StateModel;
import dev.detent.model.TaskModel;
import dev.detent.model.TransitionModel;
import dev.detent.model.WorkflowModel;
import java.io.IOException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkflowModelTest {
    private static final String CLAIM = """
            workflow: claim
            version: 3
            description: An insurance claim
            data:
              amount: {type: decimal, min: 0}
              tries: {type: int, default: 0, max: 3}
              notes: {type: list, default: [new]}
            context: {trusted: bool}
            events:
              submit: {by: string}
              approve:
              retry:
            states:
              Draft: {description: Not sent yet, tags: [open], was: [New], exit: save}
              Review:
                states:
                  Last: {history: deep}
                  Checking: {defer: retry}
                  Checked: {final: true}
              Paying:
                task: {run: transfer, attempts: 3, backoff: 2s, timeout: 1m, result: {receipt: string}}
              Paid: {final: true}
              Lost: {accepting: true}
            transitions:
              - {from: Draft, on: [submit, retry], to: Last}
              - from: Checking
                on: approve
                description: The usual way
                if: context.trusted && covered()
                reason: not covered
                set: {tries: "1", amount: amount}
                do: save
                emit: approved
                to: Checked
              - {from: Review, done: true, if: covered(), to: Paying}
              - {from: Review, after: 1h30m, to: Draft}
              - {from: Paying, done: true, to: Paid}
              - {from: "*", on: retry}
            rules:
              reviewed: {forbid: {from: Draft, to: Paid}}
              small: {given: amount > 5, never: approve approve}
              sent: {must: submit .*}
            """;

    private final WorkflowModel claim = Workflows.parse(CLAIM).model();

    private StateModel state(String name) {
        return claim.state(name).orElseThrow();
    }

    @Test
    void describesADraftThatHasNoJavaBound() {
        assertThat(claim.name()).isEqualTo("claim");
        assertThat(claim.version()).isEqualTo(3);
        assertThat(claim.description()).contains("An insurance claim");
        assertThat(claim.guardNames()).containsExactly("covered");
        assertThat(claim.actionNames()).containsExactly("save");
        assertThat(claim.taskNames()).containsExactly("transfer");
    }

    @Test
    void givesTheStatesAsATree() {
        assertThat(claim.states())
                .extracting(StateModel::name)
                .containsExactly("Draft", "Review", "Paying", "Paid", "Lost");
        assertThat(claim.allStates())
                .extracting(StateModel::name)
                .containsExactly("Draft", "Review", "Last", "Checking", "Checked", "Paying", "Paid", "Lost");
        assertThat(state("Review").kind()).isEqualTo(StateModel.Kind.COMPOUND);
        assertThat(state("Review").parent()).isEmpty();
        assertThat(state("Review").substates())
                .extracting(StateModel::kind, StateModel::parent, StateModel::isFinal)
                .containsExactly(
                        tuple(StateModel.Kind.DEEP_HISTORY, Optional.of("Review"), false),
                        tuple(StateModel.Kind.LEAF, Optional.of("Review"), false),
                        tuple(StateModel.Kind.LEAF, Optional.of("Review"), true));
    }

    @Test
    void fillsInTheInitialStatesThatAreNotWritten() {
        assertThat(claim.initial()).containsExactly("Draft");
        assertThat(state("Review").initial()).containsExactly("Checking");
        assertThat(state("Last").initial()).isEmpty();
    }

    @Test
    void givesTheSettingsOfAState() {
        assertThat(state("Draft").description()).contains("Not sent yet");
        assertThat(state("Draft").tags()).containsExactly("open");
        assertThat(state("Draft").formerNames()).containsExactly("New");
        assertThat(claim.state("New")).isEmpty();
        assertThat(state("Draft").exit()).extracting(EffectModel::name).containsExactly(Optional.of("save"));
        assertThat(state("Checking").deferredEvents()).containsExactly("retry");
        assertThat(claim.allStates())
                .filteredOn(state -> !state.isReachable())
                .extracting(StateModel::name, StateModel::isAccepting)
                .containsExactly(tuple("Lost", true));
    }

    @Test
    void givesATaskWithItsResult() {
        TaskModel task = state("Paying").task().orElseThrow();

        assertThat(task.attempts()).isEqualTo(3);
        assertThat(task.backoff()).hasSeconds(2);
        assertThat(task.timeout()).contains(Duration.ofMinutes(1));
        assertThat(task.result()).extracting(FieldModel::name).containsExactly("receipt");
    }

    @Test
    void givesATransitionWithItsGuardAndEffects() {
        TransitionModel approve = claim.transitions().get(1);

        assertThat(approve.description()).contains("The usual way");
        assertThat(approve.guard()).contains("context.trusted && covered()");
        assertThat(approve.reason()).contains("not covered");
        assertThat(approve.delay()).isEmpty();
        assertThat(approve.effects())
                .extracting(EffectModel::kind, EffectModel::name)
                .containsExactly(
                        tuple(EffectModel.Kind.SET, Optional.empty()),
                        tuple(EffectModel.Kind.DO, Optional.of("save")),
                        tuple(EffectModel.Kind.EMIT, Optional.of("approved")));
        assertThat(approve.effects().get(0).assignments())
                .containsExactly(entry("tries", "1"), entry("amount", "amount"));
    }

    @Test
    void givesTimersAndTransitionsFromAnyState() {
        assertThat(claim.transitions().get(3).trigger()).isEqualTo(TransitionModel.Trigger.AFTER);
        assertThat(claim.transitions().get(3).delay()).contains(Duration.ofMinutes(90));
        assertThat(claim.transitions().get(5).sources()).containsExactly(TransitionModel.ANY_STATE);
        assertThat(claim.transitions().get(5).targets()).isEmpty();
    }

    @Test
    void givesDefaultsAndBoundsInTheirJavaTypes() {
        Optional<?> none = Optional.empty();

        assertThat(claim.data())
                .extracting(FieldModel::type, FieldModel::defaultValue, FieldModel::min, FieldModel::max)
                .containsExactly(
                        tuple(FieldModel.Type.DECIMAL, none, Optional.of(BigDecimal.ZERO), none),
                        tuple(FieldModel.Type.INT, Optional.of(0L), none, Optional.of(3L)),
                        tuple(FieldModel.Type.LIST, Optional.of(List.of("new")), none, none));
        assertThat(claim.context()).extracting(FieldModel::type).containsExactly(FieldModel.Type.BOOL);
        assertThat(claim.events()).extracting(EventModel::name).containsExactly("submit", "approve", "retry");
        assertThat(claim.events().get(0).payload()).extracting(FieldModel::name).containsExactly("by");
    }

    @Test
    void givesRulesWithoutProvingThem() {
        Optional<?> none = Optional.empty();

        assertThat(claim.rules())
                .extracting(RuleModel::kind, RuleModel::given, RuleModel::pattern, RuleModel::source, RuleModel::target)
                .containsExactly(
                        tuple(RuleModel.Kind.FORBID, none, none, Optional.of("Draft"), Optional.of("Paid")),
                        tuple(
                                RuleModel.Kind.NEVER,
                                Optional.of("amount > 5"),
                                Optional.of("approve approve"),
                                none,
                                none),
                        tuple(RuleModel.Kind.MUST, none, Optional.of("submit .*"), none, none));
        String broken = "pattern: a b\nrules: {r: {never: a}}";
        assertThat(Workflows.parse(broken).check()).extracting(Diagnostic::code).contains("rule-violated");
        assertThat(Workflows.parse(broken).model().rules()).hasSize(1);
    }

    @Test
    void saysWhereEachPartWasWritten() {
        assertThat(state("Review").position()).hasToString("<string>:15:3");
        assertThat(claim.data().get(1).position().line()).isEqualTo(6);
        assertThat(claim.events().get(1).position().line()).isEqualTo(11);
        assertThat(claim.transitions().get(1).position().line()).isEqualTo(26);
        assertThat(claim.rules().get(0).position().line()).isEqualTo(40);
        WorkflowModel built =
                Workflows.define("w", String.class, String.class).finals("A").model();
        assertThat(built.states().get(0).position().file()).isEqualTo("WorkflowModelTest.java");
    }

    @Test
    void isTheSameForYamlTheBuilderAndScxml(@TempDir Path folder) throws IOException {
        WorkflowModel yaml = Workflows.parse("""
                workflow: door
                states: {Shut: {states: [Free, Locked]}, Open: {final: true}}
                transitions:
                  - {from: Free, on: push, if: "true", raise: lock, to: Open}
                  - {from: Free, on: lock, to: Locked}
                """).model();
        // spotless:off
        WorkflowModel built = Workflows.define("door", String.class, String.class)
                .state("Shut", shut -> shut.states("Free", "Locked")).finals("Open")
                .from("Free").on("push").onlyIf("true").raise("lock").to("Open")
                .from("Free").on("lock").to("Locked")
                .compile().model();
        // spotless:on
        Path scxml = Files.writeString(folder.resolve("door.scxml"), """
                <scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" initial="Shut">
                  <state id="Shut">
                    <state id="Free">
                      <transition event="push" cond="true" target="Open"><raise event="lock"/></transition>
                      <transition event="lock" target="Locked"/>
                    </state>
                    <state id="Locked"/>
                  </state>
                  <final id="Open"/>
                </scxml>
                """);

        assertThat(List.of(built, Workflows.load(scxml).model()))
                .allSatisfy(model -> assertThat(model)
                        .usingRecursiveComparison()
                        .ignoringFieldsOfTypes(yaml.states().get(0).position().getClass())
                        .isEqualTo(yaml));
    }

    @Test
    void givesThePatternWithTheStatesThatWereMadeOfIt() {
        WorkflowModel model = Workflows.parse("pattern: open edit* close").model();

        assertThat(model.pattern()).contains("open edit* close");
        assertThat(model.states()).extracting(StateModel::name).containsExactly("q0", "q1", "q2");
        assertThat(model.events()).extracting(EventModel::name).containsExactly("open", "edit", "close");
        assertThat(model.transitions()).hasSize(3);
    }

    @Test
    void givesANondeterministicWorkflowAsItWasDeclared() {
        WorkflowModel model = Workflows.parse("""
                nondeterministic: true
                states: {A: , B: , C: {final: true}}
                transitions: [{from: A, epsilon: true, to: B}, {from: B, on: a, to: B}, {from: B, on: a, to: C}]
                """).model();

        assertThat(model.isNondeterministic()).isTrue();
        assertThat(model.transitions())
                .extracting(TransitionModel::trigger, TransitionModel::targets)
                .containsExactly(
                        tuple(TransitionModel.Trigger.EPSILON, List.of("B")),
                        tuple(TransitionModel.Trigger.EVENT, List.of("B")),
                        tuple(TransitionModel.Trigger.EVENT, List.of("C")));
    }

    @Test
    void keepsStatesThatAreMerged() {
        WorkflowModel model = Workflows.parse("""
                states: {A: , B: , C: , D: {final: true}}
                transitions: [{from: A, on: b, to: B}, {from: A, on: c, to: C}, {from: [B, C], on: d, to: D}]
                """).minimize().model();

        assertThat(model.isMinimized()).isTrue();
        assertThat(model.states()).hasSize(4);
        assertThat(model.redundantStates()).containsExactly(List.of("B", "C"));
    }

    @Test
    void refusesADraftThatHasErrorsOrExceedsALimit() {
        assertThatThrownBy(() -> Workflows.parse("states: [A]\ninitial: B").model())
                .isInstanceOf(InvalidWorkflowException.class)
                .hasMessageContaining("unknown-state");
        assertThatThrownBy(() -> Workflows.parse(CLAIM).limit(Limit.STATES, 2).model())
                .hasMessageContaining("too-large");
    }

    @Test
    void isBuiltOnlyWhenItIsFirstAskedFor() throws ReflectiveOperationException {
        Workflow<String, String, Void> workflow = Yamls.compile("pattern: a");
        workflow.start().fire("a");
        var cached = workflow.getClass().getDeclaredField("model");
        cached.setAccessible(true);

        assertThat(cached.get(workflow)).isNull();
        assertThat(workflow.model()).isSameAs(workflow.model());
    }

    @Test
    void isNotAffectedByChangesThatFollowCompiling() {
        List<String> notes = new ArrayList<>(List.of("a"));
        var builder = Workflows.define("w", String.class, String.class)
                .data("notes", FieldType.list().orElse(notes))
                .states("A")
                .accepting("A");
        var transition = builder.from("A").on("a").emit("first");
        var workflow = transition.stay().compile();

        notes.add("b");
        transition.emit("second");
        builder.states("B").state("A", state -> state.tags("late").entry("x"));

        WorkflowModel model = workflow.model();
        assertThat(model.data().get(0).defaultValue()).contains(List.of("a"));
        assertThat(model.transitions().get(0).effects()).hasSize(1);
        assertThat(model.states())
                .flatExtracting(StateModel::name, StateModel::tags, StateModel::entry)
                .containsExactly("A", List.of(), List.of());
    }

    @Test
    void hasNoListOrMapThatCanBeChanged() throws ReflectiveOperationException {
        assertUnmodifiable(claim);
    }

    /** Follows every accessor of the model's interfaces, and tries to clear each list and map. */
    private static void assertUnmodifiable(Object value) throws ReflectiveOperationException {
        if (value instanceof List<?> list) {
            if (!list.isEmpty()) {
                assertThatThrownBy(list::clear).isInstanceOf(UnsupportedOperationException.class);
            }
            for (Object item : list) {
                assertUnmodifiable(item);
            }
        } else if (value instanceof Map<?, ?> map && !map.isEmpty()) {
            assertThatThrownBy(map::clear).isInstanceOf(UnsupportedOperationException.class);
        } else if (value instanceof Optional<?> optional && optional.isPresent()) {
            assertUnmodifiable(optional.get());
        } else if (value instanceof Record) {
            for (Method accessor : value.getClass().getInterfaces()[0].getMethods()) {
                if (accessor.getParameterCount() == 0) {
                    assertUnmodifiable(accessor.invoke(value));
                }
            }
        }
    }
}
