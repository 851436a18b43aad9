package dev.detent.internal.automata;

import java.util.Random;
import java.util.function.Consumer;

/** Runs a property on many fixed seeds, and names the one that fails. */
public final class Seeds {
    private Seeds() {}

    public static void forEach(int count, Consumer<Random> property) {
        // The first values that Random gives for consecutive seeds are nearly the same, so the seeds are drawn too.
        for (long seed : new Random(count).longs(count).toArray()) {
            try {
                property.accept(new Random(seed));
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("fails with seed " + seed, failure);
            }
        }
    }
}
