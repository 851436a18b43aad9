package dev.detent.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class DurableOrdersTest {
    @TempDir
    Path folder;

    private List<String> run(int count, int status, String url) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Examples examples = new Examples(new PrintStream(bytes, true, StandardCharsets.UTF_8));
        assertThat(new CommandLine(examples).execute("durable", "--count", "" + count, "--db", url))
                .isEqualTo(status);
        return bytes.toString(StandardCharsets.UTF_8).lines().toList();
    }

    @Test
    void aSecondRunDoesOnlyWhatIsLeft() {
        String url = "jdbc:sqlite:" + folder.resolve("orders.db");

        assertThat(run(20, 0, url)).containsExactly("paid in this run: 20", "delivered: 20");
        assertThat(run(600, 0, url)).containsExactly("paid in this run: 580", "delivered: 600");
    }

    @Test
    void aDatabaseThatCannotBeOpenedIsAWrongCall() {
        assertThat(run(1, 2, "jdbc:sqlite:" + folder.resolve("no/such/folder.db")))
                .isEmpty();
        assertThat(run(1, 2, "orders.db")).isEmpty();
    }
}
