package dev.detent.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.PermanentFailureException;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A task keeps its key for as long as an earlier call may have taken effect unknown to the instance. */
interface TaskKeyContract extends Contract {
    String PAYMENT = """
            data: {order: {type: int, default: 17}, problem: {type: string, default: ""}}
            states:
              New:
              Live: {states: {Charging: {task: {run: charge}}}}
            transitions:
              - {from: New, on: pay, to: Charging}
              - {from: Charging, on: cancel, to: New}
              - {from: Charging, on: again, to: Charging}
              - {from: Charging, after: 1d, to: New}
              - {from: Live, on: next, set: {order: order + 1}, to: New}
            """;

    String ENDINGS = """
              - {from: Charging, done: true, emit: paid, to: New}
              - {from: Charging, failed: true, set: {problem: event.error}, to: New}
            """;

    String RETRYING = PAYMENT.replace("run: charge", "run: charge, attempts: 3, backoff: 1h");

    private VersionedRun started(String yaml) {
        return new VersionedRun(driver()).start(yaml);
    }

    /** Returns a letter for each attempt, which is the same for attempts with the same key. */
    private static String keysOf(VersionedRun run) {
        List<String> distinct = run.keys().stream().distinct().toList();
        return run.keys().stream()
                .map(key -> Character.toString('a' + distinct.indexOf(key)))
                .collect(joining());
    }

    @Test
    default void theKeyOutlastsFailuresAndChangesAfterASuccess() {
        VersionedRun payment =
                started(PAYMENT + ENDINGS).willThrow(new IOException()).willThrow(new IOException());

        assertThat(keysOf(payment.send("pay", "pay", "pay", "pay"))).isEqualTo("aaab");
    }

    @Test
    default void theKeyChangesAfterAPermanentFailure() {
        VersionedRun payment =
                started(PAYMENT + ENDINGS).willThrow(new IOException()).willThrow(new PermanentFailureException("no"));

        assertThat(keysOf(payment.send("pay", "pay", "pay"))).isEqualTo("aab");
    }

    @Test
    default void theKeyOutlastsAnAbandonedTaskAndARestore() {
        VersionedRun payment =
                started(RETRYING + ENDINGS).willThrow(new IOException()).willThrow(new IOException());

        payment.send("pay", "again", "cancel").deploy(1, RETRYING + ENDINGS).send("pay", "pay");

        assertThat(keysOf(payment)).isEqualTo("aaab");
    }

    @Test
    default void theKeyOutlastsAParkedTask() {
        assertThat(keysOf(started(PAYMENT).willThrow(new IOException()).send("pay", "again", "again")))
                .isEqualTo("aab");
    }

    @Test
    default void aLateSuccessChangesTheKeyWithoutANewRevision() {
        VersionedRun payment = started(PAYMENT + ENDINGS).willSucceedAfter("2d").send("pay");

        assertThat(payment.heard()).containsExactly("late success");
        assertThat(payment.snapshot()).contains("\"revision\":2").doesNotContain("unsettledKeys");
        assertThat(keysOf(payment.send("pay"))).isEqualTo("ab");
    }

    @Test
    default void aLateFailureChangesTheKeyOnlyIfItIsPermanent() {
        VersionedRun payment = started(PAYMENT + ENDINGS)
                .willThrowAfter("2d", new IOException())
                .willThrowAfter("2d", new PermanentFailureException("no"));

        assertThat(keysOf(payment.send("pay", "pay", "pay"))).isEqualTo("aab");
        assertThat(payment.heard()).containsExactly("late failure", "late failure", "paid");
    }

    @Test
    default void aKeyExpressionIsEvaluatedAtEachEntry() {
        VersionedRun payment = started(keyed("order") + ENDINGS);

        payment.send("pay")
                .willThrow(new IOException())
                .deploy(2, keyed("order"))
                .send("pay", "next", "pay");

        assertThat(payment.keys()).containsExactly("17", "17", "18");
    }

    @Test
    default void aKeyExpressionThatFailsFailsTheTaskAndNotTheStep() {
        VersionedRun payment =
                started(keyed("1 / (order - 17)") + ENDINGS).send("pay").at("0s");

        assertThat(payment.keys()).isEmpty();
        assertThat(payment.data().get("problem")).asString().startsWith("the task has no key: ");
    }

    @Test
    default void aTaskThatAnUpgradeAddsGetsTheKeyOfItsExpression() {
        VersionedRun payment =
                started(PAYMENT.replace("{task: {run: charge}}", "")).send("pay");

        assertThat(payment.deploy(2, keyed("order")).keys()).containsExactly("17");
    }

    private static String keyed(String expression) {
        return PAYMENT.replace("run: charge", "run: charge, key: " + expression);
    }

    @Test
    default void regionsThatShareAKeyEachGetTheirOwnResult() {
        VersionedRun both = started("""
                data: {order: {type: int, default: 17}}
                states:
                  Both:
                    parallel: true
                    states:
                      L: {states: {A: {task: {run: charge, key: order}}, A2: }}
                      R: {states: {B: {task: {run: capture, key: order}}, B2: }}
                transitions: [{from: A, done: true, to: A2}, {from: B, done: true, to: B2}]
                """);

        assertThat(both.states()).containsExactly("A2", "B2");
        assertThat(both.tasks()).containsExactlyInAnyOrder("charge", "capture");
        assertThat(both.keys()).containsExactly("17", "17");
        assertThat(both.heard()).isEmpty();
    }

    @Test
    default void anInvocationGoesOnWithItsKeyWhenItsTaskIsRenamed() {
        VersionedRun payment = started(RETRYING).willThrow(new IOException()).send("pay");

        payment.deploy(2, RETRYING.replace("run: charge", "run: capture")).at("1h");

        assertThat(payment.tasks()).containsExactly("charge", "capture");
        assertThat(keysOf(payment)).isEqualTo("aa");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    default void theKeyFollowsATaskThatMovesToTheParent(boolean isAbandoned) {
        String moved = RETRYING.replaceAll("Live: .*", "Live: {task: {run: charge, attempts: 3}, states: [Charging]}");
        VersionedRun payment = started(RETRYING).willThrow(new IOException()).send("pay");

        if (isAbandoned) {
            payment.send("cancel").deploy(2, moved).send("pay");
        } else {
            payment.deploy(2, moved).at("1h");
        }

        assertThat(keysOf(payment)).isEqualTo("aa");
    }

    @Test
    default void theKeyFollowsARenamedStateBackAndForward() {
        String renamed = (PAYMENT + ENDINGS).replace("Charging", "Paying").replace("{task", "{was: Charging, task");
        VersionedRun payment =
                started(PAYMENT + ENDINGS).willThrow(new IOException()).willThrow(new IOException());

        payment.send("pay")
                .deploy(2, renamed)
                .send("pay")
                .deploy(1, PAYMENT + ENDINGS)
                .send("pay");

        assertThat(keysOf(payment)).isEqualTo("aaa");
    }

    @Test
    default void aParkedTaskKeepsItsErrorForALaterVersionsFailedTransition() {
        VersionedRun payment =
                started(PAYMENT).willThrow(new IOException("no reply")).send("pay");

        assertThat(payment.deploy(2, PAYMENT).snapshot()).contains("\"status\":\"parked\"", "no reply");
        assertThat(payment.deploy(3, PAYMENT + ENDINGS).states()).containsExactly("New");
        assertThat(payment.data()).containsEntry("problem", "no reply");
        assertThat(keysOf(payment.send("pay"))).isEqualTo("aa");
    }

    @Test
    default void aFailureThatEveryGuardRefusesIsParkedAndTheTimersGoOn() {
        String guarded = PAYMENT + ENDINGS.replace("failed: true,", "failed: true, if: event.error == \"stolen\",");
        VersionedRun payment =
                started(guarded).willThrow(new IOException("no reply")).send("pay");

        assertThat(payment.snapshot()).contains("\"status\":\"parked\"");
        assertThat(payment.at("1d").states()).containsExactly("New");
    }

    @Test
    default void aSuccessAfterTheTimeOutCountsForAParkedTask() {
        String yaml = PAYMENT.replace("run: charge", "run: charge, timeout: 1m")
                + "  - {from: Charging, done: true, emit: paid, to: New}";

        VersionedRun payment = started(yaml).willSucceedAfter("1h").send("pay");

        assertThat(payment.heard()).containsExactly("paid");
        assertThat(keysOf(payment.send("pay"))).isEqualTo("ab");
    }
}
