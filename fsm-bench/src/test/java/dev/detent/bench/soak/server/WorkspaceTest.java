package dev.detent.bench.soak.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 1, unit = TimeUnit.MINUTES)
class WorkspaceTest {
    /** Prints the folder of a workspace that has a paused process, and waits for that process. */
    static final class PausedRun {
        private PausedRun() {}

        public static void main(String[] args) throws IOException, InterruptedException {
            try (Workspace workspace = new Workspace()) {
                Process paused = workspace.start("node", new ProcessBuilder("cat"), "KILL");
                Workspace.signal(paused, "STOP");
                System.out.println(workspace.folder());
                paused.waitFor();
            }
        }
    }

    /** The JVM treats SIGTERM as it does Ctrl-C, whose own signal a build in the background ignores. */
    @Test
    void aSignalLeavesNeitherAPausedProcessNorTheFolder() throws IOException, InterruptedException {
        try (Workspace outer = new Workspace()) {
            Process run = outer.start("run", Workspace.java(PausedRun.class, List.of()), "TERM");
            String folder = run.inputReader(UTF_8).readLine();
            List<ProcessHandle> started = run.descendants().toList();
            assertThat(outer.folder().resolve(folder)).isDirectory();

            Workspace.signal(run, "TERM");
            run.waitFor();

            assertThat(started).isNotEmpty().noneMatch(ProcessHandle::isAlive);
            assertThat(outer.folder().resolve(folder)).doesNotExist();
        }
    }
}
