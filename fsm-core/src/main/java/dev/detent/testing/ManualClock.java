package dev.detent.testing;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A clock that moves only when it is told to. Thread-safe.
 *
 * <pre>{@code
 * var clock = new ManualClock();
 * var instance = Workflows.load(path).clock(clock).compile().start();
 * clock.advance(Duration.ofMinutes(30));
 * instance.advance();
 * }</pre>
 */
public final class ManualClock extends Clock {
    private final AtomicReference<Instant> now;
    private final ZoneId zone;

    /** Creates a clock that is set to the start of the year 2000, in UTC. */
    public ManualClock() {
        this(Instant.parse("2000-01-01T00:00:00Z"));
    }

    public ManualClock(Instant start) {
        this(new AtomicReference<>(requireNonNull(start, "start")), ZoneOffset.UTC);
    }

    private ManualClock(AtomicReference<Instant> now, ZoneId zone) {
        this.now = now;
        this.zone = zone;
    }

    /**
     * Moves the clock forward. An async runtime notices the new time by itself, and a sync instance notices it on its
     * next call.
     */
    public void advance(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("a clock cannot advance by " + time);
        }
        now.updateAndGet(instant -> instant.plus(time));
    }

    @Override
    public Instant instant() {
        return requireNonNull(now.get());
    }

    @Override
    public ZoneId getZone() {
        return zone;
    }

    /** Returns a view of this clock in another zone. Advancing either clock advances both. */
    @Override
    public ManualClock withZone(ZoneId other) {
        return new ManualClock(now, requireNonNull(other, "zone"));
    }

    @Override
    public String toString() {
        return "a manual clock at " + instant();
    }
}
