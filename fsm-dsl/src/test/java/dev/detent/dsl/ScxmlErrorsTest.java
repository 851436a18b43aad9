package dev.detent.dsl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Diagnostic;
import dev.detent.Limit;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScxmlErrorsTest {
    private final Charts charts;

    ScxmlErrorsTest(@TempDir Path folder) {
        charts = new Charts(folder);
    }

    /** The mark ^ stands before the place that is expected. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            unsupported   | ^<script>x = 1</script><state/>
            unsupported   | <datamodel>^<data id='x' src='x.json'/></datamodel><state><transition cond='x'/></state>
            unsupported   | <datamodel>^<data id='x'>5</data></datamodel><state><transition cond='x'/></state>
            unsupported   | <datamodel>^<data id='x'><b xmlns='urn:b'/></data></datamodel><state/>
            unsupported   | <datamodel><data id='x'>^<book/></data></datamodel><state><transition cond='x'/></state>
            unsupported   | <datamodel><data id='x' expr='^[1]'/></datamodel><state><transition cond='x.a'/></state>
            unsupported   | <datamodel><data id='x' expr='^y'/><data id='y' expr='1'/></datamodel><state/>
            unsupported   | <datamodel><data id='x' expr='^999999999999999 + 1'/></datamodel><state/>
            unsupported   | <datamodel>^<data id='a-b' expr='1'/></datamodel><state/>
            duplicate-key | <datamodel><data id='x' expr='1'/><data id='^x' expr='1'/></datamodel><state/>
            unsupported   | <state>^<invoke src='x'><param name='y'/></invoke></state>
            unsupported   | <state><onentry><send event='e' target='^#_parent'/></onentry></state>
            unsupported   | <state><onentry><send type='^http'><param name='a' expr='[]'/></send></onentry></state>
            unsupported   | <state><onentry><send event='e' ^idlocation='x'/></onentry></state>
            unsupported   | <state><onentry><send event='e' namelist='^x'/></onentry></state>
            unsupported   | <state><onentry><send event='e'><param name='a' expr='^x'/></send></onentry></state>
            unsupported   | <state><onentry><send event='e'>^<content>1</content></send></onentry></state>
            type-mismatch | <state><onentry><send event='e' delay='^5'/></onentry></state>
            type-mismatch | <state><onentry><send event='e' delay='^-1s'/></onentry></state>
            type-mismatch | <state><onentry><send event='e' delay='^0.5ms'/></onentry></state>
            duplicate-key | <state><onentry><send event='e' delay='1s' ^delayexpr='1'/></onentry></state>
            syntax        | <state><onentry><send event='e' target='^#_internal' delay='1s'/></onentry></state>
            syntax        | <state><onentry>^<send delay='1s'/></onentry></state>
            syntax        | <state><onentry>^<cancel/></onentry></state>
            unsupported   | <state><onexit><if cond='true'>^<foreach array='a' item='b'/></if></onexit></state>
            unsupported   | <state><onexit><assign location='^x' expr='1'/></onexit></state>
            syntax        | <state><onexit>^<if><raise event='e'/></if></onexit></state>
            syntax        | <state><onexit><if cond='true'><else/>^<else/></if></onexit></state>
            unknown-key   | <state><onexit>^<else/></onexit></state>
            unknown-state | <state><onexit><if cond='0'><elseif cond='^In(b)'/><raise event='e'/></if></onexit></state>
            unsupported   | <state><transition event='e'>^<assign location='x'/></transition></state>
            unsupported   | <final>^<donedata/></final>
            unknown-key   | <final>^<transition event='e'/></final>
            unknown-key   | <state ^colour='red'/>
            unknown-state | <state id='a'><transition event='e' target='^b'/></state>
            unknown-state | <state id='a'><transition event='e' cond='^In(b)'/></state>
            unknown-state | <!--><state> --><?p <state ?><![CDATA[><state>]]><state initial = '&#32;^b'><state/></state>
            duplicate-key | <state id='a'/><state id='^a'/>
            duplicate-key | <state initial='a'>^<initial><transition target='a'/></initial><state id='a'/></state>
            type-mismatch | <state><transition event='e' type='^inner'/></state>
            type-mismatch | <state><history type='^Deep'/><state/></state>
            syntax        | <state id='^a b'/>
            syntax        | <state><transition ^event=' '/></state>
            syntax        | <state><transition event='a ^b*'/></state>
            syntax        | <state><onentry><raise event='^*'/></onentry></state>
            syntax        | <state><onentry>^<raise/></onentry></state>
            syntax        | <state>^<initial/><state/></state>
            syntax        | <state><initial>^<transition/></initial><state/></state>
            syntax        | <state><initial><transition ^event='e' target='a'/></initial><state id='a'/></state>
            syntax        | <state><history><transition target='a'/>^<transition/></history><state id='a'/></state>
            syntax        | <state></^final>
            """)
    void aMistakeIsReportedOnceWithItsPlace(String code, String marked) {
        assertThat(charts.errors(marked.replace("^", ""))).containsExactly(code + " 2:" + (marked.indexOf('^') + 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"x > 1", "", "In('a') In('a')", "In('a') ||", "(In('a')", "true)(", "In('a)", "truest"})
    void anyOtherConditionIsUnsupported(String cond) {
        String chart = "<state id='a'><transition\ncond=\"" + cond + "\" target='a'/></state>";

        assertThat(Yamls.summaries(charts.draft(chart).check())).containsExactly("unsupported 3:7");
    }

    @Test
    void aMisspeltNameGetsASuggestionAndNoFurtherFindings() {
        String chart = """
                <state id='a'><transition event='e' taget='b'/></state>
                <Final id='b'/>
                """;

        assertThat(charts.draft(chart).check())
                .extracting(Diagnostic::help)
                .containsExactly("did you mean 'target'?", "did you mean 'final'?");
    }

    @Test
    void whatTheStandardAllowsIsOnlyAWarning() {
        String chart = """
                <state id='a'>
                  <transition event='e' target='b'/>
                  <transition event='e' target='a'/>
                  <transition event='e' cond='In(a)' target='a'/>
                  <transition event='f' cond='false' target='a'/>
                </state>
                <final id='b'/>
                """;

        assertThat(charts.draft(chart).check())
                .allMatch(found -> found.severity() == Diagnostic.Severity.WARNING)
                .extracting(Diagnostic::code)
                .containsExactly("ambiguous-transition", "shadowed-transition", "impossible-guard");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "states: [a]", "<html/>", "<scxml/>", "<scxml xmlns='urn:other'><state/></scxml>"})
    void aFileThatHoldsNoChartIsASyntaxError(String document) {
        assertThat(Yamls.summaries(charts.whole(document).check())).containsExactly("syntax 1:1");
    }

    private static String nested(String element, int depth) {
        return ("<" + element + ">\n").repeat(depth) + ("</" + element + ">").repeat(depth);
    }

    @Test
    void statesNestAHundredDeep() {
        assertThat(charts.after(nested("state", 100))).containsExactly("_state100_in_scxml");
        assertThat(charts.errors(nested("state", 101))).containsExactly("too-large 102:1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"state", "onentry", "unknown"})
    void noNestingOverflowsTheStack(String element) {
        assertThat(charts.draft(nested(element, 100_000))
                        .limit(Limit.NESTING, Integer.MAX_VALUE)
                        .check())
                .extracting(Diagnostic::code)
                .containsExactly("too-large");
    }

    @Test
    void theDeepestNestingThatALimitCanAllowStillRuns() {
        var workflow =
                charts.draft(nested("state", 500)).limit(Limit.NESTING, 500).compile();

        assertThat(workflow.start().states()).containsExactly("_state500_in_scxml");
    }

    @Test
    void aConditionCannotNestWithoutBound() {
        String cond = "(".repeat(100_000) + "true" + ")".repeat(100_000);

        assertThat(charts.errors("<state><transition event='e' cond='" + cond + "'/></state>"))
                .containsExactly("too-large 2:36");
    }

    @Test
    void wildcardsCountAsTheEventsThatTheyMatch() {
        String chart = IntStream.range(0, 20_000)
                .mapToObj(i -> "<state><transition event='e" + i + " *'/></state>\n")
                .collect(joining());

        assertThat(charts.errors(chart)).containsExactly("too-large 51:8");
    }

    @Test
    void descriptorsThatOverlapCountOnce() {
        var draft = charts.draft("<state><transition event='a a.b a.* a.b.c'/></state>");

        assertThat(Charts.errors(draft.limit(Limit.TRANSITIONS, 3))).isEmpty();
        assertThat(Yamls.summaries(draft.limit(Limit.TRANSITIONS, 2).check())).containsExactly("too-large 2:8");
    }

    @Test
    void aFileHasTheSameSizeLimitAsInYaml() {
        assertThat(Yamls.summaries(
                        charts.draft("<final/>").limit(Limit.FILE_SIZE, 10).check()))
                .containsExactly("too-large 1:1");
    }
}
