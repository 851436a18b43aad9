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

/** Builds the tree of states from the state builders, each of which knows its children only by name. */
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

    /** Returns the names of the states that are children of some state. */
    private Set<String> childNames() {
        return settings.values().stream()
                .flatMap(state -> state.children.stream())
                .map(Name::text)
                .collect(Collectors.toSet());
    }

    /**
     * Builds the tree and returns its top-level states, which are those of {@code states} that no state contains.
     * Reports an error and returns empty if the nesting has a cycle or is too deep.
     */
    Optional<List<State>> build(List<Name> states) {
        Set<String> nested = childNames();
        try {
            List<State> top = states.stream()
                    .filter(state -> !nested.contains(state.text()))
                    .map(state -> build(state, 1))
                    .toList();
            return reportCycle() ? Optional.empty() : Optional.of(top);
        } catch (TooDeepException e) {
            return Optional.empty();
        }
    }

    /** Returns the names of all the states in the tree that was built. */
    Set<String> names() {
        return placed;
    }

    private State build(Name name, int depth) {
        if (depth > limits.get(Limit.NESTING)) {
            limits.report(Limit.NESTING, name.place(), "states are nested more than %,d deep", findings);
            throw new TooDeepException();
        }
        StateBuilder<?, ?, ?> builder = settings.get(name.text());
        // A state that is listed as a child twice is built twice, the second time without its settings. The compiler
        // then reports the duplicate.
        if (!placed.add(name.text()) || builder == null) {
            return State.plain(name);
        }
        List<State> children = new ArrayList<>();
        builder.children.forEach(child -> children.add(build(child, depth + 1)));
        return builder.build(name, children, limits, findings);
    }

    /**
     * Reports the first state that is nested in itself and was not placed in the tree, and returns whether there is
     * one. States that only contain each other are under no top-level state, so building the tree misses them.
     */
    private boolean reportCycle() {
        Optional<Name> inCycle = settings.values().stream()
                .filter(state -> !placed.contains(state.name.text()) && containsItself(state))
                .map(state -> state.name)
                .findFirst();
        inCycle.ifPresent(state -> findings.add(
                DiagnosticCode.SYNTAX,
                state.place(),
                quote(state.text()) + " is nested in itself",
                "remove it from the states that it contains"));
        return inCycle.isPresent();
    }

    private boolean containsItself(StateBuilder<?, ?, ?> state) {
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
