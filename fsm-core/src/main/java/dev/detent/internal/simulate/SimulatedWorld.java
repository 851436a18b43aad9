package dev.detent.internal.simulate;

import dev.detent.internal.time.Timestamps;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** The clock, the answers of Java guards and the context that a simulated instance shares with its descendants. */
final class SimulatedWorld {
    final Map<String, Boolean> guardAnswers = new HashMap<>();
    final Map<String, Object> contextValues = new HashMap<>();
    long stepsLeft = Long.MAX_VALUE;
    Instant now = Timestamps.SIMULATION_START;
}
