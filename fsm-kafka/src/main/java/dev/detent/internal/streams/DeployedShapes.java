package dev.detent.internal.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.internal.driver.StoredShape;
import dev.detent.internal.table.Table;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Keeps the shape of each version that has served a partition, and refuses a version whose shape has changed. A shape
 * is stored in parts, because it may be too large for one changelog record.
 */
public final class DeployedShapes {
    /** The room in a record for the key of a part. */
    private static final int KEY_BYTES = 32;

    private final KeyValueStore<String, byte[]> store;
    private final Table table;
    private final StoredShape shape;
    private final int partBytes;

    public DeployedShapes(KeyValueStore<String, byte[]> store, Table table, StoredShape shape, int maxRecordBytes) {
        this.store = store;
        this.table = table;
        this.shape = shape;
        partBytes = Math.max(1, maxRecordBytes - KEY_BYTES);
    }

    /** Throws {@link ConfigException} if the partition has been served by this version with another shape. */
    public void requireUnchanged() {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        int part = 0;
        for (byte[] next = store.get(key(0)); next != null; next = store.get(key(++part))) {
            stored.writeBytes(next);
        }
        if (part > 0 && !Arrays.equals(stored.toByteArray(), shape.text().getBytes(UTF_8))) {
            throw new ConfigException(
                    shape.refusalOfChangeFrom(StoredShape.read(stored.toString(UTF_8)), table.name(), table.version()));
        }
    }

    /** Stores this version's shape if it is new to the partition, and returns whether it was. */
    public boolean storeIfNew() {
        if (store.get(key(0)) != null) {
            return false;
        }
        byte[] bytes = shape.text().getBytes(UTF_8);
        for (int part = 0; (long) part * partBytes < bytes.length; part++) {
            int from = part * partBytes;
            store.put(key(part), Arrays.copyOfRange(bytes, from, from + Math.min(partBytes, bytes.length - from)));
        }
        return true;
    }

    private String key(int part) {
        return "shape " + table.version() + " " + part;
    }
}
