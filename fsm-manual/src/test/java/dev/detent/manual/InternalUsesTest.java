package dev.detent.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks which internal classes of other modules the diagrams, the console and the command use. */
class InternalUsesTest {
    private static final String INTERNAL = "dev.detent.internal.";
    private static final Pattern CLASS_NAME =
            Pattern.compile(Pattern.quote(INTERNAL) + "((?:[a-z]+\\.)+[A-Z][A-Za-z0-9]*)");

    /**
     * The internal classes that the command uses, in groups. Before adding one, try the public API, or an entry point
     * that is already listed.
     */
    private static final List<List<String>> USED_BY_THE_COMMAND = List.of(
            // The command loads a file without Java, and reports on it even if it has errors.
            List.of(
                    "assembly.UnlinkedWorkflow",
                    "compile.Compilation",
                    "diagnostic.Finding",
                    "diagnostic.Findings",
                    "diagnostic.Limits",
                    "format.Formats",
                    "format.WorkflowFileFinder"),
            // The command writes names, durations, runs and JSON as the libraries do.
            List.of(
                    "diagnostic.MessageText",
                    "diagnostic.NameSuggester",
                    "diagnostic.Trace",
                    "json.JsonValues",
                    "time.Durations"),
            // These classes do the work of explain, import, minimize, diff and paths.
            List.of(
                    "compile.StateComparison",
                    "compile.TableDescription",
                    "format.ImportedYaml",
                    "format.MinimalYaml",
                    "verify.coverage.TransitionCoverage",
                    "verify.diff.DataChanges",
                    "verify.diff.RestoreTrial",
                    "verify.diff.VersionComparison"),
            // The subcommands grammar and explain --pattern show machinery that has no public API.
            List.of(
                    "pattern.EventPattern",
                    "pattern.PatternAtom",
                    "pattern.PatternMatcher",
                    "syntax.CompiledGrammar",
                    "syntax.ParseTree",
                    "syntax.ParsedText",
                    "syntax.ParserConflict",
                    "syntax.Token"),
            // The command also reads schema 1, and searches the workflows that have no stored definition.
            List.of(
                    "inspect.DeployedWorkflow",
                    "inspect.DeployedWorkflows",
                    "inspect.StateNames",
                    "inspect.StoredDefinitions",
                    "query.InstanceFilter",
                    "query.InstanceSearch",
                    "sql.Database",
                    "sql.DeploymentTables",
                    "sql.InstanceQueries",
                    "sql.SchemaMigrator",
                    "sql.SqlText"),
            // The command reads all its steps and values before it runs any.
            List.of(
                    "expr.BadValueException",
                    "expr.Field",
                    "expr.Type",
                    "expr.UntypedText",
                    "run.SimulatedRun",
                    "run.StepParser",
                    "run.StepReport",
                    "table.Stimulus",
                    "table.Table",
                    "time.Timestamps",
                    "yaml.ValueReader"));

    @ParameterizedTest
    @ValueSource(strings = {"draw", "console"})
    void usesOnlyThePublicApi(String module) throws IOException {
        assertThat(internalsUsedBy(module)).isEmpty();
    }

    @Test
    void theCoreExportsNoInternalPackageToTheDiagrams() {
        assertThat(Path.of("../fsm-core/src/main/java/module-info.java"))
                .content()
                .doesNotContain("dev.detent.draw");
    }

    @Test
    void theCommandUsesOnlyTheListedInternals() throws IOException {
        assertThat(internalsUsedBy("cli"))
                .containsExactlyInAnyOrderElementsOf(
                        USED_BY_THE_COMMAND.stream().flatMap(List::stream).toList());
    }

    /**
     * Returns the top-level internal classes of other modules that a module uses. The class files show a use that needs
     * no import, such as a call on a returned value. The sources show a constant that the compiler has inlined.
     */
    private static Set<String> internalsUsedBy(String module) throws IOException {
        Path root = Path.of("..", "fsm-" + module);
        List<String> mentions = new ArrayList<>();
        for (JavaClass type : new ClassFileImporter().importPath(root.resolve("target/classes"))) {
            type.getDirectDependenciesFromSelf()
                    .forEach(use -> mentions.add(use.getTargetClass().getName()));
        }
        assertThat(mentions).isNotEmpty();
        try (Stream<Path> files = Files.walk(root.resolve("src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                mentions.add(Files.readString(file));
            }
        }
        Set<String> used = new TreeSet<>();
        for (String text : mentions) {
            CLASS_NAME.matcher(text).results().forEach(found -> used.add(found.group(1)));
        }
        used.removeIf(name -> name.startsWith(module + "."));
        return used;
    }
}
