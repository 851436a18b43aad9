package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.detent.StepFailedException;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** What reaches the log, and the MDC. */
interface LoggingContract extends Contract {
    @Test
    default void stepsAreLoggedAtDebugAndAFailureOnce() {
        var workflow = Journal.draft("states: A\ntransitions: [{from: A, on: go}, {from: A, on: fail, do: boom}]")
                .action("boom", call -> {
                    throw new IOException("boom");
                })
                .identifyBy(context -> "the-one")
                .compile();
        var log = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger("dev.detent");
        ListAppender<ILoggingEvent> lines = new ListAppender<>();
        lines.start();
        log.addAppender(lines);
        log.setLevel(Level.DEBUG);
        try {
            var run = driver().start(workflow, new Journal());
            run.send("go");
            assertThatThrownBy(() -> run.send("fail")).isInstanceOf(StepFailedException.class);
        } finally {
            log.setLevel(null);
            log.detachAppender(lines);
        }

        assertThat(lines.list)
                .map(Object::toString)
                .containsExactly(
                        "[DEBUG] workflow the-one: started in A",
                        "[DEBUG] workflow the-one: A --go--> A",
                        "[WARN] workflow the-one: a step failed in A");
        assertThat(lines.list.get(2).getThrowableProxy().getCause().getMessage())
                .isEqualTo("boom");
    }

    @Test
    default void actionsRunWithTheWorkflowAndIdInTheMdcWhichIsThenPutBack() {
        Journal journal = new Journal();
        var workflow = Journal.draft("workflow: shop\nstates: A\ntransitions: {from: A, on: go, do: look}")
                .action("look", call -> journal.note(MDC.get("workflow") + " " + MDC.get("instance") + " " + call.id()))
                .identifyBy(context -> "the-one")
                .compile();
        MDC.put("instance", "outer");
        try {
            driver().start(workflow, journal).send("go");

            assertThat(journal.take()).containsExactly("shop the-one the-one");
            assertThat(MDC.getCopyOfContextMap()).isEqualTo(Map.of("instance", "outer"));
        } finally {
            MDC.clear();
        }
    }
}
