package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.example;
import static dev.detent.internal.cli.Invocation.fsm;
import static dev.detent.internal.cli.Invocation.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandTest {
    @TempDir
    Path folder;

    @Test
    void takesAnOrderToDeliveredAndRefusesOneMorePay() {
        assertThat(fsm("run", example("order"), "pay", "ship", "deliver").status())
                .isZero();

        Invocation run = fsm("run", example("order"), "pay", "ship", "deliver", "pay");

        assertThat(run.status()).isOne();
        assertThat(run.out()).isEqualTo("""
                (start)      Created
                pay          Created -> Paid  do: capturePayment
                ship         Paid -> Shipped
                deliver      Shipped -> Delivered (done)
                pay          refused (finished): the instance has finished in 'Delivered'
                """);
    }

    @Test
    void printsAJsonLineForEachStepAndGoesOnAfterARefusal() {
        Invocation run = fsm("run", example("order"), "pay", "cancel", "--guard", "inStock=false", "--json");

        assertThat(run.status()).isOne();
        assertThat(run.out()).isEqualTo("""
                {"event":null,"outcome":"started","states":["Created"],"actions":[],"emitted":[],"messages":[],\
                "data":{},"accepting":false,"done":false,"now":"2026-01-01T00:00:00Z","tasks":[],"children":{}}
                {"event":"pay","outcome":"refused","states":["Created"],"actions":[],"emitted":[],"messages":[],\
                "data":{},"accepting":false,"done":false,"now":"2026-01-01T00:00:00Z","tasks":[],"children":{},\
                "why":"guard","reason":"out of stock","allowed":["cancel"]}
                {"event":"cancel","outcome":"applied","states":["Canceled"],"actions":[],"emitted":[],"messages":[],\
                "data":{},"accepting":true,"done":true,"now":"2026-01-01T00:00:00Z","tasks":[],"children":{}}
                """);
    }

    @Test
    void readsStepsFromStandardInputAsPeopleSaveThem() {
        Invocation piped =
                Invocation.withInput("\uFEFFpay\r\n\r\n  ship \r\n", "run", example("order"), "-", "deliver");

        assertThat(piped).isEqualTo(fsm("run", example("order"), "pay", "ship", "deliver"));
    }

    @Test
    void aFailedStepIsAFindingAndEmitsNothing() throws IOException {
        Path file = write(folder, """
                states: {A: {entry: {emit: hello}}, B: }
                transitions: [{from: A, on: go, emit: m, to: B}, {from: B, always: true, if: more()}]
                """);

        Invocation run = fsm("run", "--json", file, "go");

        assertThat(run.status()).isOne();
        assertThat(run.lines().get(0)).contains("\"emitted\":[\"hello\"]");
        assertThat(run.lines().get(1))
                .contains("\"outcome\":\"failed\",\"states\":[\"A\"],\"actions\":[],\"emitted\":[]");
    }

    @Test
    void anIllegalWorkflowDoesNotRun() throws IOException {
        Invocation run = fsm("run", write(folder, "initial: B\nstates: {A: {final: true}}"));

        assertThat(run.status()).isOne();
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("error[unknown-state]");
    }

    @Test
    void aMisspeltGuardIsAWrongCall() {
        assertThat(fsm("run", example("order"), "--guard", "instock=false"))
                .isEqualTo(new Invocation(2, "", "fsm: unknown guard 'instock'; did you mean 'inStock'?\n"));
    }
}
