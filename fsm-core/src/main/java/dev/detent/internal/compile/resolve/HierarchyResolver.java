package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.State;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.table.StateHierarchy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Resolves how the states are nested, and reports nesting that has no valid configurations. */
final class HierarchyResolver {
    private final List<State> states;
    private final NameScope scope;
    private final Findings findings;

    /** The hierarchy without its initial states, which are resolved later. */
    private final StateHierarchy outline;

    private boolean sound = true;

    /**
     * Creates a resolver for the states of one definition.
     *
     * @param states all the states, each parent before its children
     */
    HierarchyResolver(List<State> states, NameScope scope, Findings findings) {
        this.states = states;
        this.scope = scope;
        this.findings = findings;
        outline = outline(states);
    }

    private static StateHierarchy outline(List<State> states) {
        int[] parents = new int[states.size()];
        int[] ends = new int[states.size()];
        Arrays.fill(parents, StateHierarchy.ROOT);
        for (int state = states.size() - 1; state >= 0; state--) {
            ends[state] = state + 1;
            for (int left = states.get(state).children().size(); left > 0; left--) {
                parents[ends[state]] = state;
                ends[state] = ends[ends[state]];
            }
        }
        return new StateHierarchy(
                IntStream.range(0, states.size())
                        .mapToObj(state -> new StateHierarchy.Member(
                                parents[state],
                                ends[state],
                                states.get(state).nesting().kind(),
                                states.get(state).isFinal(),
                                List.of()))
                        .toList(),
                List.of());
    }

    /** Returns whether the nesting is free of errors. Call this after {@link #resolve}. */
    boolean isSound() {
        return sound;
    }

    StateHierarchy resolve(List<Name> start, ErrorRecoveryFacts recovery) {
        List<StateHierarchy.Member> members = new ArrayList<>();
        for (int state = 0; state < states.size(); state++) {
            check(state);
            StateHierarchy.Member member = outline.members().get(state);
            List<Integer> initial =
                    outline.isHistory(state) ? defaultOf(state, members, recovery) : initialOf(state, recovery);
            members.add(
                    initial.isEmpty()
                            ? member
                            : new StateHierarchy.Member(
                                    member.parent(), member.end(), member.kind(), member.isFinal(), initial));
        }
        return new StateHierarchy(
                members,
                resolveDescendants(StateHierarchy.ROOT, start, recovery).orElse(List.of(0)));
    }

    /** Returns whether the states can be entered together, and reports an error if they cannot. */
    boolean checkTogether(List<Name> names, List<Integer> numbers, String help) {
        boolean together = numbers.size() < 2 || outline.canCoexist(numbers);
        if (!together) {
            findings.add(
                    DiagnosticCode.UNSUPPORTED,
                    names.get(1).place(),
                    MessageText.list(Name.texts(names))
                            + " cannot be entered together, as they are not in different regions",
                    help);
        }
        return together;
    }

    private void check(int number) {
        State state = states.get(number);
        int parent = outline.parent(number);
        if (outline.isHistory(number)) {
            checkHistory(state, parent);
        } else if (state.isFinal() && !state.children().isEmpty()) {
            report(state, "is final, so it cannot contain states", "mark one of its children final, or remove 'final'");
        } else if (state.isFinal() && outline.isParallel(parent)) {
            report(state, "is a region, which cannot itself be final", "give it states, and mark one of those final");
        } else if (outline.isParallel(number)
                && outline.substates(number).findAny().isEmpty()) {
            if (!state.partial()) {
                report(state, "is parallel, but has no regions", "list them under 'states'");
            }
            sound = false;
        } else if (!outline.isLeaf(number)
                && outline.substates(number).findAny().isEmpty()) {
            report(state, "contains only history states", "add the states that are to be remembered");
        }
        if (state.isFinal()
                && (state.hasWork()
                        || (parent == StateHierarchy.ROOT && !state.defer().isEmpty()))) {
            findings.add(
                    DiagnosticCode.LEAVES_FINAL,
                    state.name().place(),
                    quote(state.name().text()) + " is final, so it can neither wait for work nor take an event later",
                    "use an entry action, or put a state before this one");
        }
    }

    private void checkHistory(State state, int parent) {

        if (!state.children().isEmpty()) {
            report(
                    state,
                    "is a history state, so it cannot contain states",
                    "to remember these states, give it one more child, as in 'Last: {history: shallow}'");
        } else if (parent == StateHierarchy.ROOT) {
            report(state, "is a history state with no parent to remember", "declare it under that state's 'states'");
        } else if (state.isFinal()
                || state.accepting()
                || state.hasWork()
                || Stream.of(state.entry(), state.exit(), state.tags(), state.defer())
                        .anyMatch(list -> !list.isEmpty())) {
            report(
                    state,
                    "is a history state, which is never active",
                    "keep only 'history' and 'default'; move the rest to a state");
        }
    }

    private List<Integer> initialOf(int state, ErrorRecoveryFacts recovery) {
        List<Name> written = states.get(state).nesting().initial();
        if (outline.isLeaf(state) || outline.isParallel(state)) {
            if (!written.isEmpty() && !states.get(state).partial()) {
                findings.add(
                        DiagnosticCode.SYNTAX,
                        written.get(0).place(),
                        name(state) + " cannot have an initial state",
                        outline.isLeaf(state)
                                ? "it contains no states; list them under 'states'"
                                : "all its regions are entered; give 'initial' to a region");
            }
            return List.of();
        }
        return resolveDescendants(state, written, recovery)
                .orElseGet(() -> outline.substates(state).limit(1).boxed().toList());
    }

    /**
     * Returns the default targets of a history state. If none are declared, they are the states that its parent enters
     * by default.
     */
    private List<Integer> defaultOf(int history, List<StateHierarchy.Member> earlier, ErrorRecoveryFacts recovery) {
        int parent = outline.parent(history);
        if (parent == StateHierarchy.ROOT) {
            return List.of();
        }
        Predicate<List<Integer>> isCircular = targets ->
                targets.stream().anyMatch(state -> outline.isHistory(state) && outline.parent(state) == parent);
        List<Name> written = states.get(history).nesting().initial();
        Optional<List<Integer>> given = resolveDescendants(parent, written, recovery);
        if (given.filter(isCircular).isPresent()) {
            report(
                    states.get(history),
                    "has a history state of the same parent as its default",
                    "name a state that can be active");
        }
        List<Integer> ofParent = earlier.get(parent).initial();
        return given.orElseGet(() -> ofParent.isEmpty() || isCircular.test(ofParent)
                ? outline.substates(parent)
                        .limit(outline.isParallel(parent) ? Long.MAX_VALUE : 1)
                        .boxed()
                        .toList()
                : ofParent);
    }

    /**
     * Resolves the names of states that must be descendants of {@code outer}. Returns empty if there are no names, or
     * if an error was reported.
     */
    private Optional<List<Integer>> resolveDescendants(int outer, List<Name> names, ErrorRecoveryFacts recovery) {
        List<Integer> numbers = new ArrayList<>();
        for (Name name : names) {
            int number = scope.resolve(name);
            if (number != NameScope.UNKNOWN && outline.contains(outer, number)) {
                numbers.add(number);
            } else if (number != NameScope.UNKNOWN) {
                findings.add(
                        DiagnosticCode.UNKNOWN_STATE,
                        name.place(),
                        quote(name.text()) + " is not within " + name(outer),
                        "its states are "
                                + MessageText.list(outline.substates(outer)
                                        .mapToObj(child ->
                                                states.get(child).name().text())
                                        .toList()));
            }
        }
        if (numbers.size() < names.size() || !checkTogether(names, numbers, "name one state, or one for each region")) {
            recovery.entered().set(outer + 1, outline.end(outer));
            return Optional.empty();
        }
        return Optional.of(numbers).filter(found -> !found.isEmpty());
    }

    private String name(int state) {
        return quote(states.get(state).name().text());
    }

    private void report(State state, String fault, String help) {
        sound = false;
        findings.add(
                DiagnosticCode.SYNTAX, state.name().place(), quote(state.name().text()) + " " + fault, help);
    }
}
