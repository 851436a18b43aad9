package dev.detent.internal.prove;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.Duties;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Hierarchy;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.Signal;
import dev.detent.internal.table.Stride;
import dev.detent.internal.table.Table;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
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
    enum Verdict {
        PROVEN,
        MAY_BE_BROKEN,
        TOO_LARGE
    }

    private static final int LONGEST_QUEUE = 32;

    /**
     * A point in a run.
     *
     * @param raised null between steps
     * @param held the events that may be held
     * @param spent the signals of the active states that have been given
     */
    private record World(
            int row,
            @Nullable List<Integer> raised,
            Set<Integer> held,
            Set<Integer> spent,
            Map<Object, Object> known,
            int mark) {}

    private final Table table;
    private final Schedule schedule;
    private final Monitor monitor;
    private final Knowledge.Terms terms;
    private final Choices choices;
    private final Set<World> seen = new HashSet<>();
    private final Queue<World> pending = new ArrayDeque<>();
    private Verdict verdict = Verdict.PROVEN;

    Proof(Table table, Monitor monitor, Knowledge.Terms terms) {
        this.table = table;
        this.schedule = table.schedule();
        this.monitor = monitor;
        this.terms = terms;
        this.choices = terms.choices();
    }

    Verdict search(@Nullable Expr given) {
        explore(
                new World(Stride.BEFORE_START, List.of(), Set.of(), Set.of(), Map.of(), Monitor.START),
                (start, knowledge) -> {
                    if (given == null || knowledge.holds(given)) {
                        take(start, table.start(), knowledge);
                    }
                });
        while (verdict == Verdict.PROVEN && !pending.isEmpty() && !choices.isSpent()) {
            World world = pending.remove();
            explore(world, world.raised() == null ? this::begin : this::goOn);
        }
        return verdict == Verdict.PROVEN && choices.isSpent() ? Verdict.TOO_LARGE : verdict;
    }

    private void explore(World world, BiConsumer<World, Knowledge> move) {
        choices.forEachWay(() -> {
            try {
                move.accept(world, new Knowledge(terms, world.known()));
            } catch (ArithmeticException | BadValueException stepFails) {
                // A step that fails is no part of a run.
            }
        });
    }

    /** From rest: an event, a timer, the end of a task, or {@code advance()}. */
    private void begin(World world, Knowledge knowledge) {
        Row row = table.row(world.row());
        int[] triggers = row.triggers();
        int index = choices.pick(triggers.length
                + (row.defers().isEmpty() && row.edgesOn(Edge.ALWAYS).isEmpty() ? 0 : 1));
        if (index == triggers.length) {
            add(new World(world.row(), List.of(), row.defers(), world.spent(), world.known(), world.mark()));
        } else if (canCome(triggers[index], world)) {
            Set<Integer> spent = spending(triggers[index], world.spent());
            Edge edge = knowledge.select(row, triggers[index]);
            if (edge != null) {
                take(
                        new World(world.row(), List.of(), row.defers(), spent, world.known(), world.mark()),
                        edge,
                        knowledge);
            } else if (schedule.isSignal(triggers[index])) {
                add(new World(world.row(), null, Set.of(), spent, knowledge.lasting(), world.mark()));
            }
        }
    }

    /** Within a step: {@code always}, else a raised event, else a held one, else rest. */
    private void goOn(World world, Knowledge knowledge) {
        Row row = table.row(world.row());
        List<Integer> raised = requireNonNull(world.raised());
        Edge always = knowledge.select(row, Edge.ALWAYS);
        if (always != null) {
            take(world, always, knowledge);
        } else if (!raised.isEmpty()) {
            int trigger = raised.get(0);
            knowledge.decide(false);
            Edge edge = knowledge.select(row, trigger);
            Set<Integer> held = edge == null && row.defers().contains(trigger)
                    ? plus(world.held(), List.of(trigger))
                    : world.held();
            World rest = new World(
                    world.row(),
                    List.copyOf(raised.subList(1, raised.size())),
                    held,
                    world.spent(),
                    knowledge.lasting(),
                    world.mark());
            Optional.ofNullable(edge).ifPresentOrElse(taken -> take(rest, taken, knowledge), () -> add(rest));
        } else if (!world.held().isEmpty() && choices.either()) {
            terms.assumed().add("which deferred events are held");
            knowledge.decide(true);
            Optional.ofNullable(knowledge.select(
                            row, choices.pick(world.held().stream().sorted().toList())))
                    .ifPresent(edge -> take(world, edge, knowledge));
        } else {
            int mark = monitor.atRest(world.mark(), world.row());
            verdict = mark == Monitor.BROKEN ? Verdict.MAY_BE_BROKEN : verdict;
            add(new World(world.row(), null, Set.of(), world.spent(), knowledge.lasting(), mark));
        }
    }

    private boolean canCome(int trigger, World world) {
        if (!schedule.isSignal(trigger)) {
            return true;
        }
        Signal signal = schedule.signal(trigger);
        if (signal.kind() == Signal.Kind.TIMER) {
            terms.assumed().add("the time between steps");
            for (int state = signal.state();
                    state != Hierarchy.ROOT;
                    state = table.tree().parent(state)) {
                for (int other : schedule.of(state).timers()) {
                    boolean mayFire = !table.row(world.row()).edgesOn(other).isEmpty();
                    if (mayFire
                            && schedule.signal(other).delay() < signal.delay()
                            && !world.spent().contains(other)) {
                        return false;
                    }
                }
            }
        }
        return signal.kind() != Signal.Kind.COMPLETION && !world.spent().contains(trigger);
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

    private void take(World world, Edge edge, Knowledge knowledge) {
        knowledge.perform(edge.label());
        List<Integer> raised = Stream.concat(requireNonNull(world.raised()).stream(), edge.label().raised().stream())
                .toList();
        if (raised.size() > LONGEST_QUEUE) {
            terms.assumed().add("more than " + LONGEST_QUEUE + " raised events waiting at once");
            verdict = Verdict.MAY_BE_BROKEN;
        }
        Set<Integer> spent = world.spent().isEmpty()
                ? world.spent()
                : world.spent().stream()
                        .filter(signal -> edge.label()
                                .operations(Operation.Kind.STOP)
                                .noneMatch(stop -> stop.subject()
                                        == schedule.signal(signal).state()))
                        .collect(Collectors.toUnmodifiableSet());
        add(new World(
                edge.target(),
                raised,
                world.held(),
                spent,
                knowledge.lasting(),
                monitor.after(world.mark(), world.row(), edge)));
    }

    private void add(World world) {
        if (world.mark() != Monitor.SAFE && seen.add(world)) {
            pending.add(world);
        }
    }

    private static Set<Integer> plus(Set<Integer> set, List<Integer> more) {
        return Stream.concat(set.stream(), more.stream()).collect(Collectors.toUnmodifiableSet());
    }
}
