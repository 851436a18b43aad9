package dev.detent.bench.engine;

/** One operation of one library, on an input that is already in the library's own form. */
@FunctionalInterface
interface Job {
    /** Called before each run, and not timed. A library that works in place gets a fresh input here. */
    default void prepare() {}

    /** Computes a whole DFA: its edges and which states accept. */
    Result<?> run();
}
