package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.model.Name;
import dev.detent.internal.model.Transition;

/** A final state refuses every event, so a transition from one is a mistake. */
final class LeavesFinal {
    private LeavesFinal() {}

    static void check(Chart chart, Findings findings) {
        for (Transition transition : chart.definition().transitions()) {
            for (Name source : transition.sources()) {
                Integer state = chart.stateNumbers().get(source.text());
                if (state != null
                        && chart.state(state).isFinal()
                        && chart.stateName(state).equals(source.text())) {
                    findings.add(
                            Code.LEAVES_FINAL,
                            source.place(),
                            "a transition leaves " + quote(source.text()) + ", which is final",
                            "if a run may end there and may also go on, mark the state 'accepting' instead");
                }
            }
        }
    }
}
