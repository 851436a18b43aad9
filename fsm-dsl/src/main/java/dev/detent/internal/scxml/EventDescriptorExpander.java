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
 * Declares a document's events, and replaces each transition's event descriptors with the events that they match.
 *
 * <p>A descriptor matches an event if the descriptor is the event's name, or a prefix of the name that ends at a dot.
 * When a dot is appended to both, this becomes a plain prefix test. The matches of a descriptor are therefore one range
 * of a sorted map, and finding them costs no more than listing them.
 */
final class EventDescriptorExpander {
    private final AttributeValueReader values;
    private final Map<String, Name> declared = new LinkedHashMap<>();

    /**
     * The events that a descriptor can match, keyed by name plus a dot. These are the declared events and the done
     * events of states. A done event is declared only once a descriptor matches it.
     */
    private final NavigableMap<String, String> byKey = new TreeMap<>();

    EventDescriptorExpander(AttributeValueReader values) {
        this.values = values;
    }

    List<Name> declared() {
        return List.copyOf(declared.values());
    }

    /**
     * Declares and returns the event that a descriptor names, which is the descriptor without a trailing dot or
     * {@code .*}. Reports an error and returns empty if that name is not valid.
     */
    Optional<Name> descriptor(Name written) {
        String prefix = written.text().replaceFirst("\\.\\*?$", "");
        return prefix.isEmpty() || prefix.equals(Definition.ANY_EVENT)
                ? Optional.of(declare(new Name(Definition.ANY_EVENT, written.place())))
                : named(new Name(prefix, written.place()));
    }

    /** Declares and returns one event. Reports an error and returns empty if the name contains an asterisk. */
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

    /**
     * Returns the transitions with their descriptors replaced by the matching events. Call this method only after the
     * whole document has been read. Reports an error and returns empty if the result would be too large.
     */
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
            // XML cannot contain U+FFFF, so this bound sorts after every key that starts with the prefix.
            String end = prefix.getKey() + Character.MAX_VALUE;
            for (String event : byKey.subMap(prefix.getKey(), end).values()) {
                matches.add(new Name(event, prefix.getValue().place()));
            }
            prefix = prefixes.ceilingEntry(end);
        }
        return matches;
    }
}
