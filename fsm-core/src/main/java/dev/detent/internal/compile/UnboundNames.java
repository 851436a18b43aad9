package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.binding.Bindings;
import dev.detent.internal.binding.NameMapping;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.TaskDeclaration;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.Trace;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reports names that have no Java behind them: guards, actions and tasks that are not bound, and states and events for
 * which the user's enum has no constant.
 */
public final class UnboundNames {
    private UnboundNames() {}

    public static void check(Definition definition, Bindings<?, ?, ?> bindings, Findings findings) {
        checkBound(definition.guards(), bindings.guards().keySet(), "guard", findings);
        checkBound(definition.actions(), bindings.actions().keySet(), "action", findings);
        checkBound(
                definition.tasks().map(TaskDeclaration::run), bindings.tasks().keySet(), "task", findings);
        List<Name> states = definition.allStates().stream().map(State::name).toList();
        if (definition.pattern() != null && bindings.states().type().isEnum()) {
            findings.add(
                    DiagnosticCode.UNSUPPORTED,
                    states.get(0).place(),
                    "a pattern's states have generated names, which no enum has",
                    "use String for the states");
        } else {
            checkConstants(states, bindings.states(), DiagnosticCode.UNKNOWN_STATE, findings);
        }
        checkConstants(definition.allEvents(), bindings.events(), DiagnosticCode.UNKNOWN_EVENT, findings);
    }

    /** Reports holidays that are bound to a calendar which is not declared, since they would be ignored unnoticed. */
    public static void checkCalendars(Definition definition, List<Name> bound, Findings findings) {
        List<String> declared = definition.calendars().stream()
                .map(calendar -> calendar.name().text())
                .toList();
        bound.stream()
                .filter(name -> !declared.contains(name.text()))
                .forEach(name -> findings.add(
                        DiagnosticCode.UNKNOWN_CALENDAR,
                        name.place(),
                        "holidays are bound to the unknown calendar " + quote(name.text()),
                        NameSuggester.help(name.text(), declared, "calendars")));
    }

    /** Reports a child workflow that cannot share its parent's context. */
    public static void checkContextOfChild(Name child, Class<?> wanted, Class<?> ofParent, Findings findings) {
        if (wanted != Void.class && !wanted.isAssignableFrom(ofParent)) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    child.place(),
                    "the child " + quote(child.text()) + " needs a context of type " + wanted.getSimpleName()
                            + ", and its parent has " + (ofParent == Void.class ? "none" : ofParent.getSimpleName()),
                    "a child shares its parent's context, or has none; give the child its own values under 'data'");
        }
    }

    private static void checkBound(Stream<Name> names, Set<String> bound, String noun, Findings findings) {
        Set<String> reported = new HashSet<>();
        names.filter(name -> !bound.contains(name.text())).forEachOrdered(name -> {
            if (reported.add(name.text())) {
                findings.add(
                        DiagnosticCode.UNBOUND_NAME,
                        name.place(),
                        "nothing is bound to the " + noun + " " + quote(name.text()),
                        () -> NameSuggester.nearest(name.text(), bound)
                                .map(NameSuggester::didYouMean)
                                .orElse("bind it before compiling, with ." + noun
                                        + (noun.equals("task") ? "(name, attempt -> ...)" : "(name, call -> ...)")),
                        () -> Trace.NONE);
            }
        });
    }

    private static <T> void checkConstants(
            List<Name> names, NameMapping<T> mapping, DiagnosticCode unknown, Findings findings) {
        if (!mapping.type().isEnum()) {
            return;
        }
        String type = mapping.type().getSimpleName();
        Map<T, Name> taken = new HashMap<>();
        for (Name name : names) {
            Optional<T> constant = mapping.valueOf(name.text());
            Name earlier = constant.map(value -> taken.putIfAbsent(value, name)).orElse(name);
            if (constant.isEmpty()) {
                findings.add(
                        unknown,
                        name.place(),
                        "the enum " + type + " has no constant for " + quote(name.text()),
                        () -> NameSuggester.help(name.text(), mapping.constants(), "constants"),
                        () -> Trace.NONE);
            } else if (!earlier.text().equals(name.text())) {
                findings.add(
                        DiagnosticCode.DUPLICATE_KEY,
                        name.place(),
                        quote(earlier.text()) + " and " + quote(name.text()) + " both stand for " + type + "."
                                + mapping.nameOf(constant.get()),
                        "give each a constant of its own");
            }
        }
    }
}
