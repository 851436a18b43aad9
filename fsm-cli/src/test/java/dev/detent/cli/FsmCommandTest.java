package dev.detent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

/** A call that ended the JVM would fail these tests by ending the process that runs them. */
class FsmCommandTest {
    private static final String ORDER = "../fsm-examples/workflows/order.yaml";

    @Test
    void returnsEachStatus() {
        assertThat(FsmCommand.run("check", ORDER)).isZero();
        assertThat(FsmCommand.run("run", ORDER, "deliver")).isOne();
        assertThat(FsmCommand.run("check", "missing.yaml")).isEqualTo(2);
    }

    @Test
    void usesTheGivenStreams() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();

        int status =
                FsmCommand.run(new ByteArrayInputStream("pay {x: 1}".getBytes(UTF_8)), out, err, "run", ORDER, "-");

        assertThat(status).isZero();
        assertThat(out.toString(UTF_8)).contains("Created -> Paid");
        assertThat(err.toString(UTF_8)).contains("has no field 'x'");
    }

    @Test
    void mainReturnsOnSuccessAndThrowsOnAnyOtherStatus() {
        assertThatNoException().isThrownBy(() -> FsmCommand.main(new String[] {"check", ORDER}));
        assertThatIllegalStateException()
                .isThrownBy(() -> FsmCommand.main(new String[] {"run", ORDER, "deliver"}))
                .withMessageContaining("status 1");
    }
}
