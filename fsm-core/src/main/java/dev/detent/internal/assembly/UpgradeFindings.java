package dev.detent.internal.assembly;

import dev.detent.UpgradeReport;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.driver.StoredShape;
import dev.detent.internal.verify.diff.VersionComparison;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/** The one implementation of {@link UpgradeReport}. */
record UpgradeFindings(List<String> obstacles, List<String> losses) implements UpgradeReport {
    static UpgradeReport between(Compilation old, Compilation next, Limits limits) {
        VersionComparison comparison = VersionComparison.between(old, next, limits);
        List<String> obstacles = new ArrayList<>(comparison.obstacles());
        if (comparison.sameName() && old.table().version() == next.table().version()) {
            StoredShape before =
                    StoredShape.of(MissingJava.link(old, Clock.systemUTC()).linked());
            StoredShape after =
                    StoredShape.of(MissingJava.link(next, Clock.systemUTC()).linked());
            if (!after.fingerprint().equals(before.fingerprint())) {
                // The store's own refusal gives the same advice as the analysis, and also says what has changed.
                obstacles.removeIf(obstacle -> obstacle.startsWith("raise 'version'"));
                obstacles.add(after.refusalOfChangeFrom(
                        before, next.table().name(), next.table().version()));
            }
        }
        return new UpgradeFindings(List.copyOf(obstacles), comparison.losses());
    }
}
