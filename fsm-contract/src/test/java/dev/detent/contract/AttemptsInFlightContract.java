package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.PermanentFailureException;
import dev.detent.Task;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the runtimes that make attempts in the background do when a step races with an attempt. */
interface AttemptsInFlightContract {
    Task<Void> CHARGED = attempt -> Map.of("receipt", "late");

    FamilyFixture family();

    private FamilyDriver.Member charging() {
        FamilyDriver.Member order = family().start(CompensationContract.SAGA);
        family().awaitCalls("charge");
        return order;
    }

    @Test
    default void anUndoDoesNotOvertakeItsTask() {
        Runnable reply = family().holding("charge", CHARGED);
        FamilyDriver.Member order = charging();

        order.send("cancel");
        family().assertCallsStay("charge");
        reply.run();

        family().awaitState(order, "Canceled");
        assertThat(family().calls()).containsExactly("charge", "refund");
        assertThat(family().attemptsAt("refund").get(0).result()).contains(Map.of("receipt", "late"));
    }

    @Test
    default void aTaskThatIsRefusedWhileItsUndoWaitsIsNotUndone() {
        Runnable reply = family().holding("charge", attempt -> {
            throw new PermanentFailureException("declined");
        });
        FamilyDriver.Member order = charging();

        order.send("cancel");
        reply.run();

        family().awaitState(order, "Canceled");
        assertThat(family().calls()).containsExactly("charge");
    }

    @Test
    default void aTaskThatSucceedsAfterItsStateWasLeftIsUndoneByItself() {
        Runnable reply = family().holding("charge", CHARGED);
        FamilyDriver.Member order = charging();

        order.send("leave");
        reply.run();

        family().awaitCalls("charge", "refund");
        assertThat(order.view().states()).containsExactly("Kept");
    }

    @Test
    default void anUndoWaitsForAnAttemptThatHasTimedOutAndRunsAgainIfThatSucceedsLaterStill() {
        Runnable reply = family().holding("charge", CHARGED);
        FamilyDriver.Member order = charging();
        order.send("cancel");

        family().clock.advance(Duration.ofMinutes(2));
        family().assertCallsStay("charge");
        family().clock.advance(Duration.ofMinutes(5));
        family().awaitState(order, "Canceled");
        assertThat(family().calls()).containsExactly("charge", "refund");
        reply.run();

        family().awaitCalls("charge", "refund", "refund");
        assertThat(family().attemptsAt("refund").get(1).result()).contains(Map.of("receipt", "late"));
    }

    @Test
    default void aChildThatIsCanceledWithATaskInFlightUndoesItAfterItsReply() {
        Runnable reply = family().holding("pick", attempt -> null);
        FamilyDriver.Member order = family().file("line", ChildrenContract.PICKED_LINE)
                .start(ChildrenContract.ORDER, ChildrenContract.lines("tea"));
        FamilyDriver.Member line = order.child("line", "tea");
        family().awaitCalls("pick");

        order.send("leave");
        family().eventually(() -> assertThat(line.view().isCanceled()).isTrue());
        family().assertCallsStay("pick");
        reply.run();

        family().awaitCalls("pick", "putBack");
    }
}
