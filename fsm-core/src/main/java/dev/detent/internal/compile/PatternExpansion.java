package dev.detent.internal.compile;

import static java.util.Objects.requireNonNullElse;

import dev.detent.Minimization;
import dev.detent.internal.automata.Dfa;
import dev.detent.internal.compile.minimize.Minimizer;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.PatternDeclaration;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.pattern.EventPattern;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A pattern's minimal automaton, written out as the states {@code q0}, {@code q1} and so on, with their transitions.
 *
 * @param subsetStates the size of the automaton before it was minimized
 */
record PatternExpansion(Definition definition, int subsetStates) {
    static Optional<PatternExpansion> of(
            Definition definition, PatternDeclaration pattern, Limits limits, Findings findings) {
        SourceSpan place = pattern.text().place(0, pattern.text().text().length());
        if (!definition.states().isEmpty()
                || !definition.transitions().isEmpty()
                || !definition.initial().isEmpty()) {
            findings.add(
                    DiagnosticCode.SYNTAX,
                    place,
                    "a workflow with a pattern cannot also have states or transitions",
                    "remove 'states', 'initial' and 'transitions', or the pattern");
            return Optional.empty();
        }
        List<Name> declared = definition.events();
        List<String> events = declared == null
                ? null
                : Name.texts(declared).stream().distinct().toList();
        Optional<EventPattern> automaton =
                EventPattern.compile(pattern.text(), pattern.definitions(), events, limits, findings);
        if (automaton.filter(compiled -> compiled.accepting().isEmpty()).isPresent()) {
            findings.add(
                    DiagnosticCode.UNKNOWN_EVENT,
                    place,
                    "no run matches this pattern",
                    "a set such as [^a] has no events left: list more under 'events'");
            return Optional.empty();
        }
        return automaton.map(
                compiled -> new PatternExpansion(expand(definition, compiled, place), compiled.subsetStates()));
    }

    private static Definition expand(Definition definition, EventPattern pattern, SourceSpan place) {
        Dfa dfa = pattern.dfa();
        BitSet accepting = pattern.accepting();
        List<Name> events =
                pattern.events().stream().map(event -> new Name(event, place)).toList();
        List<Name> names = IntStream.range(0, dfa.states())
                .mapToObj(state -> new Name("q" + state, place))
                .toList();
        List<State> states = new ArrayList<>();
        List<Transition> transitions = new ArrayList<>();
        for (int state = 0; state < dfa.states(); state++) {
            Map<Integer, List<Name>> byTarget = new LinkedHashMap<>();
            for (int edge = dfa.firstEdge(state); edge < dfa.endEdge(state); edge++) {
                byTarget.computeIfAbsent(dfa.target(edge), target -> new ArrayList<>())
                        .add(events.get(dfa.symbol(edge)));
            }
            List<Name> source = List.of(names.get(state));
            byTarget.forEach((target, taken) -> transitions.add(Transition.builder(place)
                    .sources(source)
                    .events(taken)
                    .targets(List.of(names.get(target)))
                    .build()));
            boolean ends = accepting.get(state) && byTarget.isEmpty();
            states.add(State.builder(names.get(state))
                    .isFinal(ends)
                    .accepting(accepting.get(state) && !ends)
                    .build());
        }
        return definition.toBuilder()
                .states(states)
                .initial(List.of())
                .events(requireNonNullElse(definition.events(), events))
                .transitions(transitions)
                .nondeterministic(false)
                .scxml(false)
                .build();
    }

    /**
     * Returns the compilation with its minimization report corrected for a pattern. A pattern declares no states, and
     * its automaton was determinized and minimized before the other passes ran.
     */
    Compilation withPatternSizes(Compilation compilation) {
        Minimization sizes = compilation.minimization();
        return new Compilation(
                definition,
                compilation.edgeCount(),
                compilation.unreachable(),
                compilation.rules(),
                compilation.provenRules(),
                compilation.deterministic(),
                compilation.table(),
                new Minimizer.Report(0, subsetStates, sizes.minimal(), sizes.table(), List.of()));
    }
}
