package dev.detent.bench.guard;

import java.util.Random;
import java.util.stream.Stream;

/** What the condition reads. Public, as SpEL compiles calls only to public accessors. */
public record Purchase(long amount, String tier) {
    /** Seeded, with each side of the condition true about half the time. */
    static Purchase[] mixed(int count) {
        Random random = new Random(1);
        return Stream.generate(() -> new Purchase(random.nextInt(2_000), random.nextBoolean() ? "gold" : "silver"))
                .limit(count)
                .toArray(Purchase[]::new);
    }

    boolean qualifies() {
        return amount > 1000 && tier.equals("gold");
    }
}
