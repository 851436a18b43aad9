package dev.detent.internal.verify.checks;

import dev.detent.internal.diagnostic.DiagnosticCode;

/** Gives a replayed run to the findings of the compiler whose route lacks the data and the payloads that it needs. */
final class RealRuns {
    private static final int MAX_SEARCHES = 5;

    private RealRuns() {}

    static void replaceUnreplayable(CheckContext context) {
        context.findings.kept().stream()
                .filter(finding ->
                        finding.kind() == DiagnosticCode.DEAD_END || finding.kind() == DiagnosticCode.CANNOT_FINISH)
                .filter(finding ->
                        !finding.run().replayable() && !finding.run().route().isEmpty())
                .limit(MAX_SEARCHES)
                .forEach(finding -> context.replays
                        .shortestTo(
                                step -> ("--> " + finding.run().route())
                                        .endsWith("--> " + context.table.describe(step.row())),
                                context.limits)
                        .ifPresent(run -> context.findings.replaceRun(finding, run.trace())));
    }
}
