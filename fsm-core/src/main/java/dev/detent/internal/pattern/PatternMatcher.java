package dev.detent.internal.pattern;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.automata.AutomatonLimits;
import dev.detent.internal.automata.Nfa;
import dev.detent.internal.automata.NfaSimulation;
import dev.detent.internal.automata.Regex;
import dev.detent.internal.automata.SymbolClasses;
import dev.detent.internal.automata.SymbolSet;
import dev.detent.internal.automata.Thompson;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.syntax.Budget;
import dev.detent.internal.syntax.TooLargeException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Matches events against a pattern one at a time, and tells which atoms of the pattern can read the next event.
 *
 * <p>The matcher simulates the Thompson NFA and builds no DFA, so an event costs O(n log n) for an NFA of size n. The
 * alphabet is the events that the pattern names, and one more symbol that stands for every other event. No atom is then
 * an empty set, so every live atom (one that can read the next event) can lead to a match. A matcher is not
 * thread-safe.
 */
public final class PatternMatcher {
    private final List<String> namedEvents;
    private final Map<String, Integer> eventNumbers = new HashMap<>();
    private final Map<Integer, PatternAtom> atomsByState = new HashMap<>();
    private final SymbolClasses classes;
    private final NfaSimulation simulation;
    private List<PatternAtom> liveAtoms;

    private PatternMatcher(
            List<String> namedEvents, Regex regex, Map<Regex, PatternAtom> atomsByLeaf, AutomatonLimits limits) {
        this.namedEvents = namedEvents;
        namedEvents.forEach(event -> eventNumbers.put(event, eventNumbers.size()));
        classes = SymbolClasses.of(List.of(regex), namedEvents.size() + 1, limits);
        Nfa nfa = Thompson.construct(
                List.of(regex),
                classes,
                limits,
                (leaf, state) -> atomsByState.put(state, requireNonNull(atomsByLeaf.get(leaf))));
        simulation = new NfaSimulation(nfa, Thompson.START);
        liveAtoms = findLiveAtoms();
    }

    /** Compiles a pattern that is not part of a workflow. Findings refer to the text by the given source name. */
    public static Optional<PatternMatcher> compile(String sourceName, String text, Limits limits, Findings findings) {
        return compile(PatternSyntax.excerptOf(sourceName, text), limits, findings);
    }

    /** Returns a matcher that has read no event, or nothing after reporting why the pattern cannot be compiled. */
    public static Optional<PatternMatcher> compile(SourceExcerpt pattern, Limits limits, Findings findings) {
        Map<Regex, PatternAtom> atomsByLeaf = new HashMap<>();
        // Regex nodes are compared by identity, so giving each atom its own node distinguishes two mentions of the same
        // event.
        PatternTranslator.AtomMapper distinctLeaves = (meaning, start, end) -> {
            Regex leaf = Regex.of(meaning.symbols());
            SourceSpan place = pattern.placeAt().apply(start);
            atomsByLeaf.put(leaf, new PatternAtom(start, end, place.line(), place.column(), meaning.symbols()));
            return leaf;
        };
        Budget budget = new Budget(limits, "the pattern");
        try {
            return PatternNameResolver.resolve(pattern, Map.of(), null, null, limits, findings)
                    .flatMap(names -> PatternTranslator.of(pattern, Map.of(), names, distinctLeaves, limits, findings)
                            .map(regex -> budget.construct(() ->
                                    new PatternMatcher(names.events(), regex, atomsByLeaf, budget.automatonLimits()))));
        } catch (TooLargeException refusal) {
            refusal.report(limits, pattern.place(0, pattern.text().length()), findings);
            return Optional.empty();
        }
    }

    /** Returns the events that the pattern names, in order of first mention. */
    public List<String> namedEvents() {
        return namedEvents;
    }

    /**
     * Reads the event and returns true if a live atom matches the event. Otherwise returns false and leaves the matcher
     * unchanged.
     */
    public boolean read(String event) {
        int number = eventNumbers.getOrDefault(event, namedEvents.size());
        if (!canRead(number)) {
            return false;
        }
        simulation.step(classes.classOf(number));
        liveAtoms = findLiveAtoms();
        return true;
    }

    /** Returns whether the events read so far match the whole pattern. */
    public boolean isAccepting() {
        return simulation.isActive(Thompson.accepting(0));
    }

    /** Returns the atoms that can read the next event, in written order. A repeated atom is listed once. */
    public List<PatternAtom> liveAtoms() {
        return liveAtoms;
    }

    /** Returns the named events that can come next, in order of first mention. */
    public List<String> expectedEvents() {
        SymbolSet expected =
                SymbolSet.union(liveAtoms.stream().map(PatternAtom::events).toList());
        return IntStream.range(0, namedEvents.size())
                .filter(expected::contains)
                .mapToObj(namedEvents::get)
                .toList();
    }

    /** Returns whether an event that the pattern does not name can come next. */
    public boolean expectsUnnamedEvents() {
        return canRead(namedEvents.size());
    }

    private boolean canRead(int eventNumber) {
        return liveAtoms.stream().anyMatch(atom -> atom.events().contains(eventNumber));
    }

    private List<PatternAtom> findLiveAtoms() {
        return Arrays.stream(simulation.active())
                .mapToObj(atomsByState::get)
                .filter(Objects::nonNull)
                .distinct()
                .sorted(Comparator.comparingInt(PatternAtom::start))
                .toList();
    }
}
