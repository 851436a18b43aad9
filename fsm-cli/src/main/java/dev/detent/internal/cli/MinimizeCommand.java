package dev.detent.internal.cli;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.Diagnostic;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.compile.Compiler;
import dev.detent.internal.compile.MinimalDefinition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.model.Definition;
import dev.detent.internal.yaml.DefinitionWriter;
import dev.detent.internal.yaml.YamlSource;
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

@Command(name = "minimize", description = "Write the smallest equivalent workflow as YAML. Comments are not kept.")
final class MinimizeCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A workflow in YAML.")
    Path file = Path.of("");

    @CommandLine.Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "Write to OUT, which may be FILE.")
    @Nullable
    Path output;

    @Mixin
    CommonOptions options = new CommonOptions();

    private final Terminal terminal;

    MinimizeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        WorkflowFile loaded = WorkflowFile.load(file, options.limits(), Definition::minimized);
        Compilation compilation = loaded.compiledOrReported(terminal).orElse(null);
        if (compilation == null) {
            return Fsm.FINDING;
        }
        Definition written = loaded.definition().orElseThrow();
        Definition minimal = MinimalDefinition.of(compilation, written.minimize());
        String yaml = DefinitionWriter.write(minimal);
        if (!loads(yaml)) {
            return Fsm.FINDING;
        }
        boolean changed = written.nondeterministic()
                || !compilation.minimization().redundant().isEmpty();
        if (output != null) {
            save(output, yaml, changed);
        }
        if (options.json) {
            terminal.sayJson(loaded.withSizes(loaded.json()).with("yaml", yaml));
        } else if (output == null) {
            terminal.out().print(yaml);
        }
        for (List<String> group : compilation.minimization().redundant()) {
            terminal.remark("merged " + Words.list(group.subList(1, group.size())) + " into " + quote(group.get(0)));
        }
        String before = written.name().text() + ": "
                + Words.count(compilation.minimization().declared(), "state");
        terminal.remark(before + (changed ? " -> " + minimal.allStates().size() : ", and none can be merged"));
        return Fsm.OK;
    }

    /** Determinizing can give a workflow that is past the limits, and that must not replace one that is within them. */
    private boolean loads(String yaml) {
        Findings findings = new Findings();
        Limits limits = options.limits();
        if (YamlSource.text(yaml)
                .read(limits, findings)
                .flatMap(read -> Compiler.compile(read, limits, findings))
                .isPresent()) {
            return true;
        }
        findings.list().stream()
                .filter(diagnostic -> diagnostic.severity() == Diagnostic.Severity.ERROR)
                .forEach(error ->
                        terminal.remark("fsm: the result would not load: " + error.message() + "; " + error.help()));
        return false;
    }

    private void save(Path target, String yaml, boolean changed) {
        try {
            // Rewriting a file that is minimal already would only lose its comments.
            if (changed || !Files.exists(target) || !Files.isSameFile(file, target)) {
                AtomicFile.write(target, yaml);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + target + ": " + Words.cause(e), e);
        }
    }
}
