package dev.detent.bench.soak.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.bench.soak.server.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class StoreNodeTest {
    /** A node on a SQLite file, in which a thread fails once the node has started. */
    static final class FailingNode {
        private FailingNode() {}

        public static void main(String[] args) {
            StoreNode.main(new String[] {"jdbc:sqlite:store.db"});
            new Thread(() -> {
                        throw new IllegalStateException("a planted fault");
                    })
                    .start();
        }
    }

    @Test
    void anUncaughtExceptionEndsTheNode() throws IOException, InterruptedException {
        try (Workspace workspace = new Workspace()) {
            Process node = workspace.start("node", Workspace.java(FailingNode.class, List.of()), "KILL");

            assertThat(node.inputReader(UTF_8).readLine()).isEqualTo(Controller.READY);
            assertThat(node.waitFor(20, TimeUnit.SECONDS))
                    .as("the node has ended")
                    .isTrue();
            assertThat(workspace.log("node")).content().contains("a planted fault");
        }
    }
}
