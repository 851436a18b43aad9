package dev.detent.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.detent.bench.soak.books.Books;
import dev.detent.bench.soak.books.Difference;
import dev.detent.bench.soak.server.MariaDbServer;
import dev.detent.bench.soak.server.Workspace;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class SoakCommandTest {
    private static final Books EMPTY =
            new Books(Books.Promises.STORE, Map.of(), List.of(), List.of(), List.of(), Map.of());

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int run(String... args) {
        return new CommandLine(new SoakCommand())
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(args);
    }

    private static Totals totals(int faults, int completed, int canceled, int repeatedCalls) {
        return new Totals(
                Map.of(Fault.Kind.NODE_KILL, faults), completed, canceled, 0, 0, 0, 0, repeatedCalls, 0, 0, 0);
    }

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES)
    void postgresLosesNothingUnderOneFaultOfEachKind() {
        List<ProcessHandle> before = ProcessHandle.current().children().toList();

        int status = run("--faults", Integer.toString(Fault.Kind.values().length), "--seed", "1");

        assertThat(status).as("%s%s", out, err).isZero();
        assertThat(Fault.Kind.values())
                .allSatisfy(kind -> assertThat(out.toString()).containsPattern(kind.label() + " +1\\R"));
        assertThat(Path.of(err.toString().lines().findFirst().orElseThrow().replaceFirst(".*? are in ", "")))
                .isAbsolute()
                .doesNotExist();
        assertThat(ProcessHandle.current().children()).isSubsetOf(before);
    }

    @Test
    void aDifferenceFailsTheRunAndKeepsItsFiles() throws IOException {
        Difference lost = new Difference(Difference.Kind.LOST_CALL, "order-1", "it is gone");
        Path log;
        try (Workspace workspace = new Workspace()) {
            log = workspace.log("differences");
            var result = new Soak.Result(EMPTY, totals(1, 1, 1, 1), List.of(lost), List.of());
            assertThat(SoakCommand.report(result, workspace, new PrintWriter(out, true)))
                    .isEqualTo(1);
        }
        assertThat(out.toString()).contains("lost-call order-1: it is gone").doesNotContain("Nothing was lost");
        assertThat(log).content().contains("lost-call order-1");
        Files.delete(log);
        Files.delete(log.getParent());
    }

    @ParameterizedTest
    @CsvSource({
        "9, 10, 1, 1, only 9 of 10 faults",
        "10, 9, 1, 1, fewer orders",
        "10, 10, 0, 1, no order was canceled",
        "10, 10, 1, 0, no call was repeated"
    })
    void aRunThatHasDoneTooLittleFails(int faults, int completed, int canceled, int repeats, String reason)
            throws IOException {
        Totals totals = totals(faults, completed, canceled, repeats);
        Path log;
        try (Workspace workspace = new Workspace()) {
            log = workspace.log("differences");
            var result = new Soak.Result(EMPTY, totals, List.of(), totals.shortfalls(10));
            assertThat(SoakCommand.report(result, workspace, new PrintWriter(out, true)))
                    .isEqualTo(1);
        }
        assertThat(out.toString()).containsOnlyOnce("too little").contains(reason);
        Files.delete(log);
        Files.delete(log.getParent());
    }

    @ParameterizedTest
    @ValueSource(strings = {"--faults=0", "--faults=2000000000", "--faults=many", "--on=sqlite"})
    void answersAWrongCallWithUsage(String option) {
        assertThat(run(option)).isEqualTo(2);
        assertThat(err.toString()).contains("Usage: soak");
    }

    @Test
    void saysThatMariaDbIsMissingBeforeItMakesAFolder() {
        assumeFalse(MariaDbServer.isInstalled(), "MariaDB is installed");

        assertThat(run("--on=MARIADB")).isEqualTo(2);
        assertThat(err.toString()).startsWith("--on mariadb needs mariadbd");
    }
}
