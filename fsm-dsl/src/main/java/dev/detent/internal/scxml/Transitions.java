package dev.detent.internal.scxml;

import dev.detent.internal.model.Name;
import dev.detent.internal.model.Transition;
import java.util.List;

/** Copies transitions. */
final class Transitions {
    private Transitions() {}

    /** The same transition with another trigger. */
    static Transition on(Transition transition, Transition.Trigger trigger, List<Name> events) {
        return new Transition(
                transition.place(),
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
