package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.example;
import static dev.detent.internal.cli.Invocation.fsm;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.dsl.Workflows;
import dev.detent.internal.cli.terminal.ExitStatus;
import dev.detent.internal.cli.terminal.Terminal;
import dev.detent.jdbc.TestDatabase;
import dev.detent.jdbc.WorkflowStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HelpTest {
    private static final Pattern WORD = Pattern.compile("'[^']*'|\\S+");

    @TempDir
    Path folder;

    static Set<String> subcommands() {
        Terminal silent = new Terminal(
                InputStream.nullInputStream(), OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
        return Fsm.commandLine(silent).getSubcommands().keySet();
    }

    /**
     * The example of {@code completion} needs a shell, and those of {@code console} do not end: see {@link ScriptIT}
     * and {@link ConsoleCommandTest}.
     */
    static Stream<String> subcommandsWithPlainExamples() {
        return subcommands().stream()
                .filter(name -> !Set.of("completion", "console").contains(name));
    }

    @Test
    void listsEverySubcommand() {
        Invocation help = fsm("--help");

        assertThat(help.status()).isZero();
        assertThat(subcommands()).hasSize(15).allMatch(name -> help.out().contains("\n  " + name + " "));
    }

    @ParameterizedTest
    @MethodSource("subcommandsWithPlainExamples")
    void hasExamplesThatWork(String subcommand) {
        List<String> examples = fsm(subcommand, "--help").lines().stream()
                .dropWhile(line -> !line.equals("Examples:"))
                .skip(1)
                .toList();
        assertThat(examples).isNotEmpty().allMatch(line -> line.startsWith("  fsm " + subcommand + " "));

        try (TestDatabase database = new TestDatabase(TestDatabase.Kind.SQLITE)) {
            storeAnOrder(database);
            for (String example : examples) {
                Invocation call = fsm(WORD.matcher(example)
                        .results()
                        .skip(1)
                        .map(word -> argument(word.group(), database))
                        .toArray());

                assertThat(call.status())
                        .as(example + call.err())
                        .isEqualTo(example.contains("inStock=false") ? ExitStatus.FINDING : ExitStatus.OK);
            }
        }
    }

    private static void storeAnOrder(TestDatabase database) {
        var orders = Workflows.parse("""
                workflow: order
                version: 2
                data: {total: {type: int, default: 0}, approvers: {type: list, default: [], index: true}}
                states: {Created: , Paid: {final: true}}
                transitions: {from: Created, on: pay, to: Paid}
                """).compile();
        try (var pool = database.pool();
                var store = WorkflowStore.builder(orders, pool).withoutWorkers().build()) {
            store.start("order-17");
        }
    }

    private Object argument(String word, TestDatabase database) {
        if (word.equals("workflows")) {
            return Invocation.example("order").getParent().toString();
        }
        return switch (word) {
            case "jdbc:sqlite:orders.db", "$DB" -> database.url();
            case "smaller.yaml", "order.svg", "ticket.yaml" -> folder.resolve(word);
            case "ticket.puml" -> diagrams(word, 1);
            case "design.md" -> diagrams(word, 2);
            case "order-v2.yaml" -> example("order");
            case "arithmetic.grammar.yaml" -> Path.of("../fsm-examples/grammars", word);
            default -> word.endsWith(".yaml") ? example(word.replace(".yaml", "")) : word.replace("'", "");
        };
    }

    private Path diagrams(String fileName, int count) {
        try {
            return Files.writeString(folder.resolve(fileName), "@startuml\n[*] --> Open\n@enduml\n".repeat(count));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
