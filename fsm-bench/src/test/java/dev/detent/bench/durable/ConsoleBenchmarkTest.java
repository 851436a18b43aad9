package dev.detent.bench.durable;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.bench.harness.Pace;
import dev.detent.bench.harness.Trial;
import org.junit.jupiter.api.Test;

class ConsoleBenchmarkTest {
    /** The benchmark fails unless a page has what was asked for. */
    @Test
    void readsEveryPageOfAFilledConsole() throws Exception {
        ConsoleGroup group = new ConsoleGroup();
        try {
            for (ConsolePage page : ConsolePage.values()) {
                ConsoleBenchmark benchmark = new ConsoleBenchmark();
                benchmark.subject = page.label();
                benchmark.console = group.prepare(new Trial("2500", page.label(), Pace.STEADY))
                        .get("console");

                assertThat(benchmark.readPage()).isPositive();
            }
        } finally {
            group.finish();
        }
    }
}
