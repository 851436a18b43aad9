package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.InstanceView;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Real processes on one database: killed under load, and racing. */
class ProcessesTest extends OnEachDatabase {
    private static final int KILLS = 20;

    private final List<String> lines = Collections.synchronizedList(new ArrayList<>());
    private final List<Process> children = new ArrayList<>();
    private WorkflowStore<String, String, Void> store;

    @BeforeEach
    void startTheInstances() {
        store = open(LoadedNode.builder(database.pool(), clock, lines::add).withoutWorkers());
        IntStream.range(0, LoadedNode.INSTANCES).forEach(id -> store.start("m" + id));
    }

    @AfterEach
    void endTheChildren() {
        children.forEach(child -> child.destroyForcibly().onExit().join());
    }

    private Process launch(int node, int first, int last) throws IOException {
        Process child = TestProcess.start(LoadedNode.class, List.of(database.url(), "" + node, "" + first, "" + last));
        children.add(child);
        assertThat(child.inputReader().lines().peek(lines::add).anyMatch("ready"::equals))
                .as("%s", lines)
                .isTrue();
        return child;
    }

    private static void letGo(Process child) throws IOException {
        child.getOutputStream().write('\n');
        child.getOutputStream().flush();
    }

    @Test
    void twentyKillsLoseNothingAndRepeatNothing() throws Exception {
        Random random = new Random(7);
        int first = 0;
        for (int node = 0; node < KILLS; node++) {
            Process child = launch(node, first, Integer.MAX_VALUE);
            letGo(child);
            int acks = 15 + random.nextInt(60);
            // The next node repeats the latest events, as a client would that had had no answer.
            first += acks - 10;
            for (String line = child.inputReader().readLine();
                    line != null;
                    line = child.inputReader().readLine()) {
                lines.add(line);
                if (line.startsWith("ack ") && --acks == 0) {
                    // SIGKILL. The handle's way leaves the pipe open, with all that the child had printed.
                    child.toHandle().destroyForcibly();
                }
            }
            child.waitFor();
            assertThat(acks).as("the child died by itself: %s", lines).isNotPositive();
        }

        assertAllIsAccountedFor();
    }

    @Test
    void twoProcessesRaceOnTheSameInstances() throws Exception {
        List<Process> racers = List.of(launch(0, 0, 299), launch(1, 0, 299));
        for (Process racer : racers) {
            letGo(racer);
        }
        inThreads(
                2,
                node -> racers.get(node).inputReader().lines().peek(lines::add).toList());
        for (Process racer : racers) {
            assertThat(racer.waitFor()).as("%s", lines).isZero();
        }

        assertThat(assertAllIsAccountedFor()).isEqualTo(150 + 2 * 150);
    }

    /** Lets the workers finish, and gives the number of events in the history. */
    private long assertAllIsAccountedFor() {
        for (int round = 0; round < 2; round++) {
            clock.advance(Duration.ofDays(KILLS + 1));
            store.runDueWork();
        }
        long events = 0;
        for (int number = 0; number < LoadedNode.INSTANCES; number++) {
            String id = "m" + number;
            List<HistoryEntry> history = all(after -> store.queries().history(id, 500, after));
            List<String> keys =
                    history.stream().flatMap(entry -> entry.key().stream()).toList();
            long cycles = history.stream()
                    .filter(entry -> entry.emitted().contains("began"))
                    .count();
            InstanceView<String, Void> instance = store.find(id).orElseThrow();

            assertThat(keys).doesNotHaveDuplicates().containsAll(said("ack", id));
            assertThat(instance.data()).containsEntry("ticks", (long) keys.size());
            assertThat(history)
                    .map(HistoryEntry::revision)
                    .isEqualTo(LongStream.rangeClosed(0, instance.revision())
                            .boxed()
                            .toList());
            assertThat(said("task", id)).hasSize((int) cycles).isNotEmpty();
            assertThat(history)
                    .filteredOn(entry -> entry.trigger().equals("after 20ms"))
                    .hasSize((int) cycles);
            assertThat(said("message", id))
                    .containsExactlyInAnyOrderElementsOf(history.stream()
                            .flatMap(entry -> IntStream.range(0, entry.emitted().size())
                                    .mapToObj(position -> entry.revision() + "." + position))
                            .toList());
            events += keys.size();
        }
        assertThat(database.rows("SELECT id, kind, error FROM detent_work")).isEmpty();
        return events;
    }

    private List<String> said(String what, String id) {
        String prefix = what + " " + id + " ";
        return lines.stream()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .distinct()
                .toList();
    }
}
