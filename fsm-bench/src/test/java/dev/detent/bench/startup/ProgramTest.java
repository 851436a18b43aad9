package dev.detent.bench.startup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class ProgramTest {
    /** The script is not run here, as it might start a build within this one. */
    @Test
    void findsTheScriptAndTheWorkflow() {
        assertThat(Program.ROOT.resolve(Program.DETENT.command().get(0))).isExecutable();
        assertThat(Program.ROOT.resolve(Program.DETENT.command().get(2))).isRegularFile();
    }

    @Test
    void theEmptyJvmSucceedsInSilence() {
        assertThatCode(Program.EMPTY_JVM::run).doesNotThrowAnyException();
    }

    @Test
    void aProgramThatPrintsSomethingElseOrFailsGetsNoScore() {
        assertThatThrownBy(new Program("mute", Program.EMPTY_JVM.command(), "ok")::run)
                .hasMessageContaining("mute printed ''");
        assertThatThrownBy(new Program("failing", List.of("false"), "")::run).hasMessageContaining("status 1");
    }
}
