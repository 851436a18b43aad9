package dev.detent.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.internal.cli.CommandOutput;
import dev.detent.manual.Page.Snippet;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Puts the manual's workflows, grammars and terminal sessions to the real command. */
class WorkflowSnippetsTest {
    /** Goes before a snippet that is only a list of transitions. */
    private static final String BEFORE_TRANSITIONS = "states: [Created, Held, Paid]\n"
            + "allow: [unreachable-state, dead-end, redundant-states]\ntransitions:\n";

    private static final Pattern FILE_NAME = Pattern.compile("\\A# (\\S+\\.yaml)\n");
    private static final Pattern ARGUMENT = Pattern.compile("'([^']*)'|\\S+");
    private static final Pattern SOURCE_LINE = Pattern.compile("(?m)^ *(\\d+) \\| (.*)");

    @TempDir
    Path folder;

    static Stream<Snippet> files() {
        return Stream.concat(
                Page.allSnippets("yaml").filter(yaml -> !yaml.text().matches("(#.*\n)*")),
                Page.allSnippets("xml").filter(xml -> xml.text().contains("<scxml")));
    }

    static Stream<Snippet> sessions() {
        return Page.all()
                .flatMap(page -> page.snippets().stream())
                .filter(snippet -> snippet.text().startsWith("$ ./fsm "));
    }

    @ParameterizedTest
    @MethodSource("files")
    void aFileHasNoErrorOrWarning(Snippet snippet) throws IOException {
        writeNamedFilesBeside(snippet);
        String text = snippet.text();
        Files.writeString(
                folder.resolve("snippet." + snippet.language()),
                text.startsWith("- ") ? BEFORE_TRANSITIONS + text : text);

        CommandOutput output =
                fsm((text.contains("\ntokens:") ? "grammar" : "check --strict") + " snippet." + snippet.language());

        assertThat(output.status()).as(output.text()).isZero();
    }

    /** It may use the page's YAML that begins with its file's name in a comment. A line of three dots skips lines. */
    @ParameterizedTest
    @MethodSource("sessions")
    void aSessionShowsWhatTheCommandPrints(Snippet session) throws IOException {
        writeNamedFilesBeside(session);
        for (String call : session.text().substring("$ ./fsm ".length()).split("(?m)^\\$ \\./fsm ")) {
            String shown = call.lines()
                    .skip(1)
                    .map(line -> line.strip().equals("...") ? "(?s:.*)" : Pattern.quote(line + "\n"))
                    .collect(joining());
            assertThat(fsm(call.lines().findFirst().orElseThrow()).text()).matches(shown);
        }
    }

    private void writeNamedFilesBeside(Snippet snippet) throws IOException {
        for (Snippet yaml : Page.read(snippet.file()).snippets("yaml").toList()) {
            Matcher name = FILE_NAME.matcher(yaml.text());
            if (name.find()) {
                Files.writeString(folder.resolve(name.group(1)), yaml.text());
            }
        }
    }

    @Test
    void theReadmesMistakeIsReportedAsShown() throws IOException {
        String shown = Page.readme()
                .snippets("")
                .map(Snippet::text)
                .filter(text -> text.startsWith("error["))
                .findFirst()
                .orElseThrow();
        var mistake = SOURCE_LINE.matcher(shown).results().findFirst().orElseThrow();
        String[] lines = Page.readme().first("yaml").text().split("\n");
        lines[Integer.parseInt(mistake.group(1)) - 1] = mistake.group(2);
        Files.writeString(folder.resolve("order.yaml"), String.join("\n", lines));

        assertThat(fsm("check order.yaml").text()).startsWith(shown + "\norder.yaml: failed");
    }

    @Test
    void theReadmesPictureIsOfItsWorkflow() throws IOException {
        Files.writeString(
                folder.resolve("order.yaml"), Page.readme().first("yaml").text());

        assertThat(fsm("draw order.yaml --format svg").text())
                .isEqualTo(Page.text(Page.ROOT.resolve("docs/order.svg")));
    }

    /** Runs as if the test's files and the repository's were in the working directory. */
    private CommandOutput fsm(String line) {
        CommandOutput output = CommandOutput.of(ARGUMENT.matcher(line)
                .results()
                .map(word -> word.group(1) != null ? word.group(1) : located(word.group()))
                .toArray(String[]::new));
        return new CommandOutput(
                output.status(),
                output.text().replace(folder + File.separator, "").replace(Page.ROOT + File.separator, ""));
    }

    private String located(String word) {
        return Stream.of(folder, Page.ROOT)
                .map(place -> new File(place.toFile(), word))
                .filter(File::isFile)
                .map(File::toString)
                .findFirst()
                .orElse(word);
    }
}
