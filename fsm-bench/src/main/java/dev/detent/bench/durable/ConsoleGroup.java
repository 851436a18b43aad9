package dev.detent.bench.durable;

import dev.detent.bench.harness.Group;
import dev.detent.bench.harness.Pace;
import dev.detent.bench.harness.Trial;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The time for each page of the console, among ten thousand instances and among a million, on PostgreSQL. */
public final class ConsoleGroup implements Group {
    /** Filling a database takes minutes, so the trials of one size share it. */
    private @Nullable ConsoleDatabase database;

    @Override
    public String name() {
        return "console";
    }

    @Override
    public Class<?> benchmark() {
        return ConsoleBenchmark.class;
    }

    @Override
    public List<Trial> trials() {
        return Stream.of("10000", "1000000")
                .flatMap(instances ->
                        Stream.of(ConsolePage.values()).map(page -> new Trial(instances, page.label(), Pace.STEADY)))
                .toList();
    }

    @Override
    public Map<String, String> prepare(Trial trial) throws IOException, SQLException {
        int instances = Integer.parseInt(trial.workload());
        ConsoleDatabase filled = database;
        if (filled == null || filled.instances != instances) {
            finish();
            filled = new ConsoleDatabase(instances);
            database = filled;
        }
        return Map.of("console", filled.address().toString());
    }

    @Override
    public void finish() throws IOException, SQLException {
        if (database != null) {
            database.close();
            database = null;
        }
    }

    @Override
    public TimeUnit unit() {
        return TimeUnit.MICROSECONDS;
    }

    @Override
    public boolean measuresAllocation() {
        return false;
    }
}
