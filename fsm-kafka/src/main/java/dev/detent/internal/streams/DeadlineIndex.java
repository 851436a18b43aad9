package dev.detent.internal.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.internal.pending.PendingWork;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Lists the instances of a partition by the time at which each next has work. A key is the time followed by the id. The
 * store's byte order is therefore the order of time, and the due instances form one range.
 */
public final class DeadlineIndex {
    private static final byte[] PRESENT = {};

    /** An instance that is due. */
    public record DueInstance(long time, String id) {}

    private final KeyValueStore<Bytes, byte[]> store;

    /** No entry is earlier than this time. Scans begin here, and so skip RocksDB's records of deleted keys. */
    private long floor = Long.MIN_VALUE;

    public DeadlineIndex(KeyValueStore<Bytes, byte[]> store) {
        this.store = store;
    }

    /** Moves an instance's entry. Either time may be {@link PendingWork#NEVER}, which stands for no entry. */
    public void move(String id, long from, long to) {
        if (from != to && from != PendingWork.NEVER) {
            store.put(key(from, id), null);
        }
        if (from != to && to != PendingWork.NEVER) {
            store.put(key(to, id), PRESENT);
            floor = Math.min(floor, to);
        }
    }

    /** Returns the earliest entries that are due. An entry that the caller does not move is returned again. */
    public List<DueInstance> due(long now, int most) {
        List<DueInstance> due = new ArrayList<>();
        if (floor > now) {
            return due;
        }
        // The upper bound is inclusive, but no id is empty.
        try (KeyValueIterator<Bytes, byte[]> range = store.range(key(floor, ""), key(now + 1, ""))) {
            while (due.size() < most && range.hasNext()) {
                ByteBuffer key = ByteBuffer.wrap(range.next().key.get());
                due.add(new DueInstance(
                        key.getLong() ^ Long.MIN_VALUE, UTF_8.decode(key).toString()));
            }
        }
        floor = due.isEmpty() ? now + 1 : due.get(0).time();
        return due;
    }

    /** Returns an entry's key. The time's sign bit is flipped, so that times before 1970 sort first. */
    private static Bytes key(long time, String id) {
        byte[] name = id.getBytes(UTF_8);
        return Bytes.wrap(ByteBuffer.allocate(Long.BYTES + name.length)
                .putLong(time ^ Long.MIN_VALUE)
                .put(name)
                .array());
    }
}
