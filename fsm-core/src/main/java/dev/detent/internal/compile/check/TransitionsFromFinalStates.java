package dev.detent.internal.compile.check;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;

/** Reports transitions from a final state. A final state refuses every event, so such a transition is a mistake. */
public final class TransitionsFromFinalStates {
    private TransitionsFromFinalStates() {}

    public static void check(Chart chart, Findings findings) {
        for (Transition transition : chart.definition().transitions()) {
            for (Name source : transition.sources()) {
                Integer state = chart.stateNumbers().get(source.text());
                if (state != null
                        && chart.state(state).isFinal()
                        && chart.stateName(state).equals(source.text())) {
                    findings.add(
                            DiagnosticCode.LEAVES_FINAL,
                            source.place(),
                            "a transition leaves " + quote(source.text()) + ", which is final",
                            "if a run may end there and may also go on, mark the state 'accepting' instead");
                }
            }
        }
    }
}
