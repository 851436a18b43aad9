package dev.detent.internal.compile.check;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Minimization;
import dev.detent.internal.compile.minimize.StateNameReaders;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.table.Table;
import java.util.List;

/** Adds a note for each group of declared states that could be merged, unless the workflow sets {@code minimize}. */
public final class RedundantStates {
    private RedundantStates() {}

    public static void check(Chart chart, Table table, Minimization minimization, Findings findings) {
        if (chart.definition().minimize() || minimization.redundant().isEmpty()) {
            return;
        }
        StateNameReaders readers = new StateNameReaders(table);
        for (List<String> group : minimization.redundant()) {
            List<Integer> states = group.stream().map(chart.stateNumbers()::get).toList();
            if (states.stream().allMatch(state -> chart.shouldReport(DiagnosticCode.REDUNDANT_STATES, state))) {
                findings.add(
                        DiagnosticCode.REDUNDANT_STATES,
                        chart.state(states.get(0)).name().place(),
                        "no inputs tell " + MessageText.list(group) + " apart" + readers.unlessClause(group),
                        chart.help(
                                (chart.definition().scxml() ? "minimizing" : "'minimize: true'") + " merges them into "
                                        + quote(group.get(0)),
                                "; if the names matter, write 'allow: redundant-states'"));
            }
        }
    }
}
