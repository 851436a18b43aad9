package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScxmlBehaviourTest {
    /** The region 'witness' shows whether 'outer' was ever left. Its transitions go in place of the %s. */
    private static final String WATCHED = """
            <state id='top'>
              <parallel id='both'>
                <state id='work'>
                  <state id='outer'>
                    <onexit><raise event='left'/></onexit>
                    %s
                    <state id='a'><transition event='next' target='b'/></state>
                    <state id='b'/>
                  </state>
                  <state id='elsewhere'/>
                </state>
                <state id='witness'>
                  <state id='stayed'><transition event='left' target='exited'/></state>
                  <state id='exited'/>
                </state>
              </parallel>
            </state>
            """;

    private final Charts charts;

    ScxmlBehaviourTest(@TempDir Path folder) {
        charts = new Charts(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            target='a' type='internal'         | a         | stayed
            target='a' type='external'         | a         | exited
            target='a'                         | a         | exited
            target='outer' type='internal'     | a         | exited
            target='elsewhere' type='internal' | elsewhere | exited
            type='internal'                    | b         | stayed
            type='external'                    | b         | stayed
            """)
    void aSourceIsLeftUnlessThereIsNoTargetOrAnInternalOneWithinIt(String attributes, String leaf, String witness) {
        String chart = WATCHED.formatted("<transition event='go' " + attributes + "/>");

        assertThat(charts.after(chart, "next", "go")).containsExactly(leaf, witness);
    }

    @Test
    void anInternalTransitionLeavesASourceThatIsParallel() {
        String chart = """
                <parallel id='p'>
                  <onexit><raise event='left'/></onexit>
                  <transition event='go' type='internal' target='a'/>
                  <transition event='left' target='exited'/>
                  <state id='a'/>
                  <state id='b'/>
                </parallel>
                <state id='exited'/>
                """;

        assertThat(charts.after(chart, "go")).containsExactly("exited");
    }

    @Test
    void aTargetlessTransitionRunsItsContent() {
        String chart = WATCHED.formatted("<transition event='go'><raise event='next'/></transition>");

        assertThat(charts.after(chart, "go")).containsExactly("b", "stayed");
    }

    @Test
    void aTargetlessTransitionHidesThoseOfItsAncestors() {
        String chart = WATCHED.formatted("<transition event='next' target='elsewhere'/>");

        assertThat(charts.after(chart, "next", "next")).containsExactly("elsewhere", "exited");
        assertThat(charts.after(chart.replace("event='next' target='b'", "event='next'"), "next", "next"))
                .containsExactly("a", "stayed");
    }

    @Test
    void aTargetlessTransitionConflictsWithNoOther() {
        String chart = """
                <parallel id='p'>
                  <state id='a'><transition event='go'><raise event='also'/></transition></state>
                  <state id='b'><transition event='go' target='out'/></state>
                </parallel>
                <state id='out'><transition event='also' target='both'/></state>
                <state id='both'/>
                """;

        assertThat(charts.after(chart, "go")).containsExactly("both");
    }

    @ParameterizedTest
    @CsvSource({
        "error, error, true",
        "error, error.disk.full, true",
        "error, errors, false",
        "error, Error, false",
        "error., error.disk, true",
        "error.*, error, true",
        "error.disk, error, false",
        "error.disk, error.net, false",
        "ok error error.disk, error.disk.full, true",
        "*, never.mentioned, true",
        ".*, error.net, true"
    })
    void aDescriptorMatchesWholeTokensFromTheStart(String descriptors, String sent, boolean matches) {
        String chart = """
                <state id='a'><transition event='%s' target='b'/></state>
                <state id='b'><transition event='error.net error-x error.disk.full' target='a'/></state>
                """.formatted(descriptors);

        assertThat(charts.after(chart, sent)).containsExactly(matches ? "b" : "a");
    }

    @Test
    void theFirstMatchWinsAndNotTheLongest() {
        String chart = """
                <state id='a'>
                  <transition event='error' target='first'/>
                  <transition event='error.disk' target='longest'/>
                </state>
                <final id='first'/>
                <final id='longest'/>
                """;

        assertThat(charts.after(chart, "error.disk")).containsExactly("first");
    }

    @ParameterizedTest
    @CsvSource({"done.state.job, over", "done.state, over", "done, over", "*, over", "done.state.jo, end"})
    void aStateThatCompletesRaisesItsDoneEvent(String descriptor, String leaf) {
        String chart = """
                <state id='top'>
                  <transition event='%s' target='over'/>
                  <state id='job'>
                    <state id='busy'><transition event='finish' target='end'/></state>
                    <final id='end'/>
                  </state>
                </state>
                <final id='over'/>
                """.formatted(descriptor);

        assertThat(charts.after(chart, "finish")).containsExactly(leaf);
    }

    @Test
    void aParallelStateCompletesWithItsLastRegion() {
        String chart = """
                <parallel id='p'>
                  <transition event='done.state.p' target='over'/>
                  <state><state><transition event='x' target='xs'/></state><final id='xs'/></state>
                  <state><state id='y'><transition event='y' target='ys'/></state><final id='ys'/></state>
                </parallel>
                <final id='over'/>
                """;

        assertThat(charts.after(chart, "x")).containsExactly("xs", "y");
        assertThat(charts.after(chart, "x", "y")).containsExactly("over");
    }

    @Test
    void theContentOfAnInitialTransitionRunsBetweenTheEntriesOfParentAndChild() {
        String chart = """
                <state id='s'>
                  <initial><transition target='a'><raise event='two'/></transition></initial>
                  <onentry><raise event='one'/></onentry>
                  <state id='d'/>
                  <state id='a'><onentry><raise event='three'/></onentry><transition event='one' target='b'/></state>
                  <state id='b'><transition event='two' target='c'/></state>
                  <state id='c'><transition event='three' target='d'/></state>
                </state>
                """;

        assertThat(charts.after(chart)).containsExactly("d");
    }

    @Test
    void theContentOfAHistoryTransitionRunsOnlyWhileNothingIsRemembered() {
        String chart = """
                <state id='out'><transition event='in' target='h'/></state>
                <state id='s'>
                  <history id='h'><transition target='a'><raise event='step'/></transition></history>
                  <transition event='out' target='out'/>
                  <state id='a'><transition event='step' target='b'/></state>
                  <state id='b'><transition event='step' target='a'/></state>
                </state>
                """;

        assertThat(charts.after(chart, "in")).containsExactly("b");
        assertThat(charts.after(chart, "in", "out", "in")).containsExactly("b");
    }

    @ParameterizedTest
    @CsvSource(quoteCharacter = '`', textBlock = """
            In('on'), true
            In(&quot;on&quot;), true
            In ( on ), true
            In('lamp'), true
            In('off'), false
            ! In('off'), true
            not(In('on')), false
            In('on') &amp;&amp; In('off'), false
            true || In('on') &amp;&amp; false, true
            (true || In('on')) &amp;&amp; !(!In('off')), false
            """)
    void aConditionTestsTheActiveStates(String cond, boolean holds) {
        String chart = """
                <parallel id='p'>
                  <state id='lamp'>
                    <state id='on'><transition event='flip' target='off'/></state>
                    <state id='off'/>
                  </state>
                  <state id='r'>
                    <state id='no'><transition event='ask' cond="%s" target='yes'/></state>
                    <state id='yes'/>
                  </state>
                </parallel>
                """.formatted(cond);

        assertThat(charts.after(chart, "ask")).containsExactly("on", holds ? "yes" : "no");
    }

    @Test
    void aStateWithoutAnIdGetsOneThatIsFree() {
        assertThat(charts.after("<parallel id='p'><state/><state id='_state1_in_p'/><state/></parallel>"))
                .containsExactly("_state2_in_p", "_state1_in_p", "_state3_in_p");
    }

    private static final String PAID_WITHOUT_INNER_ID = """
            <state id='open'>%s<transition event='pay' target='paid'/></state>
            <state id='paid'><state/></state>
            """;

    @Test
    void anEditElsewhereDoesNotMoveAnInstanceThatIsStoredInAStateWithoutAnId() {
        var before = charts.draft(PAID_WITHOUT_INNER_ID.formatted("")).compile().start();
        before.fire("pay");
        var edited = charts.draft(PAID_WITHOUT_INNER_ID.formatted("<state/>")).compile();

        assertThat(edited.restore(before.snapshot()).isIn("paid")).isTrue();
    }

    @Test
    void aSnapshotThatNumbersAStateWithinTheWholeChartRestores() {
        var workflow = charts.draft(PAID_WITHOUT_INNER_ID.formatted("<state/>")).compile();
        String snapshot = """
                {"format":1,"workflow":"chart","version":1,"revision":1,"states":["_state2"]}""";

        assertThat(workflow.restore(snapshot).isIn("paid")).isTrue();
    }

    @Test
    void logsAndWhatEditorsAddAreIgnored() {
        String chart = """
                <datamodel/>
                <state id='a' xmlns:ed='urn:editor' ed:x='1' ed:id='other'>
                  <ed:layout><state id='a'/><script/></ed:layout>
                  <onentry><log label='x' expr='1 / 0'/></onentry>
                </state>
                """;

        assertThat(charts.after(chart)).containsExactly("a");
    }
}
