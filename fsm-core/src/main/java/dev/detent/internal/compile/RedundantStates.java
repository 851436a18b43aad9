package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.Minimization;
import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.table.Table;
import java.util.List;

/** Notes the declared states that could be merged, unless the workflow has asked for just that. */
final class RedundantStates {
    private RedundantStates() {}

    static void check(Chart chart, Table table, Minimization minimization, Findings findings) {
        if (chart.definition().minimize() || minimization.redundant().isEmpty()) {
            return;
        }
        NameReaders readers = new NameReaders(table);
        for (List<String> group : minimization.redundant()) {
            List<Integer> states = group.stream().map(chart.stateNumbers()::get).toList();
            if (states.stream().allMatch(state -> chart.wants(Code.REDUNDANT_STATES, state))) {
                findings.add(
                        Code.REDUNDANT_STATES,
                        chart.state(states.get(0)).name().place(),
                        "no inputs tell " + Words.list(group) + " apart" + readers.exception(group),
                        chart.help(
                                (chart.definition().scxml() ? "minimizing" : "'minimize: true'") + " merges them into "
                                        + quote(group.get(0)),
                                "; if the names matter, write 'allow: redundant-states'"));
            }
        }
    }
}
