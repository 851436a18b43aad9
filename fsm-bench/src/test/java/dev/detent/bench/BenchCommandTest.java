package dev.detent.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BenchCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @ParameterizedTest
    @ValueSource(strings = {"", "--json", "engin", "engine --jso", "engine dispatch"})
    void answersAWrongCallWithUsage(String call) {
        int status = run(call.isEmpty() ? new String[0] : call.split(" "));

        assertThat(status).isEqualTo(2);
        assertThat(err.toString()).contains("Usage: fsm-bench/run", "engine, dispatch");
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void printsHelpOnStandardOutput() {
        assertThat(run("--help")).isZero();
        assertThat(out.toString()).contains("Usage: fsm-bench/run", "--json");
    }

    private int run(String... args) {
        return BenchCommand.run(new PrintWriter(out, true), new PrintWriter(err, true), args);
    }
}
