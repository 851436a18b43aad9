package dev.detent.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class StreamedExpensesTest {
    @Test
    void paysOneExpenseAndLetsAnotherExpire() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        assertThat(new CommandLine(new Examples(new PrintStream(out, true, UTF_8))).execute("kafka"))
                .isZero();
        assertThat(out.toString(UTF_8))
                .containsSubsequence(
                        "nobody approves their own expense",
                        "expense-tasks taxi {\"task\":\"transfer\"",
                        "expense-messages taxi {\"name\":\"paid\"",
                        "expense-dead-letters yacht {\"why\":\"unknown-id\"",
                        "expense-messages hotel {\"name\":\"expired\"");
    }
}
