package dev.detent.internal.cli.demo;

import static java.util.Objects.requireNonNullElseGet;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** A clock that stands at a time in the past, until it is set to follow the system's. */
final class DemoClock extends Clock {
    private volatile @Nullable Instant past;

    void standAt(Instant time) {
        past = time;
    }

    void followTheSystem() {
        past = null;
    }

    /** Returns whether the clock stands at a time that is at most so long ago. */
    boolean standsWithin(Duration length) {
        Instant time = past;
        return time != null && time.isAfter(Instant.now().minus(length));
    }

    @Override
    public Instant instant() {
        return requireNonNullElseGet(past, Instant::now);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        InstantSource source = () -> requireNonNullElseGet(past, Instant::now);
        return source.withZone(zone);
    }
}
