package dev.detent.internal.cli;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.cli.terminal.ExitStatus;
import dev.detent.internal.cli.terminal.HelpText;
import dev.detent.internal.cli.terminal.Terminal;
import dev.detent.internal.cli.terminal.UsageException;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Type;
import dev.detent.internal.run.SimulatedRun;
import dev.detent.internal.run.StepParser;
import dev.detent.internal.run.StepReport;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.Table;
import dev.detent.internal.time.Timestamps;
import dev.detent.testing.SimulatedStep;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.yaml.snakeyaml.reader.UnicodeReader;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Simulate a workflow, and continue after a refusal. Actions are listed, not run.",
        footerHeading = HelpText.EXAMPLES,
        footer = {
            "  fsm run order.yaml pay ship deliver",
            "  fsm run order.yaml --guard inStock=false pay",
            "  fsm run expense.yaml --data '{amount: 80, author: ann}' submit +14d"
        })
final class RunCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "FILE", description = "A workflow in YAML or SCXML.")
    Path file = Path.of("");

    @Parameters(
            index = "1..*",
            paramLabel = "STEP",
            description = "An event, 'pay {amount: 5}', +30m to let time pass, outage:3d to let it pass while the"
                    + " service is down,"
                    + " done:TASK, failed:TASK or 'child:KEY STEP';"
                    + " - reads steps from standard input, one per line.")
    List<String> steps = new ArrayList<>();

    @CommandLine.Option(names = "--guard", paramLabel = "NAME=BOOL", description = "Set a Java guard; true by default.")
    Map<String, Boolean> guards = new LinkedHashMap<>();

    @CommandLine.Option(names = "--data", paramLabel = "MAP", description = "Starting data: '{amount: 5}'.")
    String data = "{}";

    @CommandLine.Option(names = "--context", paramLabel = "MAP", description = "Values for the context fields.")
    String context = "{}";

    @CommandLine.Option(
            names = "--now",
            paramLabel = "TIMESTAMP",
            description = "The time of the start; 2026-01-01T00:00:00Z by default.")
    String now = Timestamps.SIMULATION_START.toString();

    @Mixin
    CommonOptions options = new CommonOptions();

    private final Terminal terminal;
    private int status = ExitStatus.OK;

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Limits limits = options.limits();
        Compilation compilation =
                WorkflowFile.load(file, limits).compiledOrReported(terminal).orElse(null);
        if (compilation == null) {
            return ExitStatus.FINDING;
        }
        SimulatedRun simulation = new SimulatedRun(compilation, limits);
        simulation.startAt(startTime());
        try {
            return run(simulation, compilation);
        } catch (BadValueException bad) {
            throw new UsageException(bad.getMessage());
        }
    }

    private int run(SimulatedRun simulation, Compilation compilation) {
        // The steps among the arguments are all parsed before any is run, so that a mistake in the last step is
        // reported before the other steps have been printed.
        StepParser parser = simulation.parser();
        List<Stimulus> parsed = steps.stream().map(parser::parse).toList();
        guards.keySet().forEach(parser::requireGuard);
        Map<String, Object> contextValues = parser.parseMap("--context", context);
        simulation.checkContext(contextValues);
        Trace values = new Trace(steps, "", parser.parseMap("--data", data), guards, contextValues, true);
        try {
            show(simulation.start(values));
        } catch (BadValueException bad) {
            throw new UsageException(bad.getMessage() + " (set data with --data, as in --data '{amount: 5}')");
        }
        if (status != ExitStatus.OK) {
            return status;
        }
        for (Stimulus step : parsed) {
            if (step.textWithoutPayload().equals("-")
                    && !compilation.table().events().contains("-")) {
                runStandardInput(simulation, parser, compilation.table());
            } else {
                show(send(simulation, step, compilation.table()));
            }
        }
        return status;
    }

    /** Returns the time of the start, in the whole milliseconds that a workflow's clock has. */
    private Instant startTime() {
        try {
            return ((Instant) Field.of("--now", Type.TIMESTAMP).accept(now)).truncatedTo(ChronoUnit.MILLIS);
        } catch (BadValueException bad) {
            throw new UsageException(bad.getMessage());
        }
    }

    private void runStandardInput(SimulatedRun simulation, StepParser parser, Table table) {
        BufferedReader lines = new BufferedReader(new UnicodeReader(terminal.in()));
        try {
            // checkError() flushes the output, so a user who is typing sees each result. The call also ends the run if
            // the program that reads the output has gone.
            for (String line; !terminal.out().checkError() && (line = lines.readLine()) != null; ) {
                if (!line.isBlank()) {
                    show(send(simulation, parser.parse(line), table));
                }
            }
        } catch (CharacterCodingException e) {
            throw new UsageException("standard input is not UTF-8 text");
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read standard input: " + MessageText.cause(e), e);
        }
    }

    private StepReport send(SimulatedRun simulation, Stimulus step, Table table) {
        simulation
                .undeclaredPayloadKeys(asDeclared(step, table))
                .forEach(key -> terminal.printNotice("fsm: " + quote(step.textWithoutPayload()) + " has no field "
                        + quote(key) + ", so no expression reads it"));
        return simulation.take(step);
    }

    /**
     * Returns the step with the name of the declared event that matches it. The declared name may be a prefix of the
     * step's own name.
     */
    private static Stimulus asDeclared(Stimulus step, Table table) {
        int event = step.kind() == Stimulus.Kind.EVENT && step.child().isEmpty() && table.matchesPrefixes()
                ? table.eventByPrefix(step.name(), table.events()::indexOf)
                : -1;
        return event < 0
                ? step
                : Stimulus.of(Stimulus.Kind.EVENT, table.events().get(event), step.payload());
    }

    private void show(StepReport report) {
        if (options.json) {
            terminal.printJson(StepLines.json(report));
        } else {
            terminal.printLine(StepLines.text(report));
        }
        if (report.kind() == SimulatedStep.Kind.REFUSED || report.kind() == SimulatedStep.Kind.FAILED) {
            status = ExitStatus.FINDING;
        }
    }
}
