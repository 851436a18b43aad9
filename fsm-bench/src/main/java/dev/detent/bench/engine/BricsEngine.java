package dev.detent.bench.engine;

import dev.detent.bench.engine.Blueprint.Edge;
import dev.detent.bench.engine.EngineWorkload.Operation;
import dev.detent.bench.harness.Pace;
import dk.brics.automaton.Automaton;
import dk.brics.automaton.MinimizationOperations;
import dk.brics.automaton.State;
import dk.brics.automaton.Transition;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * dk.brics.automaton, whose states are objects and whose operations work in place. It minimizes with its default,
 * Hopcroft's algorithm: its {@code minimizeValmari} takes minutes on the random workload.
 */
final class BricsEngine implements EngineSubject {
    @Override
    public String name() {
        return "brics";
    }

    @Override
    public Job determinize(Blueprint input) {
        return new InPlace(input, /* deterministic= */ false, Automaton::determinize);
    }

    @Override
    public Job minimize(Blueprint input) {
        return new InPlace(input, /* deterministic= */ true, MinimizationOperations::minimizeHopcroft);
    }

    @Override
    public Pace pace(EngineWorkload workload) {
        return workload.operation() == Operation.MINIMIZE ? Pace.ONE_SHOT : Pace.FEW_SHOTS;
    }

    private static final class InPlace implements Job {
        private final Blueprint input;
        private final boolean deterministic;
        private final Consumer<Automaton> operation;
        private Automaton automaton = new Automaton();

        InPlace(Blueprint input, boolean deterministic, Consumer<Automaton> operation) {
            this.input = input;
            this.deterministic = deterministic;
            this.operation = operation;
        }

        @Override
        public void prepare() {
            List<State> states =
                    Stream.generate(State::new).limit(input.states()).toList();
            for (int state = 0; state < input.states(); state++) {
                states.get(state).setAccept(input.accepting().test(state));
            }
            for (Edge edge : input.edges()) {
                states.get(edge.from()).addTransition(new Transition((char) edge.symbol(), states.get(edge.to())));
            }
            automaton = new Automaton();
            automaton.setInitialState(states.get(0));
            automaton.setDeterministic(deterministic);
        }

        @Override
        public Result<State> run() {
            operation.accept(automaton);
            return new Result<>(
                    automaton::getNumberOfStates,
                    automaton.getInitialState(),
                    (state, symbol) -> state.step((char) symbol.intValue()),
                    State::isAccept);
        }
    }
}
