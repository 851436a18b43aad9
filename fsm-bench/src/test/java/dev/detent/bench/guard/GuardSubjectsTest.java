package dev.detent.bench.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.bench.harness.Named;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GuardSubjectsTest {
    @Test
    void everySubjectDecidesAlike() {
        Purchase[] purchases = {new Purchase(1_001, "gold"), new Purchase(1_000, "gold"), new Purchase(1_001, "silver")
        };

        assertThat(GuardSubject.ALL)
                .filteredOn(subject -> !subject.name().equals(GuardSubject.UNGUARDED))
                .allSatisfy(subject -> assertThat(IntStream.range(0, purchases.length)
                                .filter(subject.prepare().apply(purchases)))
                        .containsExactly(0));
    }

    @Test
    void theUnguardedStepTakesEveryPurchase() {
        Purchase[] purchases = {new Purchase(1, "silver")};

        assertThat(Named.find(GuardSubject.ALL, GuardSubject.UNGUARDED)
                        .prepare()
                        .apply(purchases)
                        .test(0))
                .isTrue();
    }
}
