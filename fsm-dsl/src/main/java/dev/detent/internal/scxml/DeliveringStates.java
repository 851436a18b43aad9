package dev.detent.internal.scxml;

import dev.detent.Limit;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The states whose timers deliver the sent events. Exactly one of them is active until the instance finishes.
 *
 * <p>A state needs a transition for each event that it delivers, in every configuration within it. So it delivers only
 * the events that a transition around or within it matches, and discards the rest. A state within which many events are
 * matched leaves the work to its children, unless several of them are active at once or one can have no transitions.
 */
final class DeliveringStates {
    private static final int MAX_SHARED_EVENTS = 8;

    private final Set<String> sent;
    private final Map<String, Set<String>> matchedBySource = new HashMap<>();
    private final Map<String, List<String>> taking = new HashMap<>();
    private final List<String> discarding = new ArrayList<>();
    private long transitionsLeft;

    private DeliveringStates(Set<String> sent, long maxTransitions) {
        this.sent = sent;
        transitionsLeft = maxTransitions;
    }

    /** Chooses the states, or returns empty after reporting that they would need too many transitions. */
    static Optional<DeliveringStates> of(
            List<State> topLevel, List<Transition> transitions, Set<String> sent, Limits limits, Findings findings) {
        DeliveringStates states = new DeliveringStates(sent, limits.get(Limit.TRANSITIONS));
        if (sent.isEmpty()) {
            return Optional.of(states);
        }
        for (Transition transition : transitions) {
            transition.events().stream()
                    .map(Name::text)
                    .filter(sent::contains)
                    .forEach(event -> states.matchedBySource
                            .computeIfAbsent(transition.sources().get(0).text(), source -> new HashSet<>())
                            .add(event));
        }
        for (State state : topLevel) {
            states.add(state, Set.of());
            if (states.transitionsLeft < 0) {
                String message =
                        "the workflow has more than %,d transitions, counting each sent event in each state that"
                                + " takes it";
                limits.report(Limit.TRANSITIONS, state.name().place(), message, findings);
                return Optional.empty();
            }
        }
        return Optional.of(states);
    }

    /** Returns the states in which a transition may match the event. */
    List<String> taking(String event) {
        return taking.getOrDefault(event, List.of());
    }

    /** Returns the states in which some event is matched by no transition. */
    List<String> discarding() {
        return discarding;
    }

    private void add(State state, Set<String> inherited) {
        if (state.isFinal() || state.nesting().kind().isHistory() || transitionsLeft < 0) {
            return;
        }
        Set<String> matched = new HashSet<>();
        state.children().forEach(child -> collect(child, matched));
        boolean leavesToChildren = matched.size() > MAX_SHARED_EVENTS
                && state.nesting().kind() == Nesting.Kind.PLAIN
                && state.children().stream().noneMatch(State::isFinal);
        if (leavesToChildren) {
            matched.clear();
        }
        matched.addAll(inherited);
        matched.addAll(matchedBy(state));
        if (leavesToChildren) {
            state.children().forEach(child -> add(child, matched));
            return;
        }
        String name = state.name().text();
        transitionsLeft -= matched.size();
        matched.forEach(event ->
                taking.computeIfAbsent(event, first -> new ArrayList<>()).add(name));
        if (matched.size() < sent.size()) {
            discarding.add(name);
        }
    }

    private void collect(State state, Set<String> matched) {
        matched.addAll(matchedBy(state));
        for (State child : state.children()) {
            collect(child, matched);
        }
    }

    private Set<String> matchedBy(State state) {
        return matchedBySource.getOrDefault(state.name().text(), Set.of());
    }
}
