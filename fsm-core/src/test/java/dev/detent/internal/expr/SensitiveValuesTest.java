package dev.detent.internal.expr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.internal.diagnostic.MessageText;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SensitiveValuesTest {
    private static final List<Field> FIELDS = List.of(
            new Field(
                    "secret",
                    Type.STRING,
                    List.of(),
                    null,
                    null,
                    null,
                    null,
                    false,
                    List.of(),
                    true,
                    List.of("former")),
            Field.of("plain", Type.STRING));

    private static SensitiveValues of(Object secret) {
        return SensitiveValues.of(FIELDS, Map.of("secret", secret, "plain", "visible"));
    }

    private static String printed(Throwable failure) {
        StringWriter text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    @Test
    void masksTheSensitiveKeysThatArePresent() {
        assertThat(SensitiveValues.masked(FIELDS, Map.of("former", 1, "plain", 2, "other", 3)))
                .isEqualTo(Map.of("former", "***", "plain", 2, "other", 3));
    }

    @Test
    void findsAValueInItsUsualSpellings() {
        String longText = "s3cret".repeat(30);

        assertThat(of("gold").redact("visible GOLDen")).isEqualTo("visible ***en");
        assertThat(of(new BigDecimal("12.50")).redact("12.50 or 12.5")).isEqualTo("*** or ***");
        assertThat(of("a\"b\nc").redact("{\"x\":\"a\\\"b\\nc\"}")).isEqualTo("{\"x\":\"***\"}");
        assertThat(of(longText).redact(MessageText.quote(longText))).isEqualTo("'***'");
        assertThat(of(List.of("abcd", "cdef")).redact("[abcd] abcdef")).isEqualTo("[***] ***");
    }

    @Test
    void masksAShortValueOnlyWhereItStandsAlone() {
        assertThat(of(12L).redact("12 of 120, id=12")).isEqualTo("*** of 120, id=***");
        assertThat(of("").redact("any text")).isEqualTo("any text");
    }

    @Test
    void returnsAFailureItselfIfItQuotesNothing() {
        Throwable failure = new IllegalStateException("visible", new RuntimeException());

        assertThat(of("hunter2").redact(failure)).isSameAs(failure);
    }

    @Test
    void copiesAFailureWhoseCausesFormACycle() {
        Throwable inner = new IllegalArgumentException("hunter2 is wrong");
        Throwable outer = new IllegalStateException("outer", inner);
        inner.initCause(outer);

        Throwable copy = of("hunter2").redact(outer);

        assertThat(printed(copy))
                .contains("IllegalArgumentException: *** is wrong")
                .doesNotContain("hunter2");
        assertThat(copy.getStackTrace()).isEqualTo(outer.getStackTrace());
    }

    @Test
    void attachedValuesAreRedactedByWhoeverLogsTheFailure() {
        Throwable failure = of("hunter2").attachTo(new IllegalStateException("step", new RuntimeException("hunter2")));

        assertThat(printed(SensitiveValues.NONE.redact(new RuntimeException("wrapped", failure))))
                .contains("RuntimeException: ***")
                .doesNotContain("hunter2", "Suppressed");
    }
}
