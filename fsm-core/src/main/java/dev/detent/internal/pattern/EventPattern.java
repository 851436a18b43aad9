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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A pattern over events, compiled to its minimal DFA. Immutable. */
public final class EventPattern {
    private final List<String> events;
    private final Regex regex;
    private final AutomatonLimits bounds;
    private final SymbolClasses classes;
    private final int thompsonStates;
    private final int subsetStates;
    private final Dfa dfa;
    private final BitSet accepting;

    private EventPattern(List<String> events, Regex regex, AutomatonLimits bounds) {
        this.events = events;
        this.regex = regex;
        this.bounds = bounds;
        classes = SymbolClasses.of(List.of(regex), events.size(), bounds);
        Nfa nfa = Thompson.construct(List.of(regex), classes, bounds);
        Acceptor subsets = Acceptor.bySubsets(nfa, bounds);
        Acceptor minimal = subsets.minimal();
        thompsonStates = nfa.states();
        subsetStates = subsets.dfa().states();
        // Classes are in order of their lowest event, so breadth first by class is breadth first by event.
        dfa = classes.expand(minimal.dfa(), bounds);
        accepting = minimal.accepting();
    }

    /**
     * Compiles the pattern; empty after reporting why it cannot be.
     *
     * @param definitions in any order; all are checked, whether used or not
     * @param declaredEvents distinct names; if null, the events are those mentioned, in order of first mention, with
     *     each definition read where it is first used, and unused ones last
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

    /** Tells whether a state that a rule names is there, and reports it if not. */
    public interface StateCheck {
        boolean test(String state, SourceSpan place);
    }

    /**
     * Compiles a rule's pattern, in which {@code @State} is a further symbol and a leading {@code ^} is allowed.
     *
     * @param anywhere whether it may match after any prefix, unless it starts with {@code ^}
     */
    public static Optional<EventPattern> ofRule(
            SourceExcerpt written,
            boolean anywhere,
            Map<String, SourceExcerpt> definitions,
            List<String> events,
            StateCheck states,
            Limits limits,
            Findings findings) {
        boolean anchored = written.text().stripLeading().startsWith("^");
        SourceExcerpt pattern =
                anchored ? new SourceExcerpt(written.text().replaceFirst("\\^", " "), written.placeAt()) : written;
        Regex prefix = Repetition.apply(Regex.of(SymbolSet.ALL), "*", 0);
        return compile(
                pattern,
                definitions,
                PatternNameResolver.resolve(pattern, definitions, events, states, limits, findings),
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
                            () -> new EventPattern(names.events(), finish.apply(regex), budget.bounds()))));
        } catch (TooLargeException refusal) {
            refusal.report(limits, pattern.place(0, pattern.text().length()), findings);
            return Optional.empty();
        }
    }

    /** An event's number is its index here. */
    public List<String> events() {
        return events;
    }

    /** The symbol of each state that a rule's pattern names. They come after the events. */
    public Map<String, Integer> entries() {
        return IntStream.range(0, events.size())
                .boxed()
                .filter(symbol -> events.get(symbol).startsWith(PatternSyntax.ENTRY))
                .collect(Collectors.toMap(
                        symbol -> events.get(symbol).substring(PatternSyntax.ENTRY.length()), symbol -> symbol));
    }

    /**
     * The minimal DFA, with edges on event numbers. State 0 is the start, and the rest are numbered breadth first by
     * event. Every state can reach an accepting one, unless nothing matches: then there is only the start.
     */
    public Dfa dfa() {
        return dfa;
    }

    /** The accepting states of {@link #dfa}, in a fresh set. */
    public BitSet accepting() {
        return (BitSet) accepting.clone();
    }

    /** The number of groups of events that the pattern's text treats alike. */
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
     * Runs the direct construction, which compiling does not need. Empty if that passes a limit, as it can where the
     * other way does not: its sets of following positions are quadratic at worst.
     */
    public OptionalInt followposStates() {
        try {
            return OptionalInt.of(
                    Followpos.construct(regex, classes, bounds).dfa().states());
        } catch (BudgetExceededException | TooManyEdgesException refusal) {
            return OptionalInt.empty();
        }
    }
}
