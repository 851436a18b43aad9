package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Instance;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import dev.detent.jdbc.TestDatabase;
import dev.detent.jdbc.WorkflowStore;
import dev.detent.testing.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two random versions are deployed in turn at random times, and timers fire when a plain model says that they do. */
class RandomDeploymentsTest {
    private static final int ACTIONS = 30;

    /** A timer is due at its state's entry plus its delay, unless it has fired since its state was entered. */
    private static final class Model {
        private final int[] entered = new int[RandomTimers.DEPTH];

        /** For each timer that has fired, the depth of the state that last declared it. */
        private final Map<Integer, Integer> fired = new HashMap<>();

        private RandomTimers version;
        private int now;
        private boolean isClosed;

        void deploy(RandomTimers next) {
            version = next;
            next.timers().forEach(timer -> fired.replace(timer.number(), timer.depth()));
        }

        void enter(int depth) {
            Arrays.fill(entered, depth, entered.length, now);
            fired.values().removeIf(owner -> owner >= depth);
        }

        int dueTime(RandomTimers.Timer timer) {
            return entered[timer.depth()] + timer.delay();
        }

        Optional<RandomTimers.Timer> next() {
            return version.timers().stream()
                    .filter(timer -> !isClosed && !fired.containsKey(timer.number()))
                    .min(Comparator.comparingInt(this::dueTime));
        }

        List<String> catchUp() {
            List<String> messages = new ArrayList<>();
            for (var due = next(); due.isPresent() && dueTime(due.get()) <= now; due = next()) {
                fired.put(due.get().number(), due.get().depth());
                messages.add("m" + due.get().number());
                isClosed = due.get().number() == RandomTimers.CLOSING_TIMER;
            }
            return messages;
        }
    }

    /** One instance in a service that can be deployed again. */
    private interface Service {
        /** Replaces the running version. The first deployment also starts the instance. */
        void deploy(Workflow<String, String, Void> workflow);

        void send(String event);

        /** Does the due work, and returns the messages since the last call. */
        List<String> catchUp();

        Optional<Instant> nextDeadline();
    }

    private static final class InMemory implements Service {
        private Instance<String, String, Void> instance;

        @Override
        public void deploy(Workflow<String, String, Void> workflow) {
            instance = instance == null ? workflow.start() : workflow.restore(instance.snapshot());
        }

        @Override
        public void send(String event) {
            instance.fire(event).orThrow();
        }

        @Override
        public List<String> catchUp() {
            return instance.advance().stream()
                    .flatMap(step -> step.emitted().stream())
                    .toList();
        }

        @Override
        public Optional<Instant> nextDeadline() {
            return instance.nextDeadline();
        }
    }

    private static final class InAStore implements Service, AutoCloseable {
        private final TestDatabase database = new TestDatabase(TestDatabase.Kind.SQLITE);
        private final DataSource pool = database.pool();
        private final Journal delivered = new Journal();
        private WorkflowStore<String, String, Void> store;

        @Override
        public void deploy(Workflow<String, String, Void> workflow) {
            boolean isFirst = store == null;
            if (!isFirst) {
                store.close();
            }
            store = WorkflowStore.builder(workflow, pool)
                    .outbox(message -> delivered.note(message.name()))
                    .withoutWorkers()
                    .build();
            if (isFirst) {
                store.start("one");
            }
        }

        @Override
        public void send(String event) {
            store.fire("one", event).orThrow();
        }

        @Override
        public List<String> catchUp() {
            store.runDueWork();
            return delivered.take();
        }

        @Override
        public Optional<Instant> nextDeadline() {
            return store.find("one").orElseThrow().nextDeadline();
        }

        @Override
        public void close() {
            store.close();
            database.close();
        }
    }

    @Test
    void throughSnapshots() {
        int messages = IntStream.range(0, 300)
                .map(seed -> compare(seed, new InMemory(), true))
                .sum();

        assertThat(messages).isGreaterThan(1_000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void inAStore(boolean getsEventsAfterTheFirstUpgrade) {
        int messages = 0;
        for (int seed = 0; seed < 20; seed++) {
            try (InAStore service = new InAStore()) {
                messages += compare(
                        getsEventsAfterTheFirstUpgrade ? 100 + seed : seed, service, getsEventsAfterTheFirstUpgrade);
            }
        }

        assertThat(messages).isGreaterThan(40);
    }

    /** Returns the number of messages that were compared. */
    private static int compare(int seed, Service service, boolean getsEventsAfterTheFirstUpgrade) {
        Random random = new Random(new Random(seed).nextLong());
        ManualClock clock = new ManualClock();
        RandomTimers first = RandomTimers.first(random);
        List<RandomTimers> versions = List.of(first, first.next(random));
        var workflows = versions.stream()
                .map(version -> Workflows.parse(version.yaml()).clock(clock).compile())
                .toList();
        StringBuilder run = new StringBuilder(
                "seed " + seed + "\n" + first.yaml() + versions.get(1).yaml());
        Model model = new Model();
        model.deploy(first);
        service.deploy(workflows.get(0));
        int deployments = 0;
        int messages = 0;
        for (int action = 0; action < ACTIONS && !model.isClosed; action++) {
            int choice = random.nextInt(6);
            if (choice == 0 && (getsEventsAfterTheFirstUpgrade || deployments == 0)) {
                int depth = random.nextInt(RandomTimers.DEPTH);
                run.append(" enter").append(depth);
                model.enter(depth);
                service.send("enter" + depth);
            } else {
                int minutes = 10 * random.nextInt(5);
                run.append(" +").append(minutes);
                model.now += minutes;
                clock.advance(Duration.ofMinutes(minutes));
            }
            if (choice == 1) {
                run.append(" deploy");
                if (deployments++ == 0 && first.timers().isEmpty() && service instanceof InMemory) {
                    // In memory, a workflow without timers reads no clock.
                    model.enter(0);
                }
                model.deploy(versions.get(deployments % 2));
                service.deploy(workflows.get(deployments % 2));
            }
            assertThat(service.nextDeadline())
                    .as("%s", run)
                    .isEqualTo(model.next()
                            .map(timer -> VersionedRun.START.plus(Duration.ofMinutes(model.dueTime(timer)))));
            List<String> expected = model.catchUp();
            assertThat(service.catchUp()).as("%s", run).isEqualTo(expected);
            messages += expected.size();
        }
        return messages;
    }

    @Test
    void anOutageLeavesACycleWhereARunningServiceWouldHaveIt() {
        Random random = new Random(16);
        for (int round = 0; round < 100; round++) {
            int states = 1 + random.nextInt(4);
            StringBuilder yaml = new StringBuilder("states: [A0, A1, A2, A3]\ntransitions:\n");
            for (int state = 0; state < states; state++) {
                yaml.append("  - {from: A%d, after: %dm, to: A%d}\n"
                        .formatted(state, 2 + 2 * random.nextInt(5), (state + 1) % states));
                yaml.append("  - {from: A%d, after: %dm, emit: look}\n".formatted(state, 1 + 2 * random.nextInt(5)));
            }
            ManualClock clock = new ManualClock();
            var workflow = Workflows.parse(yaml.toString()).clock(clock).compile();
            var running = workflow.start();
            var down = workflow.start();
            for (int minute = random.nextInt(200); minute > 0; minute--) {
                clock.advance(Duration.ofMinutes(1));
                running.advance();
            }

            assertThat(down.advance()).as("%s", yaml).hasSizeLessThan(4 * states);
            assertThat(withoutRevision(down)).as("%s", yaml).isEqualTo(withoutRevision(running));
        }
    }

    private static String withoutRevision(Instance<?, ?, ?> instance) {
        return instance.snapshot().replaceFirst("\"revision\":\\d+", "");
    }
}
