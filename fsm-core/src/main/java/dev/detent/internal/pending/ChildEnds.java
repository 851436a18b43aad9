package dev.detent.internal.pending;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The ends of a state's children, by position. This class is immutable. It is a tree of three levels, so adding an end
 * copies three short arrays, however many children there are.
 */
public final class ChildEnds {
    private static final int BITS = 6;
    private static final int WIDTH = 1 << BITS;
    private static final int TOP_SHIFT = 2 * BITS;

    public static final ChildEnds NONE = new ChildEnds(new Object[WIDTH]);

    private final @Nullable Object[] root;

    private ChildEnds(@Nullable Object[] root) {
        this.root = root;
    }

    public Optional<ChildEnd> at(int position) {
        Object node = root;
        for (int shift = TOP_SHIFT; node instanceof Object[] branches; shift -= BITS) {
            node = branches[(position >> shift) % WIDTH];
        }
        return Optional.ofNullable((ChildEnd) node);
    }

    ChildEnds with(ChildEnd end) {
        return new ChildEnds(with(root, TOP_SHIFT, end));
    }

    private static @Nullable Object[] with(@Nullable Object node, int shift, ChildEnd end) {
        @Nullable Object[] copy = node instanceof Object[] branches ? branches.clone() : new Object[WIDTH];
        int index = (end.position() >> shift) % WIDTH;
        copy[index] = shift == 0 ? end : with(copy[index], shift - BITS, end);
        return copy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ChildEnds ends && Arrays.deepEquals(root, ends.root);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(root);
    }
}
