package dev.detent.internal.cli;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.cli.terminal.ExitStatus;
import dev.detent.internal.cli.terminal.HelpText;
import dev.detent.internal.cli.terminal.JsonLine;
import dev.detent.internal.cli.terminal.Terminal;
import dev.detent.internal.cli.terminal.UsageException;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.format.Formats;
import dev.detent.internal.format.ImportedYaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Write a YAML workflow from a Mermaid, PlantUML or UML state diagram.",
        footerHeading = HelpText.EXAMPLES,
        footer = {"  fsm import ticket.puml", "  fsm import design.md --diagram 2 -o ticket.yaml"})
final class ImportCommand implements Callable<Integer> {
    private static final int MAX_LISTED_DIAGRAMS = 50;

    @Parameters(paramLabel = "FILE", description = "A diagram, a Markdown page that has one, or a Papyrus .uml model.")
    Path file = Path.of("");

    @CommandLine.Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "Write to OUT, which must not exist yet.")
    @Nullable
    Path output;

    @CommandLine.Option(names = "--force", description = "Replace OUT if it exists.")
    boolean force;

    @CommandLine.Option(
            names = "--diagram",
            paramLabel = "N",
            description = "Take the Nth state diagram of a file that has several.")
    @Nullable
    Integer diagram;

    @Mixin
    CommonOptions options = new CommonOptions();

    private final Terminal terminal;

    ImportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (output != null && Formats.isScxml(output.toString())) {
            throw new UsageException("the result is YAML, and " + output + " would be read as SCXML: end OUT in .yaml");
        }
        Findings findings = new Findings();
        ImportedYaml yaml =
                ImportedYaml.of(file, this::choose, options.limits(), findings).orElse(null);
        if (yaml == null) {
            terminal.report(findings.list());
            return ExitStatus.FINDING;
        }
        if (output != null) {
            save(output, yaml.text());
        }
        if (options.json) {
            List<JsonLine> remarks = yaml.remarks().stream()
                    .map(remark -> new JsonLine().with("line", remark.line()).with("message", remark.message()))
                    .toList();
            terminal.printJson(new JsonLine()
                    .with("file", file.toString())
                    .with("yaml", yaml.text())
                    .with("remarks", remarks));
        } else if (output == null) {
            terminal.out().print(yaml.text());
        }
        yaml.remarks().forEach(remark -> terminal.printNotice(file + ":" + remark.line() + ": " + remark.message()));
        return ExitStatus.OK;
    }

    private int choose(List<String> diagrams) {
        if (diagram == null ? diagrams.size() == 1 : diagram >= 1 && diagram <= diagrams.size()) {
            return requireNonNullElse(diagram, 1) - 1;
        }
        for (int i = 0; i < Math.min(diagrams.size(), MAX_LISTED_DIAGRAMS); i++) {
            terminal.printNotice("--diagram " + (i + 1) + ": " + diagrams.get(i));
        }
        throw new UsageException(
                file + " has " + MessageText.count(diagrams.size(), "state diagram") + "; choose one with --diagram N");
    }

    private void save(Path target, String yaml) {
        try {
            if (Files.isRegularFile(target) && Files.isSameFile(file, target)) {
                throw new UsageException(target + " is the diagram itself; write the workflow to another file");
            }
            if (Files.isRegularFile(target) && !force) {
                throw new UsageException(target + " exists already; replace it with --force, or choose another name");
            }
            AtomicFile.write(target, yaml);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + target + ": " + MessageText.cause(e), e);
        }
    }
}
