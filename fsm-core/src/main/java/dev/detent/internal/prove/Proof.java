package dev.detent.internal.prove;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.Duties;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.Signal;
import dev.detent.internal.table.Stride;
import dev.detent.internal.table.Table;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Searches the product of a table and a rule's automaton for a run that breaks the rule. The search takes in every real
 * run and perhaps more, so if it finds none, the rule is proven.
 *
 * <p>Beside the fields, it is loose about two things. Any event that a state defers may have been held, any number of
 * times. And a timer may fire unless one that was armed no later, with a shorter delay, has yet to.
 */
final class Proof {
    private static final int LONGEST_QUEUE = 32;

    /**
     * What is pending within a step.
     *
     * @param held the events that may be held
     */
    private record Step(List<Integer> raised, Set<Integer> held) {}

    /**
     * A point in a run.
     *
     * @param step null between steps
     * @param spent the signals of the active states that have been given
     */
    private record World(int row, @Nullable Step step, Set<Integer> spent, Knowledge.Facts known, int mark) {
        World with(@Nullable Step other) {
            return new World(row, other, spent, known, mark);
        }
    }

    /** How a world was first reached. */
    private record Origin(@Nullable World before, Knowledge.@Nullable Liberties liberties) {}

    private final Table table;
    private final Schedule schedule;
    private final Monitor monitor;
    private final Knowledge.Terms terms;
    private final Choices choices;
    private final Map<World, Origin> origins = new HashMap<>();
    private final Queue<World> pending = new ArrayDeque<>();
    private @Nullable World breach;

    Proof(Table table, Monitor monitor, Knowledge.Terms terms) {
        this.table = table;
        this.schedule = table.schedule();
        this.monitor = monitor;
        this.terms = terms;
        this.choices = terms.choices();
    }

    /** What was left free on a shortest way to break the rule; empty if there is none, or the choices were spent. */
    Optional<Knowledge.Liberties> search(@Nullable Expr given) {
        explore(
                new World(
                        Stride.BEFORE_START,
                        new Step(List.of(), Set.of()),
                        Set.of(),
                        Knowledge.Facts.NONE,
                        Monitor.START),
                (start, knowledge) ->
                        given == null || knowledge.holds(given) ? take(start, table.start(), knowledge) : null);
        while (breach == null && !pending.isEmpty() && !choices.isSpent()) {
            World world = pending.remove();
            explore(world, world.step() == null ? this::begin : this::goOn);
        }
        return Optional.ofNullable(breach).map(this::libertiesOnTheWayTo);
    }

    private Knowledge.Liberties libertiesOnTheWayTo(World last) {
        Knowledge.Liberties all = new Knowledge.Liberties();
        for (Origin origin = origins.get(last); origin != null; origin = origins.get(origin.before())) {
            if (origin.liberties() != null) {
                all.untracked().addAll(origin.liberties().untracked());
                all.assumed().addAll(origin.liberties().assumed());
            }
        }
        return all;
    }

    private void explore(World from, BiFunction<World, Knowledge, @Nullable World> move) {
        choices.forEachWay(() -> {
            Knowledge knowledge = new Knowledge(terms, from.known());
            try {
                World to = move.apply(from, knowledge);
                if (to != null && to.mark() != Monitor.SAFE) {
                    reach(
                            new World(to.row(), to.step(), to.spent(), knowledge.lasting(), to.mark()),
                            from,
                            knowledge.liberties());
                }
            } catch (ArithmeticException | BadValueException stepFails) {
                // A step that fails is no part of a run.
            }
        });
    }

    private void reach(World world, World from, Knowledge.Liberties liberties) {
        boolean overflows = world.step() != null && world.step().raised().size() > LONGEST_QUEUE;
        if (overflows) {
            liberties.assumed().add("more than " + LONGEST_QUEUE + " raised events waiting at once");
        }
        if (breach == null
                && origins.putIfAbsent(world, new Origin(from, liberties.isEmpty() ? null : liberties)) == null) {
            pending.add(world);
            breach = overflows || (world.step() == null && world.mark() == Monitor.BROKEN) ? world : null;
        }
    }

    /** From rest: an event, a timer, the end of a task, or {@code advance()}. */
    private @Nullable World begin(World world, Knowledge knowledge) {
        Row row = table.row(world.row());
        int[] triggers = inputs(world.row());
        int index = choices.pick(triggers.length
                + (row.defers().isEmpty() && row.edgesOn(Edge.ALWAYS).isEmpty() ? 0 : 1));
        Step fresh = new Step(List.of(), row.defers());
        if (index == triggers.length) {
            return world.with(fresh);
        }
        int trigger = triggers[index];
        if (schedule.isSignal(trigger) && !canCome(trigger, world.spent())) {
            return null;
        }
        if (schedule.is(Signal.Kind.TIMER, trigger)) {
            knowledge.liberties().assumed().add("the time between steps");
        }
        World given = new World(world.row(), null, spending(trigger, world.spent()), world.known(), world.mark());
        Edge edge = knowledge.select(row, trigger);
        return edge != null ? take(given.with(fresh), edge, knowledge) : schedule.isSignal(trigger) ? given : null;
    }

    /** A timer runs out also in a row where no guard of it can hold, and which therefore has no edge for it. */
    private int[] inputs(int row) {
        int[] taken = table.row(row).triggers();
        return schedule.signals().isEmpty()
                ? taken
                : IntStream.concat(
                                IntStream.of(taken),
                                table.active(row).stream()
                                        .flatMap(state -> schedule.of(state).timers().stream())
                                        .mapToInt(Integer::intValue))
                        .distinct()
                        .toArray();
    }

    /** Within a step: {@code always}, else a raised event, else a held one, else rest. */
    private @Nullable World goOn(World world, Knowledge knowledge) {
        Row row = table.row(world.row());
        Step step = requireNonNull(world.step());
        Edge always = knowledge.select(row, Edge.ALWAYS);
        if (always != null) {
            return take(world, always, knowledge);
        }
        if (!step.raised().isEmpty()) {
            int trigger = step.raised().get(0);
            knowledge.decide(false);
            Edge edge = knowledge.select(row, trigger);
            World rest = world.with(new Step(
                    List.copyOf(step.raised().subList(1, step.raised().size())),
                    edge == null && row.defers().contains(trigger)
                            ? plus(step.held(), List.of(trigger))
                            : step.held()));
            return edge == null ? rest : take(rest, edge, knowledge);
        }
        if (!step.held().isEmpty()) {
            knowledge.liberties().assumed().add("which deferred events are held");
            if (choices.either()) {
                knowledge.decide(true);
                Edge edge = knowledge.select(
                        row, choices.pick(step.held().stream().sorted().toList()));
                return edge == null ? null : take(world, edge, knowledge);
            }
        }
        return new World(world.row(), null, world.spent(), world.known(), monitor.atRest(world.mark(), world.row()));
    }

    private boolean canCome(int trigger, Set<Integer> spent) {
        Signal signal = schedule.signal(trigger);
        boolean waits = signal.kind() == Signal.Kind.TIMER
                && table.tree().active(List.of(signal.state())).stream()
                        .flatMap(state -> schedule.of(state).timers().stream())
                        .anyMatch(other -> schedule.signal(other).delay() < signal.delay() && !spent.contains(other));
        return !waits && signal.kind() != Signal.Kind.COMPLETION && !spent.contains(trigger);
    }

    private Set<Integer> spending(int trigger, Set<Integer> spent) {
        if (!schedule.isSignal(trigger)) {
            return spent;
        }
        Duties duties = schedule.of(schedule.signal(trigger).state());
        return plus(
                spent,
                schedule.is(Signal.Kind.TIMER, trigger)
                        ? List.of(trigger)
                        : Stream.of(duties.done(), duties.failed())
                                .filter(schedule::isSignal)
                                .toList());
    }

    private World take(World world, Edge edge, Knowledge knowledge) {
        knowledge.perform(edge.label());
        Step step = requireNonNull(world.step());
        Set<Integer> spent = world.spent().isEmpty()
                ? world.spent()
                : world.spent().stream()
                        .filter(signal -> edge.label()
                                .operations(Operation.Kind.STOP)
                                .noneMatch(stop -> stop.subject()
                                        == schedule.signal(signal).state()))
                        .collect(Collectors.toUnmodifiableSet());
        return new World(
                edge.target(),
                new Step(
                        Stream.concat(step.raised().stream(), edge.label().raised().stream())
                                .toList(),
                        step.held()),
                spent,
                world.known(),
                monitor.after(world.mark(), world.row(), edge));
    }

    private static Set<Integer> plus(Set<Integer> set, List<Integer> more) {
        return Stream.concat(set.stream(), more.stream()).collect(Collectors.toUnmodifiableSet());
    }
}
