package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Limit;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A diagnostic shows an {@code fsm run} line only if the command could run that line. */
class ReplayLinesTest {
    private static final String STUCK = """
            states: {A: , B: , C: {final: true}}
            transitions: [{from: A, on: go, to: B}, {from: A, on: end, to: C}]
            """;

    @TempDir
    Path folder;

    private static void assertOnlyStepsAreShown(WorkflowDraft<?, ?, ?> draft) {
        assertThat(draft.check().toString()).contains("its steps: go").doesNotContain("fsm run");
    }

    private Path file(String yaml) throws IOException {
        return Files.writeString(folder.resolve("w.yaml"), yaml);
    }

    @Test
    void aFileIsReplayedUnderTheLimitsThatItWasLoadedWith() throws IOException {
        var draft = Workflows.load(file(STUCK)).limit(Limit.FILE_SIZE, 20_000_000);

        assertThat(draft.check().toString()).containsPattern("fsm run --limit file-size=20000000 \\S*w.yaml'? go");
    }

    @Test
    void aStringIsNoFile() {
        assertOnlyStepsAreShown(Workflows.parse(STUCK));
    }

    @Test
    void aResourceIsNoFile() throws IOException {
        file(STUCK);
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            thread.setContextClassLoader(loader);
            assertOnlyStepsAreShown(Workflows.loadResource("w.yaml"));
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    @Test
    void anEntryOfAnArchiveIsNoFile() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("w.zip"), Map.of("create", "true"))) {
            assertOnlyStepsAreShown(Workflows.load(Files.writeString(zip.getPath("w.yaml"), STUCK)));
        }
    }

    @Test
    void aFileWithAnErrorElsewhereIsNotReplayed() throws IOException {
        var draft = Workflows.load(file(STUCK.replace("}]", "}, {from: A, on: go, to: C}]")));

        assertThat(draft.check().toString())
                .contains("ambiguous-transition", "dead-end")
                .doesNotContain("fsm run");
    }
}
