package dev.detent.kafka;

import static java.util.stream.Collectors.joining;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Collects the warnings of this module, or of another logger, until it is closed. */
final class CapturedLog implements AutoCloseable {
    private final Logger log;
    private final ListAppender<ILoggingEvent> appender = new ListAppender<>();

    CapturedLog() {
        this("dev.detent.kafka");
    }

    CapturedLog(String logger) {
        log = (Logger) LoggerFactory.getLogger(logger);
        appender.start();
        log.addAppender(appender);
        log.setAdditive(false);
        log.setLevel(Level.WARN);
    }

    List<String> lines() {
        return appender.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
    }

    /** Returns all that has been logged, with the stack traces. */
    String text() {
        return appender.list.stream()
                .map(event -> event.getFormattedMessage() + ThrowableProxyUtil.asString(event.getThrowableProxy()))
                .collect(joining("\n"));
    }

    @Override
    public void close() {
        log.setLevel(null);
        log.setAdditive(true);
        log.detachAppender(appender);
    }
}
