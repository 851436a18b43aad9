package dev.detent.bench.engine;

import dev.detent.bench.engine.EngineWorkload.Operation;
import dev.detent.bench.harness.Pace;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.MinimizationOperations;
import org.apache.lucene.util.automaton.Operations;

/** The automata behind Lucene's regular expression queries. */
final class LuceneEngine implements EngineSubject {
    private static final int NO_WORK_LIMIT = Integer.MAX_VALUE;

    @Override
    public String name() {
        return "lucene";
    }

    @Override
    public Job determinize(Blueprint input) {
        Automaton nfa = load(input);
        return () -> result(Operations.determinize(nfa, NO_WORK_LIMIT));
    }

    @Override
    public Job minimize(Blueprint input) {
        Automaton dfa = load(input);
        return () -> result(MinimizationOperations.minimize(dfa, NO_WORK_LIMIT));
    }

    @Override
    public Pace pace(EngineWorkload workload) {
        return workload.operation() == Operation.MINIMIZE ? Pace.FEW_SHOTS : Pace.STEADY;
    }

    private static Automaton load(Blueprint input) {
        Automaton automaton = new Automaton(input.states(), input.edges().size());
        for (int state = 0; state < input.states(); state++) {
            automaton.setAccept(automaton.createState(), input.accepting().test(state));
        }
        input.edges().forEach(edge -> automaton.addTransition(edge.from(), edge.to(), edge.symbol()));
        automaton.finishState();
        return automaton;
    }

    private static Result<Integer> result(Automaton dfa) {
        return new Result<>(dfa::getNumStates, 0, dfa::step, dfa::isAccept);
    }
}
