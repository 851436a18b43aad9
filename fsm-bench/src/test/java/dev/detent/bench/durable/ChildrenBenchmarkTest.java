package dev.detent.bench.durable;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ChildrenBenchmarkTest {
    static List<String> subjects() {
        return ChildrenGroup.SUBJECTS;
    }

    @ParameterizedTest
    @MethodSource("subjects")
    void eachSubjectRunsEveryChild(String subject) throws Exception {
        ChildrenBenchmark benchmark = new ChildrenBenchmark();
        benchmark.workload = "20";
        benchmark.subject = subject;
        benchmark.open();
        try {
            assertThat(List.of(benchmark.fulfil(), benchmark.fulfil())).containsExactly(20, 20);
        } finally {
            benchmark.close();
        }
    }
}
