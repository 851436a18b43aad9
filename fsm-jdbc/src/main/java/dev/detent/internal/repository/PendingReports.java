package dev.detent.internal.repository;

import dev.detent.internal.sql.JournalTable;
import dev.detent.internal.sql.SqlSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The reports of the steps in a caller's transaction. JDBC announces neither a commit nor a rollback, so each report
 * is made only if the journal has its step's entry. Not thread-safe.
 */
public final class PendingReports {
    /** A report. One that has no witness depends on no write of this transaction. */
    private record Report(JournalTable.@Nullable Witness witness, Runnable run) {}

    private final JournalTable journal;
    private final UnreportedSteps unreported;
    private final List<Report> reports = new ArrayList<>();
    private final Map<String, JournalTable.Witness> latestWrites = new HashMap<>();

    public PendingReports(JournalTable journal, UnreportedSteps unreported) {
        this.journal = journal;
        this.unreported = unreported;
    }

    /** Notes a write. The instance's later reports stand or fall with it. */
    public void noteWrite(JournalTable.Witness witness) {
        latestWrites.put(witness.id(), witness);
        unreported.watch(this, witness);
    }

    public void add(String id, Runnable report) {
        reports.add(new Report(latestWrites.get(id), report));
    }

    public boolean isEmpty() {
        return reports.isEmpty();
    }

    /** Returns the reports whose steps the session can see, in order. */
    public List<Runnable> stillStored(SqlSession sql) throws SQLException {
        List<Runnable> stored = new ArrayList<>();
        for (Report report : reports) {
            JournalTable.Witness witness = report.witness();
            if (witness == null || journal.contains(sql, witness)) {
                stored.add(report.run());
            }
        }
        return stored;
    }

    public void clear() {
        reports.clear();
        latestWrites.clear();
        unreported.forget(this);
    }
}
