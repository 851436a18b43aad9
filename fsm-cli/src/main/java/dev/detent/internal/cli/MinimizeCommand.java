package dev.detent.internal.cli;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Diagnostic;
import dev.detent.Minimization;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.compile.Compiler;
import dev.detent.internal.compile.MinimalDefinition;
import dev.detent.internal.compile.minimize.StateNameReaders;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.format.Formats;
import dev.detent.internal.input.TextInput;
import dev.detent.internal.scxml.ScxmlToYamlTranslator;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.yaml.DefinitionWriter;
import dev.detent.internal.yaml.YamlSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "minimize",
        description = "Write the smallest equivalent workflow as YAML. Comments are not kept.",
        footerHeading = Fsm.EXAMPLES,
        footer = {"  fsm minimize purchase.yaml", "  fsm minimize purchase.yaml -o smaller.yaml"})
final class MinimizeCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A workflow in YAML or SCXML.")
    Path file = Path.of("");

    @CommandLine.Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "Write to OUT, which may be FILE if that is YAML.")
    @Nullable
    Path output;

    @Mixin
    CommonOptions options = new CommonOptions();

    private final Terminal terminal;

    MinimizeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /**
     * The only part of the first compilation that is kept while the minimized workflow is loaded as a check, so that
     * the two compilations need not fit in memory together.
     */
    private record Result(String yaml, boolean changed, JsonObject json, List<String> remarks) {}

    @Override
    public Integer call() {
        if (output != null && Formats.isScxml(output.toString())) {
            throw new UsageException("the result is YAML, and " + output + " would be read as SCXML: end OUT in .yaml");
        }
        Result result = minimize().orElse(null);
        if (result == null || !loads(result.yaml())) {
            return Fsm.FINDING;
        }
        if (output != null) {
            save(output, result.yaml(), result.changed());
        }
        if (options.json) {
            terminal.printJson(result.json().with("yaml", result.yaml()));
        } else if (output == null) {
            terminal.out().print(result.yaml());
        }
        result.remarks().forEach(terminal::printNotice);
        return Fsm.OK;
    }

    private Optional<Result> minimize() {
        WorkflowFile loaded = WorkflowFile.prove(file, options.limits(), Definition::minimized);
        return loaded.compiledOrReported(terminal).filter(this::isWritable).flatMap(compilation -> {
            Definition written = loaded.definition().orElseThrow();
            Definition minimal = MinimalDefinition.of(compilation, written.minimize());
            Minimization sizes = compilation.minimization();
            List<String> remarks = new ArrayList<>();
            StateNameReaders readers = new StateNameReaders(compilation.deterministic());
            for (List<String> group : sizes.redundant()) {
                remarks.add(
                        "merged " + MessageText.list(group.subList(1, group.size())) + " into " + quote(group.get(0)));
                readers.of(group)
                        .ifPresent(code -> remarks.add(
                                "  if " + code + " asks for their names, it will no longer tell them apart"));
            }
            if (written.nondeterministic()
                    && !compilation.table().rowNumbers().keySet().stream().allMatch(Configuration::isSingle)) {
                remarks.add("sets of states have new names, so snapshots that name several states will not restore;"
                        + " to keep those, set 'minimize: true' in the original instead");
            }
            if (written.pattern() != null) {
                remarks.add("the pattern is written out as states, so the pattern's snapshots will not restore");
            }
            boolean changed = written.nondeterministic() || !sizes.redundant().isEmpty();
            remarks.add(written.name().text() + ": "
                    + MessageText.count(compilation.table().states().size(), "state")
                    + (changed ? " -> " + minimal.allStates().size() : ", and none can be merged"));
            return inYaml(minimal).map(yaml -> new Result(yaml, changed, loaded.withSizes(loaded.json()), remarks));
        });
    }

    private Optional<String> inYaml(Definition minimal) {
        Findings findings = new Findings();
        Optional<Definition> form =
                minimal.scxml() ? ScxmlToYamlTranslator.of(minimal, options.limits(), findings) : Optional.of(minimal);
        terminal.report(findings.list());
        return form.map(DefinitionWriter::write);
    }

    private boolean isWritable(Compilation compilation) {
        boolean writable = MinimalDefinition.isWritable(compilation);
        if (!writable) {
            terminal.printNotice(
                    "fsm: a nondeterministic workflow with 'set' after other effects cannot be written out;"
                            + " set 'minimize: true' in it instead");
        }
        return writable;
    }

    /**
     * Returns whether the minimized workflow loads, and prints its errors if it does not. Determinizing can produce a
     * workflow that exceeds the limits, and such a workflow must not replace one that is within the limits.
     */
    private boolean loads(String yaml) {
        Findings findings = new Findings();
        Limits limits = options.limits();
        if (new YamlSource(TextInput.text(yaml))
                .read(limits, findings)
                .flatMap(read -> Compiler.compile(read, limits, findings))
                .isPresent()) {
            return true;
        }
        findings.list().stream()
                .filter(diagnostic -> diagnostic.severity() == Diagnostic.Severity.ERROR)
                .forEach(error -> terminal.printNotice(
                        "fsm: the result would not load: " + error.message() + "; " + error.help()));
        return false;
    }

    private void save(Path target, String yaml, boolean changed) {
        try {
            // Rewriting a file that is minimal already would only lose its comments.
            if (changed || !Files.exists(target) || !Files.isSameFile(file, target)) {
                AtomicFile.write(target, yaml);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + target + ": " + MessageText.cause(e), e);
        }
    }
}
