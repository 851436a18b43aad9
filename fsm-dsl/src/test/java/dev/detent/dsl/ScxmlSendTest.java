package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Instance;
import dev.detent.Limit;
import dev.detent.RestoreException;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import dev.detent.testing.ManualClock;
import dev.detent.testing.WorkflowDiff;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScxmlSendTest {
    private final Charts charts;
    private final ManualClock clock = new ManualClock();

    ScxmlSendTest(@TempDir Path folder) {
        charts = new Charts(folder);
    }

    /** Returns a chart that runs the content on the event go, and notes each of the events a, b and c that it takes. */
    private static String noting(String content) {
        String note = "<transition event='%1$s'><assign location='taken' expr='taken + \"%1$s\"'/></transition>";
        return "<datamodel><data id='taken' expr='\"\"'/></datamodel><state><transition event='go'>" + content
                + "</transition>"
                + Stream.of("a", "b", "c").map(note::formatted).collect(Collectors.joining())
                + "</state>";
    }

    private Workflow<String, String, Void> compiled(String body) {
        return charts.draft(body).clock(clock).compile();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <send event='a'/><raise event='b'/>                                                 | ba
            <send event='a'/><send event='b' target='#_internal'/>                              | ba
            <send event='b'/><send event='a'/><send event='b'/>                                 | bab
            <send event='a' delay='1.5s'/><send event='b' delay='.5s'/><send event='c'/>        | cba
            <send event='b' delay='1m'/><send event='a' delay='60000ms'/>                       | ba
            <send eventexpr='"a" + ".x"' delayexpr='1 ? "1s" : "2s"' type='scxml'/>             | a
            <send event='a' namelist='taken'><param name='p' expr='1'/></send>                  | a
            <send event='a' id='x' delay='1s'/><send event='b' id='x' delay='2s'/><cancel sendid='x'/> |
            <send event='a' id='x' delay='1s'/><send event='b' delay='1s'/><cancel sendidexpr='"x"'/>  | b
            <cancel sendid='x'/><send event='a' id='x' delay='1s'/><cancel sendid='y'/>         | a
            <send event='a' id='x'/><cancel sendid='x'/>                                        | a
            <cancel sendid='x'/><raise event='c'/>                                              | c
            <send event='ignored'/><send event='a'/>                                            | a
            """)
    void eventsAreTakenInTheOrderOfTheStandard(String content, String expected) {
        Instance<String, String, Void> instance = compiled(noting(content)).start();

        instance.fire("go");
        clock.advance(Duration.ofHours(1));
        instance.advance();

        assertThat(instance.data()).containsEntry("taken", expected == null ? "" : expected);
        assertThat(instance.nextDeadline()).isEmpty();
    }

    @Test
    void aFireTakesTheEventsThatItSendsWithoutADelay() {
        Instance<String, String, Void> instance =
                compiled(noting("<send event='a'/><send event='b'/>")).start();

        instance.fire("go");

        assertThat(instance.data()).containsEntry("taken", "ab");
        assertThat(instance.nextDeadline()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"'', ''", "<send event=\"b\"/>, b"})
    void aFireLeavesADelayedEventHoweverLongTheStepTakes(String more, String expected) {
        AtomicLong millis = new AtomicLong();
        InstantSource racing = () -> Instant.ofEpochMilli(millis.addAndGet(100));
        Instance<String, String, Void> instance = charts.draft(noting("<send event='a' delay='10ms'/>" + more))
                .clock(racing.withZone(ZoneOffset.UTC))
                .compile()
                .start();

        instance.fire("go");

        assertThat(instance.data()).containsEntry("taken", expected);
    }

    @Test
    void anEventOfTheStartIsDueAtOnceAndComesBeforeTheCallersFirst() {
        Instance<String, String, Void> instance = compiled(
                        noting("").replace("<state>", "<state><onentry><send event='a'/></onentry>"))
                .start();

        assertThat(instance.data()).containsEntry("taken", "");
        assertThat(instance.nextDeadline()).contains(clock.instant());

        instance.fire("b");

        assertThat(instance.data()).containsEntry("taken", "ab");
    }

    /** Returns states of which each waits for an event of its own, and also sends one that no state takes. */
    private static String chain(int length) {
        return IntStream.range(0, length).mapToObj(i -> """
        <state id='s%1$d'>
          <onentry><send event='lost%1$d' delay='1s'/><send event='t%1$d' delay='1s'/></onentry>
          <transition event='t%1$d' target='s%2$d'/>
        </state>
        """.formatted(i, i + 1)).collect(Collectors.joining());
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "<state id='all'>%s</state>"})
    void aStateNeedsNoTransitionForAnEventThatItDoesNotTake(String frame) {
        Instance<String, String, Void> instance = charts.draft(frame.formatted(chain(100)) + "<final id='s100'/>")
                .clock(clock)
                .limit(Limit.TRANSITIONS, 400)
                .compile()
                .start();

        clock.advance(Duration.ofSeconds(99));
        instance.advance();

        assertThat(instance.states()).containsExactly("s99");
    }

    @Test
    void aChildDeliversTheEventsThatItsAncestorsTake() {
        Instance<String, String, Void> instance = compiled(
                        "<state><onentry><send event='late' delay='5s'/></onentry><transition event='late'"
                                + " target='end'/><state>"
                                + chain(20) + "<state id='s20'/></state></state><final id='end'/>")
                .start();

        clock.advance(Duration.ofSeconds(5));
        instance.advance();

        assertThat(instance.states()).containsExactly("end");
    }

    @Test
    void tooManyDeliveriesAreRefused() {
        assertThat(Yamls.summaries(charts.draft(
                                "<parallel>" + chain(20) + "</parallel><state id='s20'><transition event='*'/></state>")
                        .limit(Limit.TRANSITIONS, 59)
                        .check()))
                .singleElement()
                .asString()
                .startsWith("too-large");
    }

    @Test
    void aLongRunOfSendsKeepsItsOrder() {
        Instance<String, String, Void> instance = compiled(noting(
                        "<send event='a' delay='2s' id='x'/><send event='b' delay='1s'/><send event='c' delay='2s'/>"
                                .repeat(200)))
                .start();

        instance.fire("go");
        clock.advance(Duration.ofSeconds(2));
        instance.advance();

        assertThat(instance.data()).containsEntry("taken", "b".repeat(200) + "ac".repeat(200));
    }

    @Test
    void aWaitingEventReachesATransitionThatANewVersionAdds() {
        String chart = """
        <state id='a'><onentry><send event='e' delay='2s'/><send event='f' delay='1s'/></onentry>%s</state>
        <final id='end'/>
        """;
        String snapshot = compiled(chart.formatted("<transition event='go' target='end'/>"))
                .start()
                .snapshot();

        Instance<String, String, Void> restored = compiled(chart.formatted("<transition event='e' target='end'/>"))
                .restore(snapshot);
        clock.advance(Duration.ofSeconds(2));
        restored.advance();

        assertThat(restored.states()).containsExactly("end");
    }

    private static String sendingItself(int times) {
        return """
                <datamodel><data id='n' expr='0'/></datamodel>
                <state>
                  <onentry><send event='tick'/></onentry>
                  <transition event='tick' cond='%d > n'>
                    <assign location='n' expr='n + 1'/><send event='tick'/>
                  </transition>
                </state>
                """.formatted(times);
    }

    @Test
    void anEventMaySendItselfAgainAtTheSameInstant() {
        Instance<String, String, Void> instance = compiled(sendingItself(50)).start();

        instance.advance();

        assertThat(instance.data()).containsEntry("n", 50L);
    }

    @Test
    void anEndlessExchangeAtOneInstantFailsAStep() {
        Instance<String, String, Void> instance =
                compiled(sendingItself(1_000_000)).start();

        assertThatThrownBy(instance::advance).isInstanceOf(StepFailedException.class);
        assertThat(instance.data()).containsEntry("n", 1_000L);
    }

    @Test
    void aFinishedInstanceDiscardsItsEvents() {
        Instance<String, String, Void> instance = compiled("""
                <state><onentry><send event='a' delay='1s'/></onentry><transition event='go' target='end'/></state>
                <final id='end'><onentry><send event='a'/></onentry></final>
                """).start();

        instance.fire("go");

        assertThat(instance.nextDeadline()).isEmpty();
    }

    @Test
    void anEventThatNothingTakesIsNoWayOutOfADeadEnd() {
        assertThat(Yamls.summaries(charts.draft("""
                <state id='a'><onentry><send event='e' delay='1s'/></onentry><transition event='e' target='b'/></state>
                <state id='b'/>
                """).check())).containsExactly("dead-end 3:12");
    }

    @Test
    void manyTimeoutsAndACounterLeaveNoCheckOpen() {
        String states =
                IntStream.range(0, 40).mapToObj(i -> """
                <state id='s%1$d'>
                  <onentry><send event='t%1$d' id='t' delay='1s'/><assign location='n' expr='n + 1'/></onentry>
                  <onexit><cancel sendid='t'/></onexit>
                  <transition event='t%1$d' target='s%2$d'/><transition event='again' target='s0'/>
                </state>
                """.formatted(i, i + 1)).collect(Collectors.joining());

        assertThat(charts.draft("<datamodel><data id='n' expr='0'/></datamodel>" + states + "<final id='s40'/>")
                        .check())
                .isEmpty();
    }

    @Test
    void aDeliveryThatLeadsToWhereNoGuardCanBeTrueIsFound() {
        assertThat(Yamls.summaries(charts.draft("""
                <datamodel><data id='n' expr='3'/></datamodel>
                <state><onentry><send event='e'/></onentry>
                  <transition event='e' target='b'><assign location='n' expr='5'/></transition>
                  <transition event='go' target='b'/></state>
                <state id='b'><transition event='go' cond='n == 3' target='end'/></state>
                <final id='end'/>
                """).check())).containsExactly("cannot-finish 6:12");
    }

    @Test
    void aDiffFindsAChangedDelay() {
        Workflow<String, String, Void> old = compiled(noting("<send event='a' delay='1s'/>"));

        assertThat(WorkflowDiff.between(old, compiled(noting("<send event='a' delay='1000ms'/>")))
                        .isEquivalent())
                .isTrue();
        assertThat(WorkflowDiff.between(old, compiled(noting("<send event='a' delay='2s'/>")))
                        .run())
                .isPresent();
    }

    @Test
    void aVersionThatNoLongerSendsAWaitingEventDoesNotDeliverAnotherInItsPlace() {
        Workflow<String, String, Void> old = compiled(noting("<send event='a' delay='1s'/>"));
        Workflow<String, String, Void> next = compiled(noting("<send event='b' delay='1s'/>"));
        Instance<String, String, Void> instance = old.start();
        instance.fire("go");

        assertThat(WorkflowDiff.between(old, next).unfitFields()).containsExactly("_sent");
        assertThatThrownBy(() -> next.restore(instance.snapshot())).isInstanceOf(RestoreException.class);

        Instance<String, String, Void> kept =
                compiled(noting("<if cond='false'><send event='a'/></if>")).restore(instance.snapshot());
        clock.advance(Duration.ofSeconds(1));
        kept.advance();
        assertThat(kept.data()).containsEntry("taken", "a");
    }
}
