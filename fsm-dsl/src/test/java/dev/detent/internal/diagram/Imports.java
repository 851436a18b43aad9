package dev.detent.internal.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Diagnostic;
import dev.detent.Instance;
import dev.detent.dsl.Workflows;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.format.ImportedYaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The result of importing one text, with the remarks as lines such as {@code 3: the note ...}. */
record Imports(String yaml, List<String> remarks, List<Diagnostic> errors) {
    static Imports of(Path folder, String fileName, String text) {
        return of(folder, fileName, text.getBytes(StandardCharsets.UTF_8), Limits.DEFAULT);
    }

    static Imports of(Path folder, String fileName, byte[] bytes, Limits limits) {
        try {
            Findings findings = new Findings();
            Optional<ImportedYaml> yaml =
                    ImportedYaml.of(Files.write(folder.resolve(fileName), bytes), diagrams -> 0, limits, findings);
            List<String> remarks = yaml.stream()
                    .flatMap(result -> result.remarks().stream())
                    .map(remark -> remark.line() + ": " + remark.message())
                    .toList();
            return new Imports(yaml.map(ImportedYaml::text).orElse(""), remarks, findings.list());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the YAML from the key {@code states} on. */
    String body() {
        assertThat(errors).isEmpty();
        return yaml.substring(yaml.indexOf("states:"));
    }

    List<String> transitions() {
        return body().lines()
                .filter(line -> line.startsWith("  - "))
                .map(line -> line.substring(4))
                .toList();
    }

    List<String> errorLines() {
        return errors.stream()
                .map(error -> error.line() + ": " + error.code() + ": " + error.message())
                .toList();
    }

    /** Starts an instance of a workflow that has no guards or actions. */
    Instance<String, String, Void> start() {
        assertThat(errors).isEmpty();
        return Workflows.parse(yaml).compile().start();
    }
}
