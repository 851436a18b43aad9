package dev.detent.internal.pattern;

import dev.detent.internal.automata.Acceptor;
import dev.detent.internal.automata.AutomatonLimits;
import dev.detent.internal.automata.BudgetExceededException;
import dev.detent.internal.automata.Dfa;
import dev.detent.internal.automata.Followpos;
import dev.detent.internal.automata.Nfa;
import dev.detent.internal.automata.Regex;
import dev.detent.internal.automata.SymbolClasses;
import dev.detent.internal.automata.SymbolSet;
import dev.detent.internal.automata.Thompson;
import dev.detent.internal.automata.TooManyEdgesException;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.syntax.Budget;
import dev.detent.internal.syntax.Repetition;
import dev.detent.internal.syntax.TooLargeException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A pattern over events, compiled to its minimal DFA. Immutable. */
public final class EventPattern {
    private final List<String> events;
    private final Set<String> mentioned;
    private final Regex regex;
    private final AutomatonLimits automatonLimits;
    private final SymbolClasses classes;
    private final int thompsonStates;
    private final int subsetStates;
    private final Dfa dfa;
    private final BitSet accepting;

    private EventPattern(PatternNameResolver names, Regex regex, AutomatonLimits limits) {
        events = names.events();
        mentioned = names.mentioned();
        this.regex = regex;
        this.automatonLimits = limits;
        classes = SymbolClasses.of(List.of(regex), events.size(), limits);
        Nfa nfa = Thompson.construct(List.of(regex), classes, limits);
        Acceptor subsets = Acceptor.determinize(nfa, limits);
        Acceptor minimal = subsets.minimal();
        thompsonStates = nfa.states();
        subsetStates = subsets.dfa().states();
        // Symbol classes are numbered in order of their lowest event, so states that are numbered breadth first by
        // class are also numbered breadth first by event.
        dfa = classes.expand(minimal.dfa(), limits);
        accepting = minimal.accepting();
    }

    /**
     * Returns the compiled pattern, or nothing after reporting why the pattern cannot be compiled.
     *
     * @param definitions the named patterns that the pattern may use, in any order; all are checked, whether used or
     *     not
     * @param declaredEvents the names of the events, which must be distinct. If null, the events are the ones
     *     mentioned, in order of first mention; for that order, each definition is read where it is first used, and
     *     unused definitions are read last
     */
    public static Optional<EventPattern> compile(
            SourceExcerpt pattern,
            Map<String, SourceExcerpt> definitions,
            @Nullable List<String> declaredEvents,
            Limits limits,
            Findings findings) {
        return compile(
                pattern,
                definitions,
                PatternNameResolver.resolve(pattern, definitions, declaredEvents, null, limits, findings),
                UnaryOperator.identity(),
                limits,
                findings);
    }

    /** Compiles a pattern that is not part of a workflow. Findings refer to the text by the given source name. */
    public static Optional<EventPattern> compile(String sourceName, String text, Limits limits, Findings findings) {
        return compile(PatternSyntax.excerptOf(sourceName, text), Map.of(), null, limits, findings);
    }

    /** Checks that a state which a rule names exists, and reports a finding if it does not. */
    public interface StateCheck {
        boolean test(String state, SourceSpan place);
    }

    /** What a rule's pattern can name besides events: states after {@code @}, and messages after {@code !}. */
    public record RuleNames(StateCheck states, List<String> messages) {}

    /**
     * Compiles a rule's pattern, in which {@code @State} is a symbol for entering that state and a leading {@code ^} is
     * allowed.
     *
     * @param anywhere whether the pattern may match after any prefix; ignored if the pattern starts with {@code ^}
     */
    public static Optional<EventPattern> ofRule(
            SourceExcerpt written,
            boolean anywhere,
            Map<String, SourceExcerpt> definitions,
            List<String> events,
            RuleNames names,
            Limits limits,
            Findings findings) {
        boolean anchored = written.text().stripLeading().startsWith("^");
        SourceExcerpt pattern =
                anchored ? new SourceExcerpt(written.text().replaceFirst("\\^", " "), written.placeAt()) : written;
        Regex prefix = Repetition.apply(Regex.of(SymbolSet.ALL), "*", 0);
        return compile(
                pattern,
                definitions,
                PatternNameResolver.resolve(pattern, definitions, events, names, limits, findings),
                regex -> anywhere && !anchored ? Regex.sequence(List.of(prefix, regex)) : regex,
                limits,
                findings);
    }

    private static Optional<EventPattern> compile(
            SourceExcerpt pattern,
            Map<String, SourceExcerpt> definitions,
            Optional<PatternNameResolver> resolved,
            UnaryOperator<Regex> finish,
            Limits limits,
            Findings findings) {
        Budget budget = new Budget(limits, "the pattern");
        try {
            return resolved.flatMap(names -> PatternTranslator.of(pattern, definitions, names, limits, findings)
                    .map(regex -> budget.construct(
                            () -> new EventPattern(names, finish.apply(regex), budget.automatonLimits()))));
        } catch (TooLargeException refusal) {
            refusal.report(limits, pattern.place(0, pattern.text().length()), findings);
            return Optional.empty();
        }
    }

    /** Returns the names of the events. An event's number is its index in this list. */
    public List<String> events() {
        return events;
    }

    /**
     * Returns the symbol of each state that a rule's pattern names, by state name. These symbols are numbered after the
     * events.
     */
    public Map<String, Integer> stateEntrySymbols() {
        return IntStream.range(0, events.size())
                .boxed()
                .filter(symbol -> events.get(symbol).startsWith(PatternSyntax.STATE_PREFIX))
                .collect(Collectors.toMap(
                        symbol -> events.get(symbol).substring(PatternSyntax.STATE_PREFIX.length()), symbol -> symbol));
    }

    /** Returns the symbol of each message that a rule's pattern names, given the number of the workflow's events. */
    public Map<String, Integer> messageSymbols(int declaredEvents) {
        return IntStream.range(declaredEvents, events.size())
                .boxed()
                .filter(symbol -> events.get(symbol).startsWith(PatternSyntax.MESSAGE_PREFIX))
                .collect(Collectors.toMap(symbol -> events.get(symbol).substring(1), symbol -> symbol));
    }

    /** Returns whether the pattern's text, or that of a definition, names the event with this number. */
    public boolean mentions(int event) {
        return mentioned.contains(events.get(event));
    }

    /**
     * Returns the minimal DFA, whose edges are labelled with event numbers. State 0 is the start, and the other states
     * are numbered breadth first by event. Every state can reach an accepting state, unless the pattern matches
     * nothing, in which case the start is the only state.
     */
    public Dfa dfa() {
        return dfa;
    }

    /** Returns the number of states of {@link #dfa}. */
    public int minimalStates() {
        return dfa.states();
    }

    /** Returns the number of edges of {@link #dfa}. */
    public int minimalEdges() {
        return dfa.edges();
    }

    /** Returns the target of each edge that leaves a state of {@link #dfa}, by event name and in the events' order. */
    public Map<String, Integer> targetsFrom(int state) {
        Map<String, Integer> targets = new LinkedHashMap<>();
        for (int edge = dfa.firstEdge(state); edge < dfa.endEdge(state); edge++) {
            targets.put(events.get(dfa.symbol(edge)), dfa.target(edge));
        }
        return targets;
    }

    /** Returns a copy of the set of accepting states of {@link #dfa}. */
    public BitSet accepting() {
        return (BitSet) accepting.clone();
    }

    /** Returns the number of groups of events that the pattern's text treats alike. */
    public int eventClasses() {
        return classes.count();
    }

    public int thompsonStates() {
        return thompsonStates;
    }

    public int subsetStates() {
        return subsetStates;
    }

    /**
     * Returns the number of states that the direct construction, {@link Followpos}, builds. Compiling does not use that
     * construction, so this method runs it. The result is empty if the construction exceeds a limit. That can happen to
     * a pattern that compiled, because the sets of following positions are at worst quadratic in size.
     */
    public OptionalInt followposStates() {
        try {
            return OptionalInt.of(
                    Followpos.construct(regex, classes, automatonLimits).dfa().states());
        } catch (BudgetExceededException | TooManyEdgesException refusal) {
            return OptionalInt.empty();
        }
    }
}
