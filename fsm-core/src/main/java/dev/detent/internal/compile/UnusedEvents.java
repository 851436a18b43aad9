package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.model.Name;
import java.util.BitSet;

/** Finds declared events that no transition takes. */
final class UnusedEvents {
    private UnusedEvents() {}

    static void check(Chart chart, Findings findings) {
        // SCXML declares no events, and one that is only raised may be meant to go unheard.
        if (!chart.wants(Code.UNUSED_EVENT) || chart.definition().scxml()) {
            return;
        }
        BitSet used = (BitSet) chart.doubts().used().clone();
        chart.links().stream()
                .flatMap(link -> link.triggers().stream())
                .filter(trigger -> trigger >= 0 && !chart.schedule().isSignal(trigger))
                .forEach(used::set);
        for (int event = used.nextClearBit(0); event < chart.events().size(); event = used.nextClearBit(event + 1)) {
            Name name = chart.events().get(event);
            findings.add(
                    Code.UNUSED_EVENT,
                    name.place(),
                    "no transition takes the event " + quote(name.text()),
                    "add a transition on it, remove it, or write 'allow: unused-event'");
        }
    }
}
