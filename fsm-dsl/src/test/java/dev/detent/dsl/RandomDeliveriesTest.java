package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Instance;
import dev.detent.Limit;
import dev.detent.testing.ManualClock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares a chart that sends itself events with the same chart when a caller sends them. */
class RandomDeliveriesTest {
    private static final int EVENTS = 16;
    private static final Pattern TARGET = Pattern.compile("@");

    @Test
    void aSentEventDoesWhatACallersEventDoesInEveryShapeOfChart(@TempDir Path folder) {
        Charts charts = new Charts(folder);
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            List<String> ids = new ArrayList<>();
            String states = TARGET.matcher(state(random, 3, ids) + state(random, 2, ids))
                    .replaceAll(match -> ids.get(random.nextInt(ids.size())));
            List<String> events =
                    random.ints(30, 0, EVENTS).mapToObj(i -> "e" + i).toList();
            String sends = IntStream.range(0, events.size())
                    .mapToObj(i -> "<send event='%s' delay='%ds'/>".formatted(events.get(i), i + 1))
                    .collect(Collectors.joining());
            String start = "<state id='start'><transition target='s0'>%s</transition></state>";
            ManualClock clock = new ManualClock();
            Instance<String, String, Void> fired =
                    charts.draft(start.formatted("") + states).compile().start();
            Instance<String, String, Void> sending = charts.draft(start.formatted(sends) + states)
                    .limit(Limit.TABLE_ROWS, seed % 2 == 0 ? 1 : 5_000)
                    .clock(clock)
                    .compile()
                    .start();

            for (String event : events) {
                fired.fire(event);
                clock.advance(Duration.ofSeconds(1));
                sending.advance();

                assertThat(sending.states()).as("seed %d, %s", seed, event).isEqualTo(fired.states());
            }
            assertThat(sending.data()).as("seed %d", seed).containsEntry("_sent", List.of());
        }
    }

    /** Returns a state in which {@code @} stands for each target. */
    private static String state(Random random, int depth, List<String> ids) {
        String id = "s" + ids.size();
        ids.add(id);
        StringBuilder body = new StringBuilder();
        random.ints(3, 0, EVENTS).forEach(event -> body.append("<transition event='e" + event + "' target='@'/>"));
        for (int child = 0; child < (depth == 0 ? 0 : 2); child++) {
            body.append(state(random, depth - 1, ids));
        }
        int shape = depth == 0 ? -1 : random.nextInt(7);
        if (shape == 1 || shape == 2) {
            ids.add(id + "_more");
            body.append(
                    shape == 1
                            ? "<final id='%s_more'/>".formatted(id)
                            : "<history id='%s_more' type='deep'/>".formatted(id));
        }
        return "<%1$s id='%2$s'>%3$s</%1$s>".formatted(shape == 0 ? "parallel" : "state", id, body);
    }
}
