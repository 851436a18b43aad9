package dev.detent.bench.engine;

import dev.detent.bench.harness.Named;
import dev.detent.bench.harness.Pace;

/** An automata library. */
interface EngineSubject extends Named {
    Job determinize(Blueprint nfa);

    Job minimize(Blueprint dfa);

    default Pace pace(EngineWorkload workload) {
        return Pace.STEADY;
    }
}
