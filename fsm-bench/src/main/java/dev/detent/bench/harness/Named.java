package dev.detent.bench.harness;

import java.util.List;

/** A group, workload or subject: something that the command line and the results call by name. */
public interface Named {
    String name();

    /** The candidate with this name. JMH hands parameters to a forked JVM as text, so they are looked up there. */
    static <T extends Named> T find(List<T> candidates, String name) {
        return candidates.stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("nothing is named '" + name + "'"));
    }
}
