package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.fsm;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScxmlCommandsTest {
    private static final String JOB = """
            <state id='job'>
              <transition event='done.state.job stop' target='idle'/>
              <transition event='error' type='internal' target='first'/>
              <state id='first'>
                <transition event='next' cond='false' target='idle'/>
                <transition event='next' target='second'/>
                <transition event='next error.disk' target='end'/>
              </state>
              <state id='second'><transition event='next' cond="In('job')" target='end'/></state>
              <final id='end'/>
            </state>
            <state id='idle'><transition event='next' type='internal' target='job'/></state>
            """;

    private final Path folder;

    ScxmlCommandsTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private Path chart(String body) throws IOException {
        return Files.writeString(folder.resolve("w.scxml"), "<scxml>\n" + body + "</scxml>");
    }

    private static List<String> states(Path file, String steps) {
        return Pattern.compile("\"states\":\\[(.*?)]")
                .matcher(Invocation.withInput(steps, "run", "--json", file, "-").out())
                .results()
                .map(found -> found.group(1).replace("\"", ""))
                .toList();
    }

    @Test
    void checkShowsWhatIsUnsupportedInItsPlace() throws IOException {
        Invocation check = fsm("check", chart("<state id='a'>\n  <invoke src='x'/>\n</state>"));

        assertThat(check.status()).isEqualTo(1);
        assertThat(check.out()).contains("error[unsupported]: <invoke> is not supported", "w.scxml:3:3");
    }

    @Test
    void runMatchesEventsByPrefix() throws IOException {
        assertThat(states(chart(JOB), "next\nerror.net.down\nerror.disk.full"))
                .containsExactly("first", "second", "first", "idle");
    }

    @Test
    void runDoesNotOfferThePrefixWhoseGuardHasJustRefused() throws IOException {
        Path chart = chart("""
                <state id='a'><transition event='error' cond="In('b')"/><transition event='go' target='b'/></state>
                <final id='b'/>
                """);

        assertThat(fsm("run", "--json", chart, "error.disk").out()).contains("\"allowed\":[\"go\"]");
    }

    @Test
    void explainShowsTheTable() throws IOException {
        Invocation explain = fsm("explain", chart(JOB));

        assertThat(explain.status()).isZero();
        assertThat(explain.out()).contains("second", "error.disk");
    }

    @Test
    void minimizeWritesYamlThatBehavesTheSame() throws IOException {
        Path chart = chart(JOB);
        Path out = folder.resolve("w.yaml");
        List<String> events = List.of("next", "stop", "error", "error.disk", "error.net", "error.disk.full", "errors");
        String steps =
                new Random(1).ints(300, 0, events.size()).mapToObj(events::get).collect(joining("\n"));

        Invocation minimize = fsm("minimize", chart, "-o", out);

        assertThat(minimize.status()).isZero();
        assertThat(out).content().contains("done: true").doesNotContain("false");
        assertThat(fsm("diff", chart, out).out()).startsWith("equivalent");
        assertThat(states(out, steps)).hasSize(301).isEqualTo(states(chart, steps));
    }

    @Test
    void everyCommandTakesSendsAndData() throws IOException {
        Path chart = chart("""
                <datamodel><data id='tries' expr='0'/></datamodel>
                <state id='calling'>
                  <onentry><send event='timeout' id='t' delay='5s'/></onentry>
                  <onexit><cancel sendid='t'/></onexit>
                  <transition event='answer' target='talking'/>
                  <transition event='timeout' target='calling'>
                    <if cond='tries >= 2'><raise event='quit'/><else/><assign location='tries' expr='tries + 1'/></if>
                  </transition>
                  <transition event='quit' target='missed'/>
                </state>
                <final id='talking'/>
                <final id='missed'/>
                """);
        Path out = folder.resolve("w.yaml");
        String steps = "+5s\n+9s\n+1s";

        assertThat(fsm("check", chart).out()).contains("ok (3 states)");
        assertThat(states(chart, steps)).containsExactly("calling", "calling", "calling", "missed");
        assertThat(fsm("draw", chart).out()).contains("timeout", "tries");
        assertThat(fsm("paths", chart).out()).contains("answer", "+");
        assertThat(fsm("minimize", chart, "-o", out).status()).isZero();
        assertThat(fsm("diff", chart, out).out()).startsWith("equivalent");
        assertThat(states(out, steps)).isEqualTo(states(chart, steps));
    }

    @Test
    void minimizeDropsOnlyTheImpossibleTransitionOfAnEventThatIsRaisedUnderACondition() throws IOException {
        Invocation minimize = fsm("minimize", chart("""
                <datamodel><data id='n' expr='0'/></datamodel>
                <state>
                  <onentry><if cond='n'><raise event='e'/></if></onentry>
                  <transition event='e' cond='n == 9 &amp;&amp; n == 8' target='never'/>
                  <transition event='e' cond='n > 5' target='high'/>
                  <transition event='e' target='low'/>
                </state>
                <final id='never'/><final id='high'/><final id='low'/>
                """));

        assertThat(minimize.out()).contains("to: high", "to: low").doesNotContain("to: never");
    }

    @Test
    void minimizeRefusesATransitionThatNeedsSeveralSets() throws IOException {
        String doubling = "<assign location='n' expr='n + n'/>".repeat(10);

        Invocation minimize = fsm(
                "minimize",
                chart("<datamodel><data id='n' expr='0'/></datamodel>" + "<state><transition event='e'>" + doubling
                        + "</transition></state>"));

        assertThat(minimize.status()).isEqualTo(1);
        assertThat(minimize.err()).containsOnlyOnce("YAML cannot express");
    }

    @Test
    void minimizeKeepsATransitionOnEveryEvent() throws IOException {
        Path chart = chart("""
                <state id='a'><transition event='stay'/><transition event='*' target='b'/></state>
                <final id='b'/>
                """);
        Path out = folder.resolve("w.yaml");

        fsm("minimize", chart, "-o", out);

        assertThat(states(out, "stay.here\nanything")).containsExactly("a", "a", "b");
        assertThat(fsm("diff", chart, out).status()).isZero();
    }

    @Test
    void minimizeMergesStatesAndDropsAnyNumberOfShadowedTransitions() throws IOException {
        Invocation minimize = fsm("minimize", chart("""
                <state id='a'>%s</state>
                <state id='b'><transition event='e' target='a'/></state>
                """.formatted("<transition event='e' target='b'/>".repeat(250))));

        assertThat(minimize.err()).contains("merged 'b' into 'a'");
        assertThat(minimize.out()).containsOnlyOnce("from:");
    }

    @Test
    void minimizeDropsTheDoneTransitionOfAStateThatNeverCompletes() throws IOException {
        String chart = "<parallel id='p'><transition event='done.state.p e' target='p'/><state/><state/></parallel>";

        Invocation minimize = fsm("minimize", chart(chart));

        assertThat(minimize.out().lines().filter(line -> line.contains("from:")))
                .containsExactly("  - {from: p, on: done.state.p, to: p}", "  - {from: p, on: e, to: p}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <transition event='*' target='a'/>                                      | a transition on another state's
            <transition event='done.state.a' target='b'/>                           | a transition on another state's
            <initial><transition target='a'><raise event='e'/></transition></initial> | content on an initial
            <history><transition target='a'><raise event='e'/></transition></history> | content on an initial or history
            <onentry><raise event='done.state.a'/></onentry>                        | a <raise> of a state's done
            """)
    void minimizeRefusesWhatYamlCannotSay(String content, String what) throws IOException {
        String states = "<state id='a'><state/><final/></state><state id='b'/>";

        Invocation minimize = fsm("minimize", chart("<state>" + content + states + "</state>"));

        assertThat(minimize.status()).isEqualTo(1);
        assertThat(minimize.out()).isEmpty();
        assertThat(minimize.err()).containsOnlyOnce("YAML cannot express " + what);
    }

    @Test
    void minimizeDoesNotWriteYamlOverScxml() throws IOException {
        Path chart = chart(JOB);

        Invocation minimize = fsm("minimize", chart, "-o", chart);

        assertThat(minimize.status()).isEqualTo(2);
        assertThat(chart).content().contains(JOB);
    }

    @Test
    void minimizeKeepsTheDeliveriesOfEveryStateAndLeavesOutLogs() throws IOException {
        Path chart = chart("""
        <state id='a'>
          <onentry><log label='hello'/><send event='lost' delay='1s'/><send event='e' delay='2s'/></onentry>
          <transition event='e' target='end'/>
          <transition event='go' target='b'><log label='going'/></transition>
        </state>
        <state id='b'><transition event='e' target='a'/></state>
        <final id='end'/>
        """);
        Path out = folder.resolve("w.yaml");

        fsm("minimize", chart, "-o", out);

        assertThat(out).content().doesNotContain("hello", "going");
        assertThat(states(out, "go\n+2s")).containsExactly("a", "b", "a");
        assertThat(fsm("diff", chart, out).status()).isZero();
    }
}
