package dev.detent.bench.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EngineSubjectsTest {
    static Stream<Named<EngineSubject>> subjects() {
        return EngineGroup.SUBJECTS.stream().map(subject -> named(subject.name(), subject));
    }

    @ParameterizedTest
    @MethodSource("subjects")
    void determinizesToTheKnownAnswer(EngineSubject subject) {
        Problem problem = Problem.nthSymbolFromTheEnd(6);

        assertSolves(subject.determinize(problem.input()), problem, 64);
    }

    @ParameterizedTest
    @MethodSource("subjects")
    void minimizesToTheKnownAnswers(EngineSubject subject) {
        Problem copies = Problem.twoCopies(200, 8);
        Problem chain = Problem.chain(200);

        assertSolves(subject.minimize(copies.input()), copies, 100);
        assertSolves(subject.minimize(chain.input()), chain, 200);
    }

    @Test
    void rejectsAResultThatIsNotTheAnswer() {
        Blueprint answer = Problem.chain(3).answer();
        Result<Integer> tooLarge =
                new Result<>(() -> 4, 0, (state, symbol) -> Math.min(state + 1, 2), state -> state == 2);
        Result<Integer> acceptsEarly =
                new Result<>(() -> 3, 0, (state, symbol) -> Math.min(state + 1, 2), state -> state >= 1);
        Result<Integer> wrapsRound = new Result<>(() -> 3, 0, (state, symbol) -> (state + 1) % 3, state -> state == 2);

        assertThatThrownBy(() -> tooLarge.requireSameAs(answer)).hasMessageContaining("4 states");
        assertThatThrownBy(() -> acceptsEarly.requireSameAs(answer)).hasMessageContaining("acceptance differs");
        assertThatThrownBy(() -> wrapsRound.requireSameAs(answer)).hasMessageContaining("leads elsewhere");
    }

    /** Runs the job twice, as JMH would many times. */
    private static void assertSolves(Job job, Problem problem, int states) {
        for (int run = 0; run < 2; run++) {
            job.prepare();
            Result<?> result = job.run();

            assertThat(result.states().getAsInt()).isEqualTo(states);
            assertThatNoException().isThrownBy(() -> result.requireSameAs(problem.answer()));
        }
    }
}
