package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.model.WorkflowModel;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldTextTest {
    private static final WorkflowModel MODEL = Workflows.parse("""
            data:
              count: {type: int, max: 3}
              price: decimal
              urgent: bool
              note: string
              due: timestamp
              pin: {type: int, sensitive: true}
              lines: {type: list, of: {sku: string, quantity: int}}
            states: {Open: {final: true}}
            """).model();

    private static Object read(String name, String text) {
        return FieldText.read(
                MODEL.data().stream()
                        .filter(field -> field.name().equals(name))
                        .findFirst()
                        .orElseThrow(),
                text);
    }

    @Test
    void readsEachTypeAsPeopleTypeIt() {
        assertThat(read("count", " 17 ")).isEqualTo(17L);
        assertThat(read("price", "1.50")).isEqualTo(new BigDecimal("1.50"));
        assertThat(read("urgent", "Yes")).isEqualTo(true);
        assertThat(read("note", " a: [b} ")).isEqualTo(" a: [b} ");
        assertThat(read("due", "2026-03-01T10:00:00+01:00")).isEqualTo(Instant.parse("2026-03-01T09:00:00Z"));
        assertThat(FieldText.readDuration(" 1h30m")).isEqualTo(Duration.ofMinutes(90));
    }

    @Test
    void readsWhatItHasWritten() {
        Object lines = List.of(Map.of("sku", "007, \"x\"\n}", "quantity", 2L));

        assertThat(read("lines", FieldText.write(lines))).isEqualTo(lines);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a, b", "[a]", "[{sku: a, colour: red}]", "[], other: 1", "[{"})
    void saysWhatFormAListMustHave(String text) {
        assertThatThrownBy(() -> read("lines", text))
                .hasMessage("'lines' must have the form [{sku: string, quantity: int}, ...]");
    }

    @Test
    void quotesNoSensitiveValue() {
        assertThatThrownBy(() -> read("pin", "12x4"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageNotContaining("12x4");
        assertThatThrownBy(() -> read("count", "12x4")).hasMessageContaining("12x4");
    }
}
