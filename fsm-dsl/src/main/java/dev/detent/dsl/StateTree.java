package dev.detent.dsl;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Limit;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.State;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts the builder's states, each of which names its children, together as a tree. */
final class StateTree {

    private final Map<String, ? extends StateBuilder<?, ?, ?>> settings;
    private final Set<String> placed = new LinkedHashSet<>();
    private final Limits limits;
    private final Findings findings;

    StateTree(Map<String, ? extends StateBuilder<?, ?, ?>> settings, Limits limits, Findings findings) {
        this.settings = settings;
        this.limits = limits;
        this.findings = findings;
    }

    /** The states that some other state holds, by name. */
    private Set<String> nested() {
        return settings.values().stream()
                .flatMap(state -> state.children.stream())
                .map(Name::text)
                .collect(Collectors.toSet());
    }

    /**
     * The top-level states: those of {@code states} that no other holds. Empty after reporting that they make no tree,
     * or too deep a one.
     */
    Optional<List<State>> build(List<Name> states) {
        Set<String> nested = nested();
        try {
            List<State> top = states.stream()
                    .filter(state -> !nested.contains(state.text()))
                    .map(state -> build(state, 1))
                    .toList();
            return reportRound() ? Optional.empty() : Optional.of(top);
        } catch (TooDeepException e) {
            return Optional.empty();
        }
    }

    /** The states that have their place in the tree that was built. */
    Set<String> names() {
        return placed;
    }

    private State build(Name name, int depth) {
        if (depth > limits.get(Limit.NESTING)) {
            limits.report(Limit.NESTING, name.place(), "states are nested more than %,d deep", findings);
            throw new TooDeepException();
        }
        StateBuilder<?, ?, ?> builder = settings.get(name.text());
        // A state that is held twice is built twice, the second time bare, and the compiler reports the double.
        if (!placed.add(name.text()) || builder == null) {
            return State.plain(name);
        }
        List<State> children = new ArrayList<>();
        builder.children.forEach(child -> children.add(build(child, depth + 1)));
        return builder.build(name, children, limits, findings);
    }

    /** States that hold each other are under no top-level state. */
    private boolean reportRound() {
        Optional<Name> round = settings.values().stream()
                .filter(state -> !placed.contains(state.name.text()) && holdsItself(state))
                .map(state -> state.name)
                .findFirst();
        round.ifPresent(state -> findings.add(
                DiagnosticCode.SYNTAX,
                state.place(),
                quote(state.text()) + " is nested in itself",
                "remove it from the states that it holds"));
        return round.isPresent();
    }

    private boolean holdsItself(StateBuilder<?, ?, ?> state) {
        Set<String> within = new HashSet<>();
        Deque<Name> pending = new ArrayDeque<>(state.children);
        while (!pending.isEmpty()) {
            String next = pending.pop().text();
            if (within.add(next) && settings.containsKey(next)) {
                pending.addAll(settings.get(next).children);
            }
        }
        return within.contains(state.name.text());
    }

    private static final class TooDeepException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
