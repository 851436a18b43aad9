package dev.detent.contract;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * One version of a workflow of three nested states, with random timers. Each timer emits its own number, and the last
 * one also finishes the instance. Timer {@code n} is due at {@code n} minutes past a multiple of ten, so no two timers
 * are ever due together.
 *
 * @param timers the timers, in written order
 * @param renames whether the states have other names than in version 1
 */
record RandomTimers(int version, List<Timer> timers, boolean renames) {
    static final int DEPTH = 3;
    static final int CLOSING_TIMER = 5;

    /** A timer of the state at the given depth, with its delay in minutes. */
    record Timer(int number, int depth, int delay) {
        static Timer of(int number, Random random) {
            return new Timer(
                    number, random.nextInt(DEPTH), 10 * random.nextInt(number == CLOSING_TIMER ? 90 : 30) + number);
        }
    }

    static RandomTimers first(Random random) {
        List<Timer> timers = IntStream.rangeClosed(1, random.nextInt(8) == 0 ? 0 : CLOSING_TIMER)
                .filter(number -> random.nextInt(3) > 0)
                .mapToObj(number -> Timer.of(number, random))
                .toList();
        return new RandomTimers(1, timers, false);
    }

    /** Returns the next version, in which each timer is kept, removed, moved, given another delay, or drawn anew. */
    RandomTimers next(Random random) {
        List<Timer> changed = new ArrayList<>();
        for (int number = 1; number <= CLOSING_TIMER; number++) {
            Timer drawn = Timer.of(number, random);
            Timer old = timers.stream()
                    .filter(timer -> timer.number() == drawn.number())
                    .findAny()
                    .orElse(drawn);
            switch (random.nextInt(5)) {
                case 0 -> changed.add(old);
                case 1 -> changed.add(new Timer(number, drawn.depth(), old.delay()));
                case 2 -> changed.add(new Timer(number, old.depth(), drawn.delay()));
                case 3 -> changed.add(drawn);
                default -> {}
            }
        }
        Collections.shuffle(changed, random);
        return new RandomTimers(version + 1, changed, random.nextBoolean());
    }

    /** Returns the definition, in which the event {@code enterN} enters the state at depth {@code N} again. */
    String yaml() {
        String states = "";
        StringBuilder transitions = new StringBuilder();
        for (int depth = DEPTH - 1; depth >= 0; depth--) {
            states = "%s: {%s%s}"
                    .formatted(
                            state(depth),
                            renames ? "was: S" + depth + ", " : "",
                            states.isEmpty() ? "accepting: true" : "states: {" + states + "}");
            transitions.append("  - {from: %1$s, on: enter%2$d, to: %1$s}\n".formatted(state(depth), depth));
        }
        for (Timer timer : timers) {
            transitions.append("  - {from: %s, after: %dm, emit: m%d%s}\n"
                    .formatted(
                            state(timer.depth()),
                            timer.delay(),
                            timer.number(),
                            timer.number() == CLOSING_TIMER ? ", to: Closed" : ""));
        }
        return """
                version: %d
                states: {%s, Closed: {final: true}}
                transitions:
                  - {from: %s, on: close, to: Closed}
                %s""".formatted(version, states, state(0), transitions);
    }

    private String state(int depth) {
        return (renames ? "T" : "S") + depth;
    }
}
