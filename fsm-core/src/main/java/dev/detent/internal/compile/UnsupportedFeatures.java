package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Place;
import dev.detent.internal.model.Definition;
import dev.detent.internal.model.Name;
import dev.detent.internal.model.State;
import dev.detent.internal.model.Transition;

/** Reports what the model can say and the compiler cannot build. */
final class UnsupportedFeatures {
    private UnsupportedFeatures() {}

    static void check(Definition definition, Findings findings) {
        for (State state : definition.allStates()) {
            Name name = state.name();
            if (!state.children().isEmpty()) {
                findings.add(
                        Code.UNSUPPORTED,
                        name.place(),
                        quote(name.text()) + " has nested states, which are not supported yet",
                        "declare them at the top level");
            }
            if (name.text().equals(Transition.ANY_STATE)) {
                findings.add(
                        Code.UNSUPPORTED,
                        name.place(),
                        "a state cannot be named '*'",
                        "as a source, '*' means any state");
            }
        }
        for (Transition transition : definition.transitions()) {
            if (transition.targets().size() > 1) {
                findings.add(
                        Code.UNSUPPORTED,
                        transition.targets().get(1).place(),
                        "a list of targets needs parallel regions, which are not supported yet",
                        "to follow them all, write a transition for each"
                                + (definition.nondeterministic() ? "" : " and set 'nondeterministic: true'"));
            }
            if (transition.trigger() == Transition.Trigger.EPSILON && !transition.partial()) {
                checkEpsilon(definition, transition, findings);
            }
        }
    }

    private static void checkEpsilon(Definition definition, Transition transition, Findings findings) {
        Place place = transition.place();
        if (!definition.nondeterministic()) {
            findings.add(
                    Code.UNSUPPORTED,
                    place,
                    "an epsilon transition needs a nondeterministic workflow",
                    "set 'nondeterministic: true'; or, for a transition that must be taken, write 'always: true'");
        } else if (transition.guard() != null || !transition.effects().isEmpty()) {
            findings.add(
                    Code.UNSUPPORTED,
                    place,
                    "an epsilon transition cannot have a guard or effects",
                    "it is both taken and not taken; put them on an event's transition, or write 'always: true'");
        } else if (transition.targets().isEmpty()) {
            findings.add(Code.SYNTAX, place, "an epsilon transition needs a target", "add 'to'");
        }
    }
}
