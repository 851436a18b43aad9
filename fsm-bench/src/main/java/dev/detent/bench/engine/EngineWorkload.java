package dev.detent.bench.engine;

import dev.detent.bench.harness.Named;
import java.util.function.Supplier;

/** An operation and the problem it is timed on. */
record EngineWorkload(String name, Operation operation, Supplier<Problem> problem) implements Named {
    enum Operation {
        DETERMINIZE,
        MINIMIZE;

        Job job(EngineSubject subject, Blueprint input) {
            return this == DETERMINIZE ? subject.determinize(input) : subject.minimize(input);
        }
    }
}
