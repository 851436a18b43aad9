package dev.detent.bench.soak.books;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.detent.bench.soak.books.Difference.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test spoils the right books of one completed order and one canceled order in one way. */
class ReconciliationTest {
    private static final String TEA = "good/order-saga.Fulfilling.3/tea";
    private static final String CUPS = "bad/order-saga.Fulfilling.1/cups";
    private static final ClientCall NOTE = ClientCall.event("good", "note-1", "note");
    private static final ClientCall LATE_NOTE = ClientCall.event("bad", "note-1", "note");
    private static final Answer OPEN = new Answer(Answer.Kind.APPLIED, "Open");

    private final Map<ClientCall, List<Answer>> calls = new HashMap<>(Map.of(
            ClientCall.start("good", List.of("tea")),
            List.of(OPEN, new Answer(Answer.Kind.EXISTS, "")),
            ClientCall.start("bad", List.of("cups", "milk")),
            List.of(OPEN),
            NOTE,
            List.of(OPEN, OPEN),
            LATE_NOTE,
            List.of(new Answer(Answer.Kind.REFUSED, "Canceled"))));
    private final List<JournalEntry> good = new ArrayList<>(List.of(
            event(0, "start", "start", "Open", "opened"),
            event(1, "note", "note-1", "Open", "noted"),
            other(1, "Open"),
            other(2, "Open"),
            step(3, "Charging"),
            step(4, "Reserving", "charged"),
            step(5, "Fulfilling"),
            step(6, "Completed", "invoiced", "finished")));
    private final List<JournalEntry> bad = new ArrayList<>(List.of(
            event(0, "start", "start", "Open", "opened"),
            step(1, "Charging"),
            step(2, "Reserving", "charged"),
            step(3, "Undoing"),
            step(4, "Undoing"),
            step(5, "Canceled", "finished"),
            refusal(5, "note", "note-1", "Canceled")));
    private final List<InstanceRecord> instances = new ArrayList<>(List.of(
            new InstanceRecord("good", "Completed", false, 6, 1, good),
            line(TEA, "Packed", false),
            new InstanceRecord("bad", "Canceled", false, 5, 0, bad),
            line(CUPS, "Packing", true)));
    private final List<Delivery> deliveries = new ArrayList<>(List.of(
            new Delivery("good", 0, 0, "opened"),
            new Delivery("good", 1, 0, "noted"),
            new Delivery("good", 4, 0, "charged"),
            new Delivery("good", 6, 0, "invoiced"),
            new Delivery("good", 6, 1, "finished"),
            new Delivery(TEA, 2, 0, "packed"),
            new Delivery("bad", 0, 0, "opened"),
            new Delivery("bad", 2, 0, "charged"),
            new Delivery("bad", 5, 0, "finished")));
    private final List<Effect> effects = new ArrayList<>(List.of(
            effect("good", "charge", true, false),
            effect("good", "reserve", true, false),
            effect(TEA, "pick", true, false),
            effect(TEA, "pack", true, false),
            effect("bad", "charge", true, true),
            effect("bad", "reserve", false, false),
            effect(CUPS, "pick", true, true),
            effect(CUPS, "pack", true, false)));
    private final Map<String, String> workLeft = new HashMap<>();
    private Books.Promises promises = Books.Promises.STORE;

    private static JournalEntry event(long revision, String event, String key, String state, String... emitted) {
        return new JournalEntry(revision, JournalEntry.Kind.APPLIED, event, key, state, List.of(emitted));
    }

    private static JournalEntry step(long revision, String state, String... emitted) {
        return event(revision, "", "", state, emitted);
    }

    private static JournalEntry refusal(long revision, String event, String key, String state) {
        return new JournalEntry(revision, JournalEntry.Kind.REFUSED, event, key, state, List.of());
    }

    private static JournalEntry other(long revision, String state) {
        return new JournalEntry(revision, JournalEntry.Kind.OTHER, "", "", state, List.of());
    }

    private static InstanceRecord line(String id, String state, boolean isCanceled) {
        JournalEntry middle = step(1, state.equals("Lost") ? "Returning" : "Packing");
        JournalEntry last = state.equals("Packed") ? step(2, state, "packed") : step(2, state);
        return new InstanceRecord(
                id, state, isCanceled, 2, 0, List.of(event(0, "start", "start", "Picking"), middle, last));
    }

    private static Effect effect(String id, String task, boolean isTaken, boolean isUndone) {
        return new Effect(id, task, id + " " + task, isTaken, isUndone);
    }

    private List<Difference> differences() {
        return Reconciliation.of(new Books(promises, calls, instances, deliveries, effects, workLeft));
    }

    private void assertFinds(Kind kind, String id) {
        assertThat(differences()).extracting(Difference::kind, Difference::id).containsExactly(tuple(kind, id));
    }

    private void replaceEffect(String id, String task, boolean isTaken, boolean isUndone) {
        effects.replaceAll(effect ->
                effect.id().equals(id) && effect.task().equals(task) ? effect(id, task, isTaken, isUndone) : effect);
    }

    @ParameterizedTest
    @EnumSource
    void findsNothingInRightBooks(Books.Promises runtime) {
        promises = runtime;
        assertThat(differences()).isEmpty();
    }

    @Test
    void allowsALineThatWasCanceledBeforeItsStart() {
        String milk = "bad/order-saga.Fulfilling.1/milk";
        instances.add(new InstanceRecord(milk, "Picking", true, 0, 0, List.of(other(0, "Picking"))));
        assertThat(differences()).isEmpty();
    }

    @Test
    void findsACallThatNeverGotAnAnswer() {
        calls.put(NOTE, List.of());
        assertFinds(Kind.UNANSWERED_CALL, "good");
    }

    @ParameterizedTest
    @EnumSource(names = {"APPLIED", "REFUSED", "QUEUED"})
    void findsAnAcknowledgedEventThatTheJournalLacks(Answer.Kind answer) {
        calls.put(ClientCall.event("good", "note-2", "note"), List.of(new Answer(answer, "Open")));
        assertFinds(Kind.LOST_CALL, "good");
    }

    @Test
    void findsALostOrder() {
        calls.put(ClientCall.start("gone", List.of("tea")), List.of(OPEN));
        assertFinds(Kind.LOST_CALL, "gone");
    }

    @Test
    void findsAnEventThatWasTakenTwice() {
        good.set(3, event(2, "note", "note-1", "Open", "noted"));
        deliveries.add(2, new Delivery("good", 2, 0, "noted"));
        instances.set(0, new InstanceRecord("good", "Completed", false, 6, 2, good));
        assertFinds(Kind.DOUBLED_CALL, "good");
    }

    @Test
    void findsAnOrderThatWasStartedTwice() {
        calls.put(ClientCall.start("good", List.of("tea")), List.of(OPEN, OPEN));
        assertFinds(Kind.DOUBLED_CALL, "good");
    }

    @ParameterizedTest
    @CsvSource({"REFUSED, Open", "APPLIED, Charging", "ERROR, Open"})
    void findsARepeatThatGotAnotherAnswer(Answer.Kind kind, String state) {
        calls.put(NOTE, List.of(OPEN, new Answer(kind, state)));
        assertFinds(Kind.WRONG_ANSWER, "good");
    }

    @Test
    void findsARefusalThatWasAcknowledgedAsApplied() {
        calls.put(LATE_NOTE, List.of(new Answer(Answer.Kind.APPLIED, "Canceled")));
        assertFinds(Kind.WRONG_ANSWER, "bad");
    }

    @Test
    void findsAnEventThatNobodySent() {
        calls.remove(NOTE);
        assertFinds(Kind.NEVER_SENT, "good");
    }

    @Test
    void findsAChargeForAnOrderThatDoesNotExist() {
        effects.add(new Effect("unknown", "charge", "k", true, false));
        assertFinds(Kind.NEVER_SENT, "unknown");
    }

    @Test
    void findsAGapInTheRevisionsExceptOnKafka() {
        good.remove(3);
        assertFinds(Kind.WRONG_REVISIONS, "good");
        promises = Books.Promises.KAFKA;
        assertThat(differences()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void findsTwoStepsWithOneRevision(Books.Promises runtime) {
        promises = runtime;
        good.set(2, step(1, "Open"));
        assertFinds(Kind.WRONG_REVISIONS, "good");
    }

    @Test
    void findsAJournalThatEndsBeforeItsInstance() {
        instances.set(0, new InstanceRecord("good", "Completed", false, 7, 1, good));
        assertFinds(Kind.WRONG_REVISIONS, "good");
    }

    @Test
    void findsDataThatTheJournalDoesNotExplain() {
        instances.set(0, new InstanceRecord("good", "Completed", false, 6, 2, good));
        assertFinds(Kind.WRONG_SNAPSHOT, "good");
    }

    @Test
    void findsAStateThatTheJournalDoesNotExplain() {
        bad.subList(5, 7).clear();
        calls.remove(LATE_NOTE);
        deliveries.remove(new Delivery("bad", 5, 0, "finished"));
        instances.set(2, new InstanceRecord("bad", "Canceled", false, 4, 0, bad));
        assertFinds(Kind.WRONG_SNAPSHOT, "bad");
    }

    @Test
    void findsAStateThatNoStepHasLedTo() {
        bad.set(5, other(5, "Canceled"));
        bad.remove(6);
        calls.remove(LATE_NOTE);
        deliveries.remove(new Delivery("bad", 5, 0, "finished"));
        assertFinds(Kind.WRONG_SNAPSHOT, "bad");
    }

    @Test
    void findsAnAcknowledgedCancellationThatALaterStepHasOverwritten() {
        calls.put(ClientCall.event("good", "cancel-2", "cancel"), List.of(new Answer(Answer.Kind.APPLIED, "Undoing")));
        good.set(3, step(2, "Charging"));
        good.set(4, event(3, "cancel", "cancel-2", "Undoing"));
        assertFinds(Kind.WRONG_STEP, "good");
    }

    @Test
    void findsATaskWhoseResultWasTakenTwice() {
        bad.set(3, step(3, "Reserving", "charged"));
        deliveries.add(8, new Delivery("bad", 3, 0, "charged"));
        assertFinds(Kind.WRONG_STEP, "bad");
    }

    @Test
    void findsAMessageThatIsNeitherInTheJournalNorDelivered() {
        good.set(5, step(4, "Reserving"));
        deliveries.remove(new Delivery("good", 4, 0, "charged"));
        assertFinds(Kind.WRONG_STEP, "good");
    }

    @Test
    void findsAnOutcomeThatKafkaHasLostWithItsMessage() {
        promises = Books.Promises.KAFKA;
        good.remove(5);
        deliveries.remove(new Delivery("good", 4, 0, "charged"));
        assertFinds(Kind.WRONG_STEP, "good");
    }

    @Test
    void findsARefusalOfAnEventThatItsStateTakes() {
        calls.put(ClientCall.event("good", "cancel-2", "cancel"), List.of(new Answer(Answer.Kind.REFUSED, "Open")));
        good.set(2, refusal(1, "cancel", "cancel-2", "Open"));
        assertFinds(Kind.WRONG_STEP, "good");
    }

    @Test
    void findsAnEventThatWasNeitherAppliedNorRefused() {
        calls.put(ClientCall.event("good", "cancel-2", "cancel"), List.of(new Answer(Answer.Kind.QUEUED, "")));
        good.set(2, new JournalEntry(1, JournalEntry.Kind.OTHER, "cancel", "cancel-2", "Open", List.of()));
        assertFinds(Kind.WRONG_STEP, "good");
    }

    @Test
    void findsALostMessage() {
        deliveries.remove(1);
        assertFinds(Kind.LOST_MESSAGE, "good");
    }

    @Test
    void allowsALateRepeatOfAMessageExceptOnKafka() {
        deliveries.add(deliveries.get(0));
        assertThat(differences()).isEmpty();
        promises = Books.Promises.KAFKA;
        assertFinds(Kind.DOUBLED_MESSAGE, "good");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void findsMessagesOutOfOrder(int first) {
        Collections.swap(deliveries, first, first + 1);
        assertFinds(Kind.MESSAGE_OUT_OF_ORDER, "good");
    }

    @Test
    void findsAMessageOfAStepThatWasNeverCommitted() {
        deliveries.add(new Delivery("good", 1, 0, "charged"));
        assertFinds(Kind.UNKNOWN_MESSAGE, "good");
    }

    @ParameterizedTest
    @CsvSource({
        "good, charge, true, true",
        "good, charge, false, false",
        "good, reserve, true, true",
        TEA + ", pick, true, true"
    })
    void findsASuccessWhoseTaskDoesNotStand(String id, String task, boolean isTaken, boolean isUndone) {
        replaceEffect(id, task, isTaken, isUndone);
        assertFinds(Kind.MISSING_EFFECT, id);
    }

    @Test
    void findsAChargeUnderASecondKey() {
        effects.add(new Effect("good", "charge", "another", true, false));
        assertFinds(Kind.DOUBLED_EFFECT, "good");
    }

    @Test
    void findsTwoChargesThatARealProviderWouldTakeForOne() {
        effects.set(4, new Effect("bad", "charge", effects.get(0).key(), true, true));
        assertFinds(Kind.SHARED_KEY, "bad");
    }

    @ParameterizedTest
    @CsvSource({"bad, charge", "bad, reserve", CUPS + ", pick"})
    void findsACancellationThatStillOwesSomething(String id, String task) {
        replaceEffect(id, task, true, false);
        assertFinds(Kind.NOT_UNDONE, id);
    }

    @Test
    void findsACompletedOrderThatLacksALine() {
        instances.remove(1);
        deliveries.removeIf(delivery -> delivery.id().equals(TEA));
        effects.removeIf(effect -> effect.id().equals(TEA));
        assertFinds(Kind.WRONG_LINES, "good");
    }

    @Test
    void findsACompletedOrderWhoseLineWasLost() {
        instances.set(1, line(TEA, "Lost", false));
        deliveries.removeIf(delivery -> delivery.id().equals(TEA));
        replaceEffect(TEA, "pick", true, true);
        assertFinds(Kind.WRONG_LINES, "good");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bad/order-saga.Fulfilling.2/cups", "bad/order-saga.Fulfilling.1/vase"})
    void findsALineThatIsRepeatedOrWasNotOrdered(String id) {
        instances.add(line(id, "Lost", false));
        assertFinds(Kind.WRONG_LINES, "bad");
    }

    @Test
    void findsAnUnfinishedOrder() {
        good.set(7, step(6, "Undoing"));
        deliveries.subList(3, 5).clear();
        instances.set(0, new InstanceRecord("good", "Undoing", false, 6, 1, good));
        assertFinds(Kind.UNFINISHED, "good");
    }

    @Test
    void findsAnUnfinishedLine() {
        instances.set(3, line(CUPS, "Packing", false));
        assertFinds(Kind.UNFINISHED, CUPS);
    }

    @Test
    void findsWorkThatIsLeft() {
        workLeft.put("detent_work", "1 row");
        assertFinds(Kind.WORK_LEFT, "detent_work");
    }
}
