package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.example;
import static dev.detent.internal.cli.Invocation.fsm;
import static dev.detent.internal.cli.Invocation.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckCommandTest {
    @TempDir
    Path folder;

    @Test
    void findsTheRedundantStatesOfAbb() {
        Invocation check = fsm("check", "--json", example("abb"));

        assertThat(check.status()).isZero();
        assertThat(check.out()).contains("""
                abb.yaml","ok":true,"states":{"declared":5,"deterministic":5,"minimal":4,"table":5},\
                "redundant":[["A","C"]],"diagnostics":[{"severity":"note","code":"redundant-states",\
                "message":"no inputs tell 'A' and 'C' apart","line":4,"column":3,"trace":[]""");
    }

    @Test
    void deliveredAndCanceledNeverMergeAndUnboundNamesAreSkipped() {
        Invocation check = fsm("check", "--strict", example("order"), example("turnstile"));

        assertThat(check.status()).isZero();
        assertThat(check.lines())
                .containsExactly(example("order") + ": ok (5 states)", example("turnstile") + ": ok (2 states)");
    }

    @Test
    void aWarningFailsOnlyWhenStrict() throws IOException {
        Path file = write(folder, "states: [A]");

        assertThat(fsm("check", file).status()).isZero();
        assertThat(fsm("check", "--strict", file).status()).isOne();
    }

    @Test
    void anErrorIsAFinding() throws IOException {
        Invocation check = fsm("check", "--json", write(folder, "states: [A]\ninitial: B"));

        assertThat(check.status()).isOne();
        assertThat(check.out())
                .contains("\"ok\":false,\"states\":{\"declared\":1,\"deterministic\":null", "unknown-state");
    }

    @Test
    void aFileThatCannotBeOpenedIsAWrongCallAndTheRestAreStillChecked() {
        Invocation check = fsm("check", "missing.yaml", folder, example("order"));

        assertThat(check.status()).isEqualTo(2);
        assertThat(check.err().lines())
                .hasSize(2)
                .first()
                .isEqualTo("fsm: cannot read missing.yaml: no such file or folder");
        assertThat(check.out()).contains("order.yaml: ok");
    }

    @Test
    void limitsCanBeChanged() {
        assertThat(fsm("check", "--limit", "states=4", example("order")).out()).contains("error[too-large]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "chekc", "check", "check --nope x", "check --limit size=1 x", "check --limit states=0 x"})
    void aWrongCallGetsAMessageAndNoStackTrace(String call) {
        Invocation wrong =
                fsm(Stream.of(call.split(" ")).filter(word -> !word.isEmpty()).toArray());

        assertThat(wrong.status()).isEqualTo(2);
        assertThat(wrong.out()).isEmpty();
        assertThat(wrong.err()).startsWith("fsm: ").doesNotContain("\tat ");
    }

    /** Graphs of open-source products, which are not part of this repository. */
    @ParameterizedTest
    @EnabledIfSystemProperty(named = "detent.workflows", matches = ".+")
    @CsvSource(delimiter = '|', textBlock = """
            sylius_order_checkout | 7 | 7 | []
            sylius_order_payment  | 9 | 8 | [["paid","partially_refunded"]]
            trac_basic            | 6 | 3 | [["new","assigned","accepted","reopened"]]
            """)
    void realWorkflowsHaveTheirKnownSizes(String name, int declared, int minimal, String redundant) {
        Invocation check = fsm("check", "--json", Path.of(System.getProperty("detent.workflows"), name + ".yaml"));

        assertThat(check.out())
                .contains("\"declared\":" + declared, "\"minimal\":" + minimal, "\"redundant\":" + redundant + ",");
    }
}
