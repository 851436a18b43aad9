package dev.detent.internal.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.serialization.BytesSerializer;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * The first outcome under each idempotency key of a partition. A key in the store is the length of the id, the id and
 * the idempotency key, so the keys of one instance form one range. A value is the time of the step and the outcome.
 */
public final class IdempotencyKeys {
    private static final int MAX_SCANNED = 1_000;
    private static final long MAX_MILLIS_BETWEEN_PASSES = Duration.ofHours(1).toMillis();

    private final KeyValueStore<Bytes, byte[]> store;
    private final @Nullable Duration retention;

    /** The key at which the search for expired keys continues; null between two passes. */
    private @Nullable Bytes cursor;

    private long nextPassTime = Long.MIN_VALUE;

    /** Wraps a store. With a null retention, a key is kept until its instance is purged. */
    public IdempotencyKeys(KeyValueStore<Bytes, byte[]> store, @Nullable Duration retention) {
        this.store = store;
        this.retention = retention;
    }

    /** Returns the outcome that is stored under the key, unless that key has expired. */
    public Optional<String> find(String id, String key, long now) {
        return Optional.ofNullable(store.get(storeKey(id, key)))
                .filter(value -> !hasExpired(value, now))
                .map(value -> new String(value, Long.BYTES, value.length - Long.BYTES, UTF_8));
    }

    public void put(String id, String key, byte[] outcome, long now) {
        store.put(
                storeKey(id, key),
                ByteBuffer.allocate(Long.BYTES + outcome.length)
                        .putLong(now)
                        .put(outcome)
                        .array());
    }

    public void deleteAllOf(String id) {
        List<Bytes> keys = new ArrayList<>();
        try (KeyValueIterator<Bytes, byte[]> own = store.prefixScan(storeKey(id, ""), new BytesSerializer())) {
            own.forEachRemaining(entry -> keys.add(entry.key));
        }
        keys.forEach(key -> store.put(key, null));
    }

    /** Returns whether {@link #deleteSomeExpired} has keys to look at. */
    public boolean isPassDue(long now) {
        return retention != null && (cursor != null || now >= nextPassTime);
    }

    /** Looks at a bounded number of keys, and deletes those that have expired. Returns whether it deleted any. */
    public boolean deleteSomeExpired(long now) {
        List<Bytes> expired = new ArrayList<>();
        try (KeyValueIterator<Bytes, byte[]> range = store.range(cursor, null)) {
            for (int scanned = 0; scanned < MAX_SCANNED && range.hasNext(); scanned++) {
                KeyValue<Bytes, byte[]> entry = range.next();
                if (hasExpired(entry.value, now)) {
                    expired.add(entry.key);
                }
            }
            cursor = range.hasNext() ? range.next().key : null;
        }
        nextPassTime = now + Math.min(requireNonNull(retention).toMillis(), MAX_MILLIS_BETWEEN_PASSES);
        expired.forEach(key -> store.put(key, null));
        return !expired.isEmpty();
    }

    private boolean hasExpired(byte[] value, long now) {
        return retention != null && now - ByteBuffer.wrap(value).getLong() >= retention.toMillis();
    }

    static Bytes storeKey(String id, String key) {
        byte[] idBytes = id.getBytes(UTF_8);
        byte[] keyBytes = key.getBytes(UTF_8);
        return Bytes.wrap(ByteBuffer.allocate(Integer.BYTES + idBytes.length + keyBytes.length)
                .putInt(idBytes.length)
                .put(idBytes)
                .put(keyBytes)
                .array());
    }
}
