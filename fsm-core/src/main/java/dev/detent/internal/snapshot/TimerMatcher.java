package dev.detent.internal.snapshot;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.pending.StoredTimer;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.EnabledTransition;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TimerPlan;
import dev.detent.internal.time.Durations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which timer of a snapshot is which timer of the present version. A timer has no name, and its delay and its
 * state may both have changed. So timers are paired first by what they do, and then by their delays and states. Only
 * the timers that have changed are compared each with each. An object of this class is used once.
 */
final class TimerMatcher {
    private static final String SET = "set ";
    private static final String TO = "to ";

    /** How alike the effects of two timers are, from the best to the worst. */
    private enum Likeness {
        SAME,
        OVERLAPPING,
        /** The snapshot has format 1. */
        UNKNOWN,
        DIFFERENT
    }

    private record Pair(
            StoredTimer stored,
            int trigger,
            Likeness likeness,
            boolean hasSameDelay,
            boolean hasSameState,
            double ratio) {
        boolean mayDoTheSame() {
            return likeness == Likeness.SAME || likeness == Likeness.UNKNOWN;
        }
    }

    private record StateAndName(Optional<Integer> state, String name) {}

    private record StateAndEffects(String state, @Nullable List<String> does) {}

    private static final Comparator<Pair> BEST_FIRST = Comparator.comparing(Pair::likeness)
            .thenComparing(pair -> !pair.hasSameDelay())
            .thenComparing(pair -> !pair.hasSameState())
            .thenComparing(Pair::ratio);

    private final Table table;
    private final StoredStates states;
    private final StoredValues values;
    private final Map<Integer, StoredTimer> matched = new HashMap<>();
    private final Set<StoredTimer> unmatched;

    TimerMatcher(Table table, StoredStates states, StoredValues values, List<StoredTimer> stored) {
        this.table = table;
        this.states = states;
        this.values = values;
        unmatched = new LinkedHashSet<>(stored);
    }

    /** Returns each thing that the timer does in the row, such as {@code emit reminder} or {@code to Closed}. */
    static List<String> effectsOf(Table table, Configuration configuration, int trigger) {
        Set<String> effects = new TreeSet<>();
        for (Edge edge : table.timerEdges(configuration, trigger)) {
            for (Operation operation : edge.label().operations()) {
                switch (operation.kind()) {
                    case SET ->
                        operation
                                .assignments()
                                .forEach(entry ->
                                        effects.add(SET + entry.target().field().name()));
                    case DO, RAISE, EMIT ->
                        effects.add(MessageText.kebabCase(operation.kind()) + " " + operation.name());
                    case LOG, START, STOP -> {}
                }
            }
            edge.transitions().taken().stream()
                    .filter(EnabledTransition::hasTarget)
                    .forEach(taken -> effects.add(TO + table.states().get(table.representativeOf(taken.target()))));
        }
        return List.copyOf(effects);
    }

    /**
     * Returns the stored timer, if any, for each of the triggers. No stored timer is used twice.
     *
     * @param mayHaveChanged false if a timer matches only one with the same state and delay
     */
    Map<Integer, StoredTimer> match(List<Integer> triggers, boolean mayHaveChanged) {
        matchUnchanged(triggers, mayHaveChanged);
        if (mayHaveChanged && !unmatched.isEmpty()) {
            List<Pair> pairs = triggers.stream()
                    .filter(trigger -> !matched.containsKey(trigger))
                    .flatMap(trigger -> unmatched.stream().map(timer -> pair(timer, trigger)))
                    .filter(this::mayBeSame)
                    .sorted(BEST_FIRST)
                    .toList();
            pairs.stream()
                    .filter(pair -> pair.mayDoTheSame() && pair.hasSameDelay())
                    .forEach(this::accept);
            matchInOrder(pairs);
            pairs.forEach(this::accept);
        }
        return matched;
    }

    /** Returns the stored timers that {@link #match} has left over. */
    Set<StoredTimer> unmatched() {
        return unmatched;
    }

    /** Returns whether both timers have the same kind, delay or expression, and calendar name. */
    boolean hasSameName(StoredTimer timer, int trigger) {
        return nameOf(timer).equals(nameOf(trigger));
    }

    private String nameOf(StoredTimer timer) {
        return timer.isFixed() ? timer.name() : TimerPlan.comparableName(timer.name(), values::presentName);
    }

    private String nameOf(int trigger) {
        String name = table.triggerName(trigger);
        return table.schedule().timer(trigger).isFixed() ? name : TimerPlan.comparableName(name, field -> field);
    }

    private void matchUnchanged(List<Integer> triggers, boolean comparesEffects) {
        Map<StateAndName, StoredTimer> stored = new HashMap<>();
        unmatched.forEach(
                timer -> stored.putIfAbsent(new StateAndName(states.activeState(timer.state()), nameOf(timer)), timer));
        for (int trigger : triggers) {
            InternalTrigger present = table.schedule().internalTrigger(trigger);
            StoredTimer timer = stored.get(new StateAndName(Optional.of(present.state()), nameOf(trigger)));
            if (timer != null && (!comparesEffects || likeness(timer, trigger) == Likeness.SAME)) {
                matched.put(trigger, timer);
                unmatched.remove(timer);
            }
        }
    }

    /**
     * Pairs the alike timers of a state in the order of their delays, if there are as many as before. When the
     * reminders after 1 and 2 days become reminders after 3 and 4, the first is still the first.
     */
    private void matchInOrder(List<Pair> pairs) {
        Map<StateAndEffects, List<Pair>> groups = new LinkedHashMap<>();
        for (Pair pair : pairs) {
            if (pair.mayDoTheSame() && pair.hasSameState() && isOpen(pair)) {
                groups.computeIfAbsent(
                                new StateAndEffects(
                                        pair.stored().state(), pair.stored().does()),
                                key -> new ArrayList<>())
                        .add(pair);
            }
        }
        for (List<Pair> group : groups.values()) {
            List<StoredTimer> stored = group.stream()
                    .map(Pair::stored)
                    .distinct()
                    .sorted(Comparator.comparingLong(timer -> lengthOf(timer.name())))
                    .toList();
            List<Integer> triggers = group.stream()
                    .map(Pair::trigger)
                    .distinct()
                    .sorted(Comparator.comparingLong(trigger -> lengthOf(table.triggerName(trigger))))
                    .toList();
            if (stored.size() == triggers.size()) {
                List<Pair> inOrder = IntStream.range(0, stored.size())
                        .mapToObj(i -> pair(stored.get(i), triggers.get(i)))
                        .toList();
                if (inOrder.stream().allMatch(this::mayBeSame)) {
                    inOrder.forEach(this::accept);
                }
            }
        }
    }

    private boolean isOpen(Pair pair) {
        return !matched.containsKey(pair.trigger()) && unmatched.contains(pair.stored());
    }

    private void accept(Pair pair) {
        if (isOpen(pair)) {
            matched.put(pair.trigger(), pair.stored());
            unmatched.remove(pair.stored());
        }
    }

    private Pair pair(StoredTimer timer, int trigger) {
        InternalTrigger present = table.schedule().internalTrigger(trigger);
        return new Pair(
                timer,
                trigger,
                likeness(timer, trigger),
                hasSameName(timer, trigger),
                states.activeState(timer.state()).equals(Optional.of(present.state())),
                Math.abs(Math.log((double) lengthOf(timer.name()) / lengthOf(present.name()))));
    }

    /** Returns roughly how many milliseconds a timer of this name takes. One that reads data counts as the longest. */
    private static long lengthOf(String timer) {
        return Stream.of(timer.split(" ", 3))
                .skip(1)
                .findFirst()
                .flatMap(Durations::parseDelay)
                .map(delay -> delay.shortest().toMillis())
                .orElse(Long.MAX_VALUE);
    }

    private Likeness likeness(StoredTimer timer, int trigger) {
        if (timer.does() == null) {
            return Likeness.UNKNOWN;
        }
        List<String> did = withPresentNames(requireNonNull(timer.does()));
        List<String> does = effectsOf(table, states.configuration(), trigger);
        if (Collections.disjoint(did, does)) {
            return Likeness.DIFFERENT;
        }
        return did.equals(does) ? Likeness.SAME : Likeness.OVERLAPPING;
    }

    /** Returns stored effects with the names that their fields and their targets have now. */
    List<String> withPresentNames(List<String> effects) {
        return effects.stream().map(this::withPresentName).distinct().sorted().toList();
    }

    private String withPresentName(String effect) {
        if (effect.startsWith(SET)) {
            return SET + values.presentName(effect.substring(SET.length()));
        }
        return effect.startsWith(TO) ? TO + states.presentName(effect.substring(TO.length())) : effect;
    }

    private boolean mayBeSame(Pair pair) {
        StoredTimer timer = pair.stored();
        InternalTrigger present = table.schedule().internalTrigger(pair.trigger());
        // A timer that has fired left the instance in its state, so it is not one that is certain to leave the state.
        boolean isRuledOut = timer.hasFired()
                && !present.guarded()
                && mayLeaveItsState(pair.trigger())
                && requireNonNullElse(timer.does(), List.<String>of()).stream().noneMatch(did -> did.startsWith(TO));
        return !isRuledOut
                && states.isOnOneBranch(timer.state(), present.state())
                && (pair.likeness() != Likeness.DIFFERENT || (pair.hasSameDelay() && pair.hasSameState()));
    }

    private boolean mayLeaveItsState(int trigger) {
        int state = table.schedule().internalTrigger(trigger).state();
        return table.timerEdges(states.configuration(), trigger).stream()
                .flatMap(edge -> edge.transitions().taken().stream())
                .anyMatch(taken -> taken.hasTarget() && table.hierarchy().contains(taken.domain(), state));
    }
}
