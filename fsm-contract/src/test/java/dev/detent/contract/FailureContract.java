package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Action;
import dev.detent.Guard;
import dev.detent.InstanceView;
import dev.detent.InvalidWorkflowException;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A step that fails leaves the instance as it was, and usable. */
interface FailureContract extends Contract {
    String PAYMENT = """
            states: {New: , Paid: , Free: {final: true}, Done: {final: true}}
            transitions:
              - {from: New, on: pay, if: ready(), do: charge, raise: ship, emit: paid, to: Paid}
              - {from: New, on: pay, do: x, to: Free}
              - {from: New, on: look}
              - {from: [New, Paid], on: ship, do: send, to: Done}
            """;

    private Driver.Run<String, String> payment(
            Journal journal,
            Guard<String, String, Journal> ready,
            Action<String, String, Journal> charge,
            Action<String, String, Journal> send) {
        var workflow = Journal.draft(PAYMENT)
                .guard("ready", ready)
                .action("charge", charge)
                .action("send", send)
                .listener(Journal.listener())
                .compile();
        var run = driver().start(workflow, journal);
        journal.take();
        return run;
    }

    private static Action<String, String, Journal> throwing(Throwable thrown) {
        return call -> {
            if (thrown instanceof Error error) {
                throw error;
            }
            throw (Exception) thrown;
        };
    }

    @Test
    default void anActionThatThrowsFailsTheStepAndNothingIsEmitted() {
        Journal journal = new Journal();
        IOException declined = new IOException("declined");
        var run = payment(journal, call -> true, throwing(declined), call -> {});
        String before = run.snapshot();

        assertThatThrownBy(() -> run.send("pay"))
                .isInstanceOf(StepFailedException.class)
                .hasMessageContaining("the action 'charge' failed on New --pay [ready()]--> Paid")
                .cause()
                .isSameAs(declined);
        assertThat(run.snapshot()).isEqualTo(before);
        assertThat(journal.take()).containsExactly("failed in New");
    }

    @Test
    default void anErrorReachesTheCallerAndTheInstanceStaysUsable() {
        Error broken = new LinkageError("broken");
        var run = payment(new Journal(), call -> true, throwing(broken), call -> {});

        assertThatThrownBy(() -> run.send("pay")).isSameAs(broken);
        assertThat(run.send("look").orThrow().to()).isEqualTo("New");
    }

    @Test
    default void aFailureLateInAStepUndoesAllOfItAndForgetsWhatWasRaised() {
        Journal journal = new Journal();
        var run = payment(journal, call -> true, call -> call.raise("ship"), throwing(new IllegalStateException()));

        assertThatThrownBy(() -> run.send("pay")).hasMessageContaining("'send'");
        assertThat(run.send("look").states()).containsExactly("New");
        assertThat(journal.take()).containsExactly("failed in New", "applied look, now in New");
    }

    @Test
    default void aGuardThatThrowsFailsTheStepThoughAnotherTransitionFollowsAndLaterPasses() {
        Journal journal = new Journal();
        AtomicInteger calls = new AtomicInteger();
        var run = payment(journal, call -> 1 / calls.getAndIncrement() > 0, call -> {}, call -> {});

        assertThatThrownBy(() -> run.send("pay"))
                .isInstanceOf(StepFailedException.class)
                .hasMessageContaining("the guard ready()")
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThat(journal.take()).containsExactly("failed in New");
        assertThat(run.send("pay").states()).containsExactly("Done");
    }

    @Test
    default void aGuardCannotRaiseAndAnActionCannotRaiseAnUnknownEvent() {
        Guard<String, String, Journal> raising = call -> {
            call.raise("ship");
            return true;
        };

        assertThatThrownBy(() ->
                        payment(new Journal(), raising, call -> {}, call -> {}).send("pay"))
                .hasMessageContaining("only an action can raise");
        assertThatThrownBy(() -> payment(new Journal(), call -> true, call -> call.raise("fly"), call -> {})
                        .send("pay"))
                .hasMessageContaining("no event 'fly'");
    }

    @Test
    default void aStepOfOverAThousandTransitionsFailsNamingTheLoop() {
        AtomicInteger rounds = new AtomicInteger();
        var workflow = Journal.draft("""
                        states: [Idle, Ping, Pong]
                        transitions:
                          - {from: Idle, on: go, to: Ping}
                          - {from: Ping, always: true, if: more(), to: Pong}
                          - {from: Pong, always: true, if: more(), to: Ping}
                        """)
                .guard("more", call -> rounds.getAndDecrement() > 0)
                .compile();
        var run = driver().start(workflow, new Journal());

        rounds.set(1_000);
        assertThatThrownBy(() -> run.send("go"))
                .isInstanceOf(StepFailedException.class)
                .hasMessageEndingWith(
                        "1,000 transitions: Pong --(always) [more()]--> Ping --(always) [more()]--> Pong");
        assertThat(run.states()).containsExactly("Idle");

        rounds.set(999);
        assertThat(run.send("go").states()).containsExactly("Pong");
    }

    @Test
    default void aStartThatFailsThrows() {
        var workflow = Journal.draft("states: {A: {entry: boom, final: true}}")
                .action("boom", throwing(new IOException()))
                .compile();

        assertThatThrownBy(() -> driver().start(workflow, new Journal()))
                .isInstanceOf(StepFailedException.class)
                .hasMessageContaining("'boom' failed at the start");
    }

    @Test
    default void aListenerThatThrowsCannotFailAStepNorSilenceTheNext() {
        Journal journal = new Journal();
        var workflow = Journal.draft("states: A\ntransitions: {from: A, on: go}")
                .listener(new Listener<>() {
                    @Override
                    public void applied(
                            InstanceView<String, Journal> instance, Outcome.Applied<String, String> outcome) {
                        throw new AssertionError("a broken listener");
                    }
                })
                .listener(Journal.listener())
                .compile();

        assertThat(driver().start(workflow, journal).send("go")).isInstanceOf(Outcome.Applied.class);
        assertThat(journal.take()).contains("applied go, now in A");
    }

    @Test
    default void anActionThatNobodyBoundFailsLoading() {
        assertThatThrownBy(() -> start("states: A\ntransitions: {from: A, on: go, do: capture}", new Journal()))
                .isInstanceOf(InvalidWorkflowException.class)
                .hasMessageContaining("error[unbound-name]: nothing is bound to the action 'capture'");
    }
}
