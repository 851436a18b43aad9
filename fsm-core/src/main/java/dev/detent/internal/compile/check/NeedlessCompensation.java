package dev.detent.internal.compile.check;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.automata.Reachability;
import dev.detent.internal.compile.flatten.ConfigurationGraph;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.definition.State;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import java.util.BitSet;

/** Finds the {@code compensate} states that no task with an {@code undo} can precede. */
public final class NeedlessCompensation {
    private NeedlessCompensation() {}

    public static void check(ConfigurationGraph graph, Findings findings) {
        Chart chart = graph.chart();
        if (chart.states().stream().noneMatch(State::compensates)) {
            return;
        }
        BitSet withUndo = new BitSet();
        graph.reachable().stream()
                .filter(node -> graph.active(node).stream()
                        .map(state -> chart.state(state).task())
                        .anyMatch(task -> task != null && task.undo() != null))
                .forEach(withUndo::set);
        BitSet needless = graph.statesIn(graph.reachable());
        needless.andNot(graph.statesIn(Reachability.forward(graph.graph(), withUndo)));
        needless.stream()
                .filter(state ->
                        chart.state(state).compensates() && chart.shouldReport(DiagnosticCode.NOTHING_TO_UNDO, state))
                .forEach(state -> findings.add(
                        DiagnosticCode.NOTHING_TO_UNDO,
                        chart.state(state).name().place(),
                        quote(chart.stateName(state)) + " compensates, but no task with an 'undo' can come before it",
                        "give 'undo' to the tasks that must be taken back, or remove 'compensate'; if"
                                + " only stored instances need it, write 'allow: nothing-to-undo'"));
    }
}
