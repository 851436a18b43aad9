package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Limit;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Declares a document's events, and replaces each transition's descriptors with the events that they match.
 *
 * <p>A descriptor matches a name if it is a prefix that ends at a dot. With a dot added to both, that is a plain
 * prefix, so its matches are one range of a sorted map and cost no more to find than to list.
 */
final class EventDescriptorExpander {
    private final AttributeValueReader values;
    private final Map<String, Name> declared = new LinkedHashMap<>();

    /** The declared events, and the completions, which are declared only once something matches them. */
    private final NavigableMap<String, String> byKey = new TreeMap<>();

    EventDescriptorExpander(AttributeValueReader values) {
        this.values = values;
    }

    List<Name> declared() {
        return List.copyOf(declared.values());
    }

    /** Declares what a descriptor names, and gives that. */
    Optional<Name> descriptor(Name written) {
        String prefix = written.text().replaceFirst("\\.\\*?$", "");
        return prefix.isEmpty() || prefix.equals(Definition.ANY_EVENT)
                ? Optional.of(declare(new Name(Definition.ANY_EVENT, written.place())))
                : named(new Name(prefix, written.place()));
    }

    /** Declares one event; empty after reporting that this is no name for one. */
    Optional<Name> named(Name event) {
        if (event.text().contains("*")) {
            values.report(
                    DiagnosticCode.SYNTAX,
                    event.place(),
                    quote(event.text()) + " is not the name of an event",
                    "a '*' belongs in a transition's 'event', alone or after the last dot: 'error.*'");
            return Optional.empty();
        }
        return Optional.of(declare(event));
    }

    static boolean canComplete(State state) {
        return state.nesting().kind() == Nesting.Kind.PARALLEL
                || state.children().stream().anyMatch(State::isFinal);
    }

    void addCompletion(State state) {
        if (canComplete(state)) {
            String done = Definition.doneEvent(state.name().text());
            byKey.put(done + ".", done);
        }
    }

    private Name declare(Name event) {
        declared.putIfAbsent(event.text(), event);
        byKey.put(event.text() + ".", event.text());
        return event;
    }

    /** Call once the whole document is read. Empty after reporting that the result would be too large. */
    Optional<List<Transition>> expand(List<Transition> transitions, Limits limits, Findings findings) {
        List<Transition> expanded = new ArrayList<>();
        long count = 0;
        for (Transition transition : transitions) {
            List<Name> events = matches(transition.events());
            count += events.size();
            if (count > limits.get(Limit.TRANSITIONS)) {
                String message = "the workflow has more than %,d transitions, counting each event that one matches";
                limits.report(Limit.TRANSITIONS, transition.place(), message, findings);
                return Optional.empty();
            }
            events.forEach(event -> declared.putIfAbsent(event.text(), event));
            expanded.add(transition.toBuilder().events(events).build());
        }
        return Optional.of(expanded);
    }

    private List<Name> matches(List<Name> descriptors) {
        NavigableMap<String, Name> prefixes = new TreeMap<>();
        descriptors.forEach(descriptor -> prefixes.putIfAbsent(
                descriptor.text().equals(Definition.ANY_EVENT) ? "" : descriptor.text() + ".", descriptor));
        List<Name> matches = new ArrayList<>();
        Map.Entry<String, Name> prefix = prefixes.firstEntry();
        while (prefix != null) {
            // XML cannot hold this char, so it sorts after all that starts with the prefix.
            String end = prefix.getKey() + Character.MAX_VALUE;
            for (String event : byKey.subMap(prefix.getKey(), end).values()) {
                matches.add(new Name(event, prefix.getValue().place()));
            }
            prefix = prefixes.ceilingEntry(end);
        }
        return matches;
    }
}
