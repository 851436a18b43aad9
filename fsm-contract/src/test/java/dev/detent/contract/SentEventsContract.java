package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.detent.Instance;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** The events that an SCXML document sends itself are durable, outlive their state, and come in order. */
interface SentEventsContract extends Contract {
    String REMINDERS = """
            <scxml>
              <datamodel><data id="taken" expr="''"/></datamodel>
              <state id="open">
                <transition event="remind">
                  <send event="soon" delay="1h"/><send event="late" id="x" delay="3h"/>
                </transition>
                <transition event="park" target="parked"><send event="now"/><raise event="first"/></transition>
              </state>
              <state id="parked">
                <transition event="first"><assign location="taken" expr="taken + '1'"/></transition>
                <transition event="now"><assign location="taken" expr="taken + '2'"/></transition>
                <transition event="soon"><assign location="taken" expr="taken + 's'"/></transition>
                <transition event="late"><assign location="taken" expr="taken + 'l'"/></transition>
                <transition event="calm"><cancel sendid="x"/></transition>
              </state>
            </scxml>
            """;

    private static Workflow<String, String, Void> reminders(Path folder, ManualClock clock) throws IOException {
        return Workflows.load(Files.writeString(folder.resolve("reminders.scxml"), REMINDERS))
                .clock(clock)
                .compile();
    }

    private static Object takenAfter(Duration wait, ManualClock clock, Driver.Run<String, String> run) {
        clock.advance(wait);
        run.advance();
        return run.data().get("taken");
    }

    @Test
    default void sentEventsOutliveTheirStateAndARestart(@TempDir Path folder) throws IOException {
        ManualClock clock = new ManualClock();
        Driver.Run<String, String> run = driver().start(reminders(folder, clock), null);
        run.send("remind");
        clock.advance(Duration.ofMinutes(30));
        run.send("remind");
        run.send("park");
        assertThat(takenAfter(Duration.ZERO, clock, run)).isEqualTo("12");

        ManualClock later = new ManualClock(clock.instant());
        Driver.Run<String, String> restored = driver().restore(reminders(folder, later), run.snapshot(), null);

        assertThat(takenAfter(Duration.ofMinutes(30).minusMillis(1), later, restored))
                .isEqualTo("12");
        assertThat(takenAfter(Duration.ofMillis(1), later, restored)).isEqualTo("12s");
        assertThat(takenAfter(Duration.ofDays(1), later, restored)).isEqualTo("12ssll");
    }

    @Test
    default void aCancelRemovesEveryEventWithItsIdAndComesAfterThoseThatAreDue(@TempDir Path folder)
            throws IOException {
        ManualClock clock = new ManualClock();
        Driver.Run<String, String> run = driver().start(reminders(folder, clock), null);
        run.send("remind");
        run.send("remind");
        run.send("park");

        run.send("calm");

        assertThat(run.data()).containsEntry("taken", "12");
        assertThat(takenAfter(Duration.ofDays(1), clock, run)).isEqualTo("12ss");
    }

    @Test
    default void aLogIsWrittenOnce(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("noisy.scxml"), """
        <scxml><state><transition event="go"><log label="sum" expr="1 + 2"/></transition></state></scxml>
        """);
        Logger logger = (Logger) LoggerFactory.getLogger(Instance.class);
        List<String> lines = new CopyOnWriteArrayList<>();
        AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
            @Override
            protected void append(ILoggingEvent event) {
                lines.add(event.getFormattedMessage());
            }
        };
        Level usual = logger.getLevel();
        appender.start();
        logger.addAppender(appender);
        logger.setLevel(Level.INFO);
        try {
            driver().start(Workflows.load(file).compile(), null).send("go");

            await().untilAsserted(() -> assertThat(lines)
                    .filteredOn(line -> line.endsWith(": sum: 3"))
                    .hasSize(1));
        } finally {
            logger.setLevel(usual);
            logger.detachAppender(appender);
        }
    }
}
