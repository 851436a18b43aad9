package dev.detent.kafka;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.streams.DeadlineIndex;
import dev.detent.internal.streams.DeployedShapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * Works out the deadlines of a partition's instances for this version of the workflow, so that a timer which has been
 * added or changed fires although nobody touches its instance. The scan runs no user code and changes no snapshot.
 *
 * <p>An entry of the version store names the definition for which all the deadlines are known to be right. Another
 * definition deletes that entry with its first write. The entry is not written while the partition has a stranded
 * instance, so each process that gets such a partition counts those instances again.
 */
final class UpgradeScan<S, E, C> {
    private static final String SCHEDULED_BY = "scheduled-by";
    private static final int MAX_SLICE_INSTANCES = 500;
    private static final int MAX_SLICE_BYTES = 4 << 20;
    private static final int MAX_LOGGED = 10;

    private final ProcessorCore<S, E, C> core;
    private final ProcessorSettings settings;
    private final String partition;
    private final KeyValueStore<String, byte[]> instances;
    private final KeyValueStore<String, byte[]> version;
    private final DeadlineIndex deadlines;
    private final RecordLimit limit;
    private final DeployedShapes shapes;

    /** The id at which the next slice begins; null before the first slice. */
    private @Nullable String cursor;

    private boolean hasReadVersion;
    private boolean isFinished;
    private boolean namesAnotherDefinition;
    private long stranded;

    UpgradeScan(
            ProcessorCore<S, E, C> core,
            ProcessorSettings settings,
            ProcessingContext context,
            DeadlineIndex deadlines,
            RecordLimit limit) {
        this.core = core;
        this.settings = settings;
        this.deadlines = deadlines;
        this.limit = limit;
        partition = "in task " + context.taskId();
        instances = context.getStateStore(settings.instancesStore());
        version = context.getStateStore(settings.versionStore());
        shapes = new DeployedShapes(version, core.linked.table(), core.shape, limit.bytes());
        shapes.requireUnchanged();
    }

    boolean isFinished() {
        readVersion();
        return isFinished;
    }

    private void readVersion() {
        if (!hasReadVersion) {
            shapes.requireUnchanged();
            hasReadVersion = true;
            byte[] scheduledBy = version.get(SCHEDULED_BY);
            isFinished = Arrays.equals(scheduledBy, settings.fingerprint().getBytes(UTF_8));
            namesAnotherDefinition = scheduledBy != null && !isFinished;
        }
    }

    /** Must be called in each transaction that changes an instance of the partition. */
    void noteWrite() {
        readVersion();
        if (namesAnotherDefinition) {
            version.put(SCHEDULED_BY, null);
            namesAnotherDefinition = false;
        }
    }

    /**
     * Reschedules a bounded number of instances of an unfinished scan. Returns whether it changed any.
     *
     * @param onWrite runs if the slice writes to a store
     */
    boolean scanSlice(Runnable onWrite) {
        if (shapes.storeIfNew()) {
            onWrite.run();
        }
        boolean hasChanged = false;
        for (KeyValue<String, byte[]> instance : nextSlice()) {
            hasChanged |= reschedule(instance.key, instance.value);
        }
        isFinished = cursor == null;
        if (hasChanged) {
            noteWrite();
            onWrite.run();
        }
        if (isFinished && stranded == 0) {
            version.put(SCHEDULED_BY, settings.fingerprint().getBytes(UTF_8));
            namesAnotherDefinition = false;
            onWrite.run();
        } else if (isFinished) {
            settings.alarms()
                    .warn(
                            partition,
                            "version " + core.version() + " cannot restore " + MessageText.count(stranded, "instance"));
        }
        return hasChanged;
    }

    private List<KeyValue<String, byte[]>> nextSlice() {
        List<KeyValue<String, byte[]>> slice = new ArrayList<>();
        try (KeyValueIterator<String, byte[]> range = instances.range(cursor, null)) {
            long bytes = 0;
            while (slice.size() < MAX_SLICE_INSTANCES && bytes < MAX_SLICE_BYTES && range.hasNext()) {
                KeyValue<String, byte[]> instance = range.next();
                slice.add(instance);
                bytes += instance.value.length;
            }
            cursor = range.hasNext() ? range.next().key : null;
        }
        return slice;
    }

    private boolean reschedule(String id, byte[] value) {
        StoredValue before;
        StoredValue after;
        try {
            before = StoredValue.read(value);
            Interpreter<S, E, C> instance = new Interpreter<>(core.linked, id, core.restore(id, before));
            var requests = new OutstandingRequests<>(core, instance, before, settings.resendAfter());
            after = before.rescheduled(
                    requests.nextWakeTime(),
                    instance.isDone() ? Map.of() : instance.entryTimes(),
                    requests.unanswered());
        } catch (RuntimeException failure) {
            noteStranded(id, String.valueOf(failure.getMessage()));
            return false;
        }
        if (after.equals(before)) {
            return false;
        }
        byte[] bytes = after.bytes();
        if (bytes.length > limit.lessKey(id).bytes()) {
            noteStranded(id, limit.lessKey(id).describeExcess("the instance", bytes.length));
            return false;
        }
        instances.put(id, bytes);
        deadlines.move(id, before.wake(), after.wake());
        return true;
    }

    private void noteStranded(String id, String cause) {
        settings.alarms().stranded.incrementAndGet();
        if (++stranded <= MAX_LOGGED) {
            settings.alarms().warn(quote(id), "the instance is stranded: " + cause);
        }
    }

    /** Takes the partition's stranded instances off the gauge, because the partition is leaving this thread. */
    void close() {
        settings.alarms().stranded.addAndGet(-stranded);
        stranded = 0;
    }
}
