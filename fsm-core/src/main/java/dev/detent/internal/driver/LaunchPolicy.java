package dev.detent.internal.driver;

/** How a runtime makes attempts, which decides when an {@link InstanceDriver} asks for one. */
public enum LaunchPolicy {
    /**
     * The runtime makes an attempt before it lets the driver continue. A retry that is due therefore goes ahead of an
     * input, because its result may decide what the input does.
     */
    INLINE,

    /**
     * Attempts run while the instance takes other inputs. A retry that is due therefore waits for an input, which may
     * make the retry needless.
     */
    BACKGROUND,

    /** The runtime schedules attempts by itself, and the driver launches none unless a command names it. */
    SCHEDULED
}
