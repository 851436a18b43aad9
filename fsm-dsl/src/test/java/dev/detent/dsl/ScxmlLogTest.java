package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.detent.Instance;
import dev.detent.Limit;
import dev.detent.StepFailedException;
import dev.detent.testing.WorkflowDiff;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

class ScxmlLogTest {
    private final Charts charts;
    private final Logger logger = (Logger) LoggerFactory.getLogger(Instance.class);
    private final ListAppender<ILoggingEvent> appender = new ListAppender<>();

    ScxmlLogTest(@TempDir Path folder) {
        charts = new Charts(folder);
    }

    @BeforeEach
    void capture() {
        appender.start();
        logger.addAppender(appender);
        logger.setLevel(Level.INFO);
        logger.setAdditive(false);
    }

    @AfterEach
    void release() {
        logger.detachAppender(appender);
        logger.setLevel(null);
        logger.setAdditive(true);
    }

    private List<String> lines() {
        return appender.list.stream()
                .filter(event -> event.getLevel().equals(Level.INFO))
                .map(event -> event.getFormattedMessage().replaceFirst("^chart: ", ""))
                .toList();
    }

    private static String running(String content) {
        return """
        <datamodel><data id='n' expr='2'/><data id='later'/></datamodel>
        <state id='a'><transition event='go' target='b'>%s</transition></state>
        <state id='b'><transition event='go' target='end'><assign location='later' expr='1'/></transition></state>
        <final id='end'/>
        """.formatted(content);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        <log label='n' expr='n * 3'/>                                                    | n: 6
        <log label='alone'/><log/><log expr='n > 1' level='any'/>                        | alone;true
        <log expr='n + 1 + " of " + n + 1 + (n + 1) + true'/>                            | 3 of 213true
        <log expr='n'/><assign location='n' expr='n + 5'/><log expr='n'/>                | 2;7
        <if cond='n == 2'><log label='yes'/><else/><log label='no'/></if>                | yes
        <if cond='In("a")'><log label='in'/><else/><log label='out'/></if>               | out
        <log label='event' expr='_event.name'/><log expr='f('/>                          | event
        <log label='undefined' expr='later + 1'/>                                        | undefined
        <log label='rounded' expr='n * 999999999999999 * 99'/>                           | rounded
        <log label='unknown' expr='In("nowhere")'/>                                      | unknown
        <if cond='later + 1 > 0'><log label='never'/></if><log label='after'/>           | after
        """)
    void writesTheLabelAndTheValueWhereItIsKnown(String content, String expected) {
        assertThat(charts.after(running(content), "go")).containsExactly("b");
        assertThat(lines()).containsExactly(expected.split(";"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 100})
    void writesInTheOrderOfTheStepOnATableAndOnBitSets(int rows) {
        charts.draft("""
        <parallel>
          <state id='a'>
            <onentry><log label='entry' expr='In("c")'/></onentry>
            <state id='a1'>
              <onexit><log label='exit' expr='In("c")'/></onexit>
              <transition event='go' target='a2'><log label='transition'/></transition>
            </state>
            <state id='a2'/>
          </state>
          <state id='c'/>
        </parallel>
        """).limit(Limit.TABLE_ROWS, rows).compile().start().fire("go");

        assertThat(lines()).containsExactly("entry: false", "exit: true", "transition");
    }

    @Test
    void aLineBreakCannotForgeALine() {
        charts.after(running("<log expr='\"a\\nb\"'/>"), "go");

        assertThat(lines()).singleElement().asString().doesNotContain("\n");
    }

    @Test
    void aStepThatFailsWritesNothing() {
        String content = "<log label='x'/><assign location='n' expr='n * 999999999999999'/>";

        assertThatThrownBy(() -> charts.after(running(content), "go")).isInstanceOf(StepFailedException.class);
        assertThat(lines()).isEmpty();
    }

    @Test
    void checksAndDiffsWriteNothingAndSeeNoLog() {
        String plain = running("<assign location='n' expr='7'/>").replace("target='end'", "cond='n == 2' target='end'");
        String logging = plain.replace("expr='7'/>", "expr='7'/><log label='x' expr='n'/>");

        assertThat(Yamls.summaries(charts.draft(logging).check()))
                .isNotEmpty()
                .isEqualTo(Yamls.summaries(charts.draft(plain).check()));
        assertThat(WorkflowDiff.between(
                                charts.draft(plain).compile(),
                                charts.draft(logging).compile())
                        .isEquivalent())
                .isTrue();
        assertThat(lines()).isEmpty();
    }
}
