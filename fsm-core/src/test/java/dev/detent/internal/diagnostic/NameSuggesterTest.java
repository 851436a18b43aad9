package dev.detent.internal.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NameSuggesterTest {
    private static final List<String> NAMES = List.of("Created", "Paid", "Shipped", "A", "pay");

    @ParameterizedTest
    @CsvSource({"Shiped,Shipped", "Craeted,Created", "PAID,Paid", "a,A", "pya,pay", "pa,pay", "Paidd,Paid"})
    void suggestsANearName(String typed, String meant) {
        assertThat(NameSuggester.nearest(typed, NAMES)).contains(meant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"B", "Refunded", "Pack", ""})
    void suggestsNothingThatIsFar(String typed) {
        assertThat(NameSuggester.nearest(typed, NAMES)).isEmpty();
    }

    @Test
    void prefersTheNearerOfTwo() {
        assertThat(NameSuggester.nearest("approved", List.of("approvers", "approve")))
                .contains("approve");
    }
}
