package dev.detent.internal.step;

import dev.detent.InstanceView;
import org.jspecify.annotations.Nullable;

/**
 * The object through which a user calls a sync instance. The handle is what listeners are given, and it supplies the
 * instance's id.
 */
public interface InstanceHandle<S, C> extends InstanceView<S, C> {
    /** Returns the id that the workflow derives from the context, or null if it derives none. */
    @Nullable
    String idOrNull();
}
