package dev.detent.internal.cli;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.compile.DistinguishingSequence;
import dev.detent.internal.compile.minimize.StateNameReaders;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Table;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "explain",
        customSynopsis = {
            "fsm explain [-h] [--json] [--limit=NAME=N]... FILE [A B]",
            "       fsm explain [-h] [--json] [--limit=NAME=N]... --pattern=P [EVENT...]"
        },
        description = "Show each stage of compilation and the table; the shortest steps that tell two states apart;"
                + " or how events match a pattern.",
        footerHeading = Fsm.EXAMPLES,
        footer = {
            "  fsm explain abb.yaml",
            "  fsm explain abb.yaml B C",
            "  fsm explain --pattern '(a | b)* a b b'",
            "  fsm explain --pattern '(a | b)* a b b' b a b b"
        })
final class ExplainCommand implements Callable<Integer> {
    /**
     * The first argument. Its type is {@code File} because, with {@code --pattern}, the argument is an event, and not
     * every event's name is a valid {@code Path}.
     */
    @Parameters(index = "0", arity = "0..1", paramLabel = "FILE", description = "A workflow in YAML or SCXML.")
    @Nullable
    File file;

    @Parameters(index = "1..*", paramLabel = "A B", hideParamSyntax = true, description = "Two states to tell apart.")
    List<String> states = new ArrayList<>();

    @CommandLine.Option(
            names = "--pattern",
            paramLabel = "P",
            description = "A pattern of events, in place of a file. With EVENTs, mark the places in the pattern"
                    + " that are live after each one; the exit status is 0 only if the whole sequence matches.")
    @Nullable
    String pattern;

    @Mixin
    CommonOptions options = new CommonOptions();

    @Spec
    @Nullable
    CommandSpec spec;

    private final Terminal terminal;

    ExplainCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (pattern != null) {
            return file == null
                    ? PatternReport.explain(pattern, options, terminal)
                    : PatternTrace.explain(pattern, positionalArguments(), options, terminal);
        }
        if (file == null) {
            throw new UsageException("give a FILE or --pattern");
        }
        if (!states.isEmpty() && states.size() != 2) {
            throw new UsageException("give two states to tell apart, or none");
        }
        WorkflowFile loaded = WorkflowFile.load(pathOf(file), options.limits());
        Compilation compilation = loaded.compiledOrReported(terminal).orElse(null);
        if (compilation == null) {
            return Fsm.FINDING;
        }
        if (!states.isEmpty()) {
            printComparison(loaded, compilation);
        } else if (options.json) {
            terminal.printJson(loaded.withSizes(loaded.json()).with("rows", TableListing.json(compilation.table())));
        } else {
            CompilationReport.of(compilation).forEach(terminal::printLine);
            terminal.printLine("");
            TableListing.lines(compilation.table()).forEach(terminal::printLine);
        }
        return Fsm.OK;
    }

    /** Returns the arguments as they were typed, since a {@code File} drops repeated and trailing slashes. */
    private List<String> positionalArguments() {
        return requireNonNull(spec).positionalParameters().stream()
                .flatMap(parameter -> parameter.originalStringValues().stream())
                .toList();
    }

    private static Path pathOf(File file) {
        try {
            return file.toPath();
        } catch (InvalidPathException mistake) {
            throw new UsageException(quote(file.getPath()) + " is not a valid path: " + mistake.getReason());
        }
    }

    private void printComparison(WorkflowFile loaded, Compilation compilation) {
        Table table = compilation.deterministic();
        DistinguishingSequence sequence =
                distinguish(table, numberOf(table, states.get(0)), numberOf(table, states.get(1)));
        if (options.json) {
            terminal.printJson(loaded.json()
                    .with("between", states)
                    .with("equivalent", sequence.equivalent())
                    .with("trace", sequence.steps())
                    .with("difference", sequence.difference()));
        } else if (sequence.equivalent()) {
            boolean redundant =
                    compilation.minimization().redundant().stream().anyMatch(group -> group.containsAll(states));
            terminal.printLine(MessageText.list(states) + " are equivalent: " + sequence.difference()
                    + new StateNameReaders(table).unlessClause(states));
            if (!redundant && !states.get(0).equals(states.get(1))) {
                terminal.printLine(
                        "They are not merged, because states merge only if they are also written alike: with the same"
                                + " entry, exit and transitions, in those states and in every state they lead to.");
            }
        } else {
            String steps = sequence.steps().stream().map(MessageText::forShell).collect(joining(" "));
            terminal.printLine(MessageText.list(states)
                    + (steps.isEmpty() ? " differ before any step" : " are told apart by: " + steps));
            sequence.routes().forEach(route -> terminal.printLine("  " + route));
            terminal.printLine(sequence.difference());
        }
    }

    /**
     * Returns the steps that tell two states apart, or the result that the states are equivalent. With regions or
     * history, a state is active in many rows, so the method compares each pair of rows that differ only in these two
     * states. If there is no such pair, the method compares the first row of each state.
     */
    private static DistinguishingSequence distinguish(Table table, int left, int right) {
        List<Integer> leftRows = rowsWith(table, left);
        List<Integer> rightRows = rowsWith(table, right);
        List<List<Integer>> pairs = new ArrayList<>();
        for (int row : leftRows) {
            Integer swapped = table.rowNumbers()
                    .get(table.row(row).configuration().withLeavesReplaced(state -> state == left ? right : state));
            if (swapped != null && (swapped != row || left == right)) {
                pairs.add(List.of(row, swapped));
            }
        }
        return DistinguishingSequence.between(
                table, pairs.isEmpty() ? List.of(List.of(leftRows.get(0), rightRows.get(0))) : pairs);
    }

    private static int numberOf(Table table, String state) {
        Integer number = table.stateNumbers().get(state);
        if (number == null) {
            throw new UsageException(
                    "unknown state " + quote(state) + "; " + NameSuggester.help(state, table.states(), "states"));
        }
        return number;
    }

    private static List<Integer> rowsWith(Table table, int state) {
        List<Integer> rows = table.hierarchy().isFlat()
                ? Stream.ofNullable(table.rowNumbers().get(Configuration.of(state)))
                        .toList()
                : IntStream.range(0, table.rows().size())
                        .filter(row -> table.hierarchy()
                                .isActive(state, table.row(row).configuration().states()))
                        .boxed()
                        .toList();
        if (rows.isEmpty()) {
            throw new UsageException(quote(table.states().get(state))
                    + (table.hierarchy().isFlat()
                            ? " is never active alone in this nondeterministic workflow;"
                                    + " compare the states that 'fsm minimize' writes"
                            : " is never active"));
        }
        return rows;
    }
}
