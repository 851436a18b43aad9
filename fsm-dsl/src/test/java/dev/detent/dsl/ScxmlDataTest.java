package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Diagnostic;
import dev.detent.Instance;
import dev.detent.Limit;
import dev.detent.StepFailedException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScxmlDataTest {
    private static final String DATA = """
            <datamodel>
              <data id='n' expr='7'/><data id='zero' expr='0'/><data id='big' expr='999999999999999'/>
              <data id='s' expr='"ab"'/><data id='empty' expr='""'/><data id='yes' expr='true'/><data id='u'/>
            </datamodel>
            """;

    private final Charts charts;

    ScxmlDataTest(@TempDir Path folder) {
        charts = new Charts(folder);
    }

    private static String escaped(String expression) {
        return expression.replace("&", "&amp;").replace("<", "&lt;");
    }

    private static String askingAbout(String cond) {
        return DATA + """
                <state id='no'>
                  <transition event='define'><assign location='u' expr='1'/></transition>
                  <transition event='ask' cond="%s" target='yes'/>
                </state>
                <final id='yes'/>
                """.formatted(escaped(cond));
    }

    private Instance<String, String, Void> started(String body) {
        return charts.draft(body).compile().start();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '"', textBlock = """
            n                                   => yes
            zero || empty || u                  => no
            !zero && !empty && !u && s          => yes
            n - 2 * 3 === 1                     => yes
            n - (2 - 1) == 6;                   => yes
            -n % 4 == -3                        => yes
            n < 8 == yes                        => yes
            yes == n < 8                        => yes
            n === '7'                           => no
            n !== '7'                           => yes
            s + 'c' === 'abc' && s < 'b'        => yes
            (zero ? n : 0x10) == 1.6e1          => yes
            u < 1 || u >= 1 || u == 0           => no
            u != 0 && u == u                    => yes
            u == null && u === undefined        => yes
            u === null || n == null             => no
            typeof u == 'undefined'             => yes
            typeof n + typeof s == 'numberstring' => yes
            Math.max(n, 9, 8) - Math.min(n, 1) == 8 => yes
            Math.abs(zero - n) == 7             => yes
            Math.pow(n - 5, 3) == 8             => yes
            In('no') && n > 6                   => yes
            big * 1000 > big                    => yes
            """)
    void aConditionMeansWhatItDoesInEcmaScript(String cond, String answer) {
        assertThat(charts.after(askingAbout(cond), "ask")).containsExactly(answer);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '"', textBlock = """
            n / 2 > 3               => '/' can give a fraction
            n > 0.5                 => '0.5' is not a whole number
            n > 010                 => leading zero
            n > 9007199254740993    => 15 digits
            n % zero                => NaN
            n % 0                   => NaN
            n + s                   => '+' mixes a number and a string
            n == '7'                => '==' mixes a number and a string
            yes == 1                => '==' mixes a boolean and a number
            yes + 1                 => would convert a boolean
            s * 2                   => would convert a string
            (n || 1) > 2            => gives one of its operands
            (yes ? 1 : s) == 1      => '?:' mixes
            n++                     => '++' cannot be read here
            n = 1                   => '=' cannot be read here
            n & 1                   => '&' cannot be read here
            n ** 2                  => '**' cannot be read here
            s.length > 1            => no arrays or objects
            s[0]                    => no arrays or objects
            _event.data.ok          => the system variable '_event'
            other                   => no <data> declares 'other'
            In(s)                   => this call of 'In'
            Math.random()           => this call of 'Math.random'
            null                    => 'null' is not a whole number
            """)
    void whatEcmaScriptDoesDifferentlyIsRefusedWithTheReason(String cond, String reason) {
        assertThat(Charts.errors(charts.draft(askingAbout(cond))))
                .singleElement()
                .satisfies(error -> {
                    assertThat(error.code() + " " + error.line()).isEqualTo("unsupported 8");
                    assertThat(error.message()).contains(reason);
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"u + 1 > 0", "big * 11 % 2 == 1", "big * 11 + 1 > big * 11", "big * big > 0"})
    void aStepFailsWhereEcmaScriptWouldRoundOrGiveNaN(String cond) {
        Instance<String, String, Void> instance = started(askingAbout(cond));

        assertThatThrownBy(() -> instance.fire("ask")).isInstanceOf(StepFailedException.class);
        assertThat(instance.states()).containsExactly("no");
    }

    @Test
    void aNumberCannotBeGivenSixteenDigits() {
        Instance<String, String, Void> instance = started(
                DATA + "<state><transition event='e'><assign location='big' expr='big + 1'/></transition></state>");

        assertThatThrownBy(() -> instance.fire("e"))
                .isInstanceOf(StepFailedException.class)
                .hasMessageContaining("big");
    }

    @Test
    void aVariableThatHasAValueCannotLoseItEvenWithinABlock() {
        Instance<String, String, Void> instance = started(DATA + """
                <state>
                  <transition event='define'><assign location='u' expr='1'/></transition>
                  <transition event='copy'>
                    <assign location='n' expr='u'/><assign location='yes' expr='n == null'/>
                    <assign location='n' expr='0'/>
                  </transition>
                </state>
                """);

        assertThatThrownBy(() -> instance.fire("copy")).isInstanceOf(StepFailedException.class);
        instance.fire("define");
        instance.fire("copy");
        assertThat(instance.data()).containsEntry("yes", false).containsEntry("n", 0L);
    }

    @Test
    void aVariableWithoutAValueGetsOneByAssignment() {
        assertThat(charts.after(askingAbout("u + 1 == 2"), "define", "ask")).containsExactly("yes");
    }

    @Test
    void dataStartsWithItsValuesInAnyStateAndTheCallerMayReplaceThem() {
        var workflow = charts.draft("""
                <datamodel><data id='a' expr='2'/></datamodel>
                <state/>
                <state><datamodel><data id='b' expr='a * 3'/><data id='c' expr='b > 5 ? "x" : "y"'/></datamodel></state>
                """).compile();

        assertThat(workflow.start().data()).isEqualTo(Map.of("a", 2L, "b", 6L, "c", "x"));
        assertThat(workflow.startWith(Map.of("a", 5)).data()).containsEntry("a", 5L);
    }

    @Test
    void generatedAndReservedNamesAvoidTheDocumentsOwn() {
        Instance<String, String, Void> instance = started("""
                <datamodel>
                  <data id='now' expr='1'/><data id='now_' expr='2'/><data id='event' expr='3'/>
                  <data id='_sent' expr='4'/><data id='_sends' expr='5'/><data id='_if1' expr='6'/>
                  <data id='s' expr='7'/>
                </datamodel>
                <state>
                  <onentry><send event='e'/></onentry>
                  <transition event='e'>
                    <if cond='now == 1'><raise event='f'/></if>
                    <assign location='now' expr='now + now_ + event + _sent + _sends + _if1 + s'/>
                  </transition>
                  <transition event='f' target='end'/>
                </state>
                <final id='end'/>
                """);

        instance.advance();

        assertThat(instance.states()).containsExactly("end");
        assertThat(instance.data()).containsAllEntriesOf(Map.of("now__", 28L, "_sent", 4L, "_sends", 5L, "_if1", 6L));
    }

    @Test
    void everythingThatIsUnsupportedIsReportedAtOnce() {
        assertThat(charts.errors(DATA + """
                <script>n = 1</script>
                <state><onentry>
                <if cond='n / 2'>
                <assign location='n' expr='s'/>
                <else/><send event='e' delayexpr='s'/></if>
                <log expr='JSON.stringify(_event)'/>
                </onentry></state>
                """))
                .containsExactly("unsupported 6:1", "unsupported 8:11", "unsupported 9:28", "unsupported 10:35");
    }

    @ParameterizedTest
    @ValueSource(strings = {"datamodel='xpath'", "datamodel='null'", "binding='late'"})
    void dataThatWouldMeanSomethingElseIsRefused(String attribute) {
        String body = "><state id='a'>\n%s<transition event='e' cond='In(a)'/></state></scxml>";

        assertThat(Charts.errors(charts.whole("<scxml " + attribute + body.formatted(""))))
                .isEmpty();
        assertThat(Charts.errors(charts.whole(
                        "<scxml " + attribute + body.formatted("<datamodel><data id='n' expr='1'/></datamodel>"))))
                .extracting(error -> error.code() + " " + error.line())
                .containsExactly("unsupported 2");
    }

    @Test
    void aRaiseUnderAConditionCausesNoWarningAboutAWildcard() {
        assertThat(charts.draft(DATA + """
                <state>
                  <onentry><if cond='n > 1'><raise event='e'/></if></onentry>
                  <transition event='e' target='end'/>
                  <transition event='*' target='end'/>
                </state>
                <final id='end'/>
                """).check()).isEmpty();
    }

    private static String onEntry(String content) {
        return DATA + "<state><onentry>" + content + "</onentry></state>";
    }

    private static String nestedIfs(int depth) {
        return onEntry("<if cond='n > 0'><assign location='n' expr='n + 1'/>".repeat(depth) + "</if>".repeat(depth));
    }

    @Test
    void anIfNestsAHundredDeep() {
        assertThat(started(nestedIfs(100)).data()).containsEntry("n", 107L);
        assertThat(charts.draft(nestedIfs(497))
                        .limit(Limit.NESTING, 500)
                        .compile()
                        .start()
                        .data())
                .containsEntry("n", 504L);
        assertThat(Charts.errors(charts.draft(nestedIfs(101))))
                .extracting(Diagnostic::code)
                .containsExactly("too-large");
    }

    @Test
    void aLongBlockDoesNotGrowExponentially() {
        String doubling = "<assign location='n' expr='(n + n) % 1000'/>".repeat(2_000);
        String branches = "<elseif cond='n == -1'/><assign location='n' expr='0'/>".repeat(2_000);

        assertThat(started(onEntry("<if cond='zero'>" + branches + "<else/>" + doubling + "</if>"))
                        .data())
                .containsEntry(
                        "n",
                        BigInteger.TWO
                                .pow(2_000)
                                .multiply(BigInteger.valueOf(7))
                                .mod(BigInteger.valueOf(1000))
                                .longValue());
    }

    static Stream<String> oversized() {
        return Stream.of(
                nestedIfs(100_000),
                askingAbout("(".repeat(100_000) + "n" + ")".repeat(100_000)),
                askingAbout("!".repeat(100_000) + "n"),
                askingAbout("n ? 1 : ".repeat(100_000) + "n"),
                askingAbout("n+".repeat(100_000) + "n"),
                askingAbout("n||".repeat(1_100_000) + "n"),
                askingAbout("Math.pow(".repeat(50) + "n" + ", 8)".repeat(50)));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("oversized")
    void oversizedContentIsRefusedWhateverTheLimitOnNesting(String body) {
        for (int nesting : List.of(100, Integer.MAX_VALUE)) {
            assertThat(Charts.errors(charts.draft(body).limit(Limit.NESTING, nesting)))
                    .extracting(Diagnostic::code)
                    .containsExactly("too-large");
        }
    }

    @ParameterizedTest
    @CsvSource({"x == undefined, yes", "x === null, no", "null != x, no", "!x, yes", "typeof x === \"undefined\", yes"})
    void aVariableThatIsNeverAssignedIsUndefined(String condition, String expected) {
        assertThat(charts.after("""
        <datamodel><data id='x'/></datamodel>
        <state><transition cond='%s' target='yes'/><transition target='no'/></state>
        <final id='yes'/><final id='no'/>
        """.formatted(condition))).containsExactly(expected);
    }

    @Test
    void anAssignmentIsReportedForItsValueAndItsLocationButNotForTheUsesOfItsVariable() {
        assertThat(charts.errors("""
        <datamodel><data id='who'/></datamodel>
        <state><transition cond='who == "me"' target='end'/>
        <onentry><assign location='who' expr='_event.data.who'/>
        <assign location='nobody' expr='[]'/></onentry></state><final id='end'/>
        """)).containsExactly("unsupported 4:39", "unsupported 5:19", "unsupported 5:33");
    }

    @Test
    void aVariableThatIsOnlyCalculatedFromItselfIsReported() {
        assertThat(charts.errors("""
        <datamodel><data id='n'/></datamodel>
        <state><onentry><assign location='n' expr='n + 1'/></onentry></state>
        """)).containsExactly("unsupported 3:44");
    }

    @Test
    void aVariableOfAScriptIsNotReportedAndHidesNoOtherFault() {
        assertThat(Yamls.summaries(charts.draft("""
        <datamodel><data id='x'/></datamodel>
        <script>x = 1</script>
        <state><transition event='a' cond='x' target='end'/>
        <transition event='b' cond='x == _event.data' target='end'/></state><final id='end'/>
        """).check())).containsExactly("unsupported 3:1", "unsupported 5:29");
    }

    @Test
    void aYamlFieldWithTheBoundsOfAnScxmlNumberIsStillCheckedForOverflow() {
        assertThat(Yamls.summaries(Workflows.parse("""
        workflow: w
        data: {n: {type: int, default: 1000000000, min: -999999999999999, max: 999999999999999}}
        states: {A: , Z: {final: true}}
        transitions:
          - {from: A, on: grow, set: {n: n * 10000000}}
          - {from: A, on: stop, to: Z}
        """).check()))
                .singleElement()
                .asString()
                .startsWith("overflow");
    }
}
