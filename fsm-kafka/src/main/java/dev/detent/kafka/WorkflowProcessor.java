package dev.detent.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.step.Agenda;
import dev.detent.internal.step.LogScope;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** One partition's instances: loads one, gives it a {@link Turn}, stores it and sends on what came of it. */
@SuppressWarnings("NullAway.Init") // Kafka Streams calls init first.
final class WorkflowProcessor<S, E, C> implements Processor<String, Input, String, Object> {
    /** In one poll, so that a backlog of deadlines does not hold up inputs for long. */
    private static final int MOST_WOKEN = 1_000;

    /*
     * How long due steps may go on. Nothing is committed meanwhile, and a transaction that outlasts its time-out of
     * 10 s is aborted, only to meet the same backlog again. All of a thread's partitions poll in one transaction. An
     * input gets longer, since it cannot be put off. Both are on the workflow's clock, which tests can set.
     */
    private static final long POLL_MILLIS = 100;
    private static final long INPUT_MILLIS = 5_000;

    record Settings(String instances, String deadlines, Duration pollInterval, Duration actionTimeout) {}

    private final Engine<S, E, C> engine;
    private final Settings settings;
    private ProcessorContext<String, Object> context;
    private KeyValueStore<String, byte[]> instances;
    private Deadlines deadlines;

    WorkflowProcessor(Engine<S, E, C> engine, Settings settings) {
        this.engine = engine;
        this.settings = settings;
    }

    @Override
    public void init(ProcessorContext<String, Object> given) {
        context = given;
        instances = context.getStateStore(settings.instances());
        deadlines = new Deadlines(context.getStateStore(settings.deadlines()));
        context.schedule(settings.pollInterval(), PunctuationType.WALL_CLOCK_TIME, this::poll);
    }

    @Override
    public void process(Record<String, Input> input) {
        run(input, turn -> turn.take(input.value()), Agenda.NEVER, engine.now() + INPUT_MILLIS);
    }

    private void poll(long timestamp) {
        long now = engine.now();
        long until = now + POLL_MILLIS;
        for (Deadlines.Entry due : deadlines.due(now, MOST_WOKEN)) {
            deadlines.move(due.id(), due.time(), Agenda.NEVER);
            run(new Record<>(due.id(), due, timestamp), Turn::wake, due.time(), until);
            if (engine.now() >= until) {
                return;
            }
        }
    }

    /**
     * @param cause lends its key, time and headers to what is sent on
     * @param unlisted the time of the instance's entry in the deadlines, if that has been removed already
     * @param until when to stop taking due steps
     */
    private void run(Record<String, ?> cause, Consumer<Turn<S, E, C>> work, long unlisted, long until) {
        String id = requireNonNullElse(cause.key(), "");
        byte[] value = instances.get(id);
        Turn<S, E, C> turn = new Turn<>(engine, settings.actionTimeout(), until, id, value);
        LogScope scope = engine.reporter.logScope(id);
        try (scope) {
            work.accept(turn);
        }
        Stored before = turn.before();
        Stored after = turn.after();
        if (before != null || after != null) {
            byte[] changed = after == null ? null : after.bytes();
            if (!Arrays.equals(value, changed)) {
                instances.put(id, changed);
            }
            deadlines.move(id, wakeOf(before) == unlisted ? Agenda.NEVER : wakeOf(before), wakeOf(after));
        }
        turn.out().forEach(output -> context.forward(cause.withValue(output)));
    }

    private static long wakeOf(@Nullable Stored stored) {
        return stored == null ? Agenda.NEVER : stored.wake();
    }
}
