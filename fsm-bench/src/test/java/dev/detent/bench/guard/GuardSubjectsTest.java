package dev.detent.bench.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GuardSubjectsTest {
    @Test
    void everySubjectDecidesAlike() {
        Purchase[] purchases = {new Purchase(1_001, "gold"), new Purchase(1_000, "gold"), new Purchase(1_001, "silver")
        };

        assertThat(GuardSubject.ALL)
                .allSatisfy(subject -> assertThat(IntStream.range(0, purchases.length)
                                .filter(subject.prepare().apply(purchases)))
                        .containsExactly(0));
    }
}
