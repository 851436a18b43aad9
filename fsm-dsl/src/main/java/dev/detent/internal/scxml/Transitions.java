package dev.detent.internal.scxml;

import dev.detent.internal.diagnostic.Place;
import dev.detent.internal.model.Name;
import dev.detent.internal.model.Transition;
import java.util.List;

/** Copies a transition with another place and trigger. */
final class Transitions {
    private Transitions() {}

    static Transition copy(Transition transition, Place place, Transition.Trigger trigger, List<Name> events) {
        return new Transition(
                place,
                transition.description(),
                transition.sources(),
                trigger,
                events,
                transition.delay(),
                transition.guard(),
                transition.reason(),
                transition.effects(),
                transition.targets(),
                transition.internal(),
                transition.partial());
    }
}
