package dev.detent.internal.compile.resolve;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceSpan;
import java.util.List;
import java.util.stream.Stream;

/** Reports constructs that a definition can express but that have no defined behaviour. */
public final class UnsupportedFeatures {
    private UnsupportedFeatures() {}

    /** Reports the unsupported constructs of a definition. Returns false if they keep it from being flattened. */
    public static boolean check(Definition definition, Findings findings) {
        for (State state : definition.allStates()) {
            if (state.name().text().equals(Transition.ANY_STATE)) {
                findings.add(
                        DiagnosticCode.UNSUPPORTED,
                        state.name().place(),
                        "a state cannot be named '*'",
                        "as a source, '*' means any state");
            }
        }
        for (Transition transition : definition.transitions()) {
            if (transition.trigger() == Transition.Trigger.EPSILON && !transition.partial()) {
                checkEpsilon(definition, transition, findings);
            }
        }
        return !definition.nondeterministic() || checkFlat(definition, findings);
    }

    /**
     * Reports nested states, timers, tasks and {@code defer} in a nondeterministic workflow, and returns whether there
     * are none. Branches that are followed together would each need their own timers, tasks and deferred events.
     */
    private static boolean checkFlat(Definition definition, Findings findings) {
        List<SourceSpan> places = Stream.concat(
                        definition.states().stream()
                                .filter(state -> !state.children().isEmpty()
                                        || state.hasWork()
                                        || !state.defer().isEmpty())
                                .map(state -> state.name().place()),
                        definition.transitions().stream()
                                .filter(transition -> transition.trigger().isInternal())
                                .map(Transition::place))
                .toList();
        places.forEach(place -> findings.add(
                DiagnosticCode.UNSUPPORTED,
                place,
                "a nondeterministic workflow cannot have nested states, timers, tasks or 'defer'",
                "remove 'nondeterministic'; to be in several states at once, use 'parallel: true'"));
        return places.isEmpty();
    }

    private static void checkEpsilon(Definition definition, Transition transition, Findings findings) {
        SourceSpan place = transition.place();
        if (!definition.nondeterministic()) {
            findings.add(
                    DiagnosticCode.UNSUPPORTED,
                    place,
                    "an epsilon transition needs a nondeterministic workflow",
                    "set 'nondeterministic: true'; or, for a transition that must be taken, write 'always: true'");
        } else if (transition.isGuarded() || !transition.effects().isEmpty()) {
            findings.add(
                    DiagnosticCode.UNSUPPORTED,
                    place,
                    "an epsilon transition cannot have a guard or effects",
                    "an epsilon transition is optional; move them to an event's transition, or write 'always: true'");
        } else if (transition.targets().isEmpty()) {
            findings.add(DiagnosticCode.SYNTAX, place, "an epsilon transition needs a target", "add 'to'");
        }
    }
}
