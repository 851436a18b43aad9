package dev.detent.internal.solver;

import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.simulate.Simulator;
import dev.detent.internal.step.RuleEnforcer;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.Stimulus;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;

/** Every instance that a small workflow can have, found by trying each input on the interpreter. It uses no search. */
final class AllRuns {
    /** What tells instances apart. {@code isWaiting} says that S1 has been entered, and neither S2 nor End since. */
    record Node(List<String> states, Map<String, Object> data, Object work, boolean isWaiting) {}

    private record Path(Map<String, Object> start, List<Stimulus> inputs) {}

    /** The messages of the steps that have failed. */
    final Set<String> failures = new HashSet<>();

    private final Compilation compilation;
    private final Simulator<String, String, Object> simulator;
    private final Map<Node, Set<Node>> successors = new LinkedHashMap<>();
    private final Set<Node> meetingGoal = new HashSet<>();

    private boolean isWaiting;
    private boolean hasMetGoal;

    AllRuns(Compilation compilation, boolean fromDefaults) {
        this.compilation = compilation;
        simulator =
                Simulator.withoutJava(compilation.definition(), compilation.table(), RuleEnforcer.NONE, action -> {});
        Queue<Map.Entry<Node, Path>> pending = new ArrayDeque<>();
        for (int bits = 0; bits < (fromDefaults ? 6 : 48); bits++) {
            Path start = new Path(
                    Map.of("g", bits % 2 == 1, "m", bits / 2 % 3, "f", bits / 6 % 2 == 1, "n", bits / 12), List.of());
            play(start).ifPresent(node -> visit(node, start, pending));
        }
        while (!pending.isEmpty()) {
            Map.Entry<Node, Path> from = pending.remove();
            for (List<Stimulus> input : inputs()) {
                Path longer = new Path(
                        from.getValue().start(),
                        Stream.concat(from.getValue().inputs().stream(), input.stream())
                                .toList());
                play(longer).ifPresent(node -> {
                    successors.get(from.getKey()).add(node);
                    if (hasMetGoal) {
                        meetingGoal.add(from.getKey());
                    }
                    visit(node, longer, pending);
                });
            }
        }
    }

    private static List<List<Stimulus>> inputs() {
        List<List<Stimulus>> inputs = new ArrayList<>();
        Stream.of("a", "b", "c").forEach(event -> inputs.add(List.of(Stimulus.of(Stimulus.Kind.EVENT, event, null))));
        for (int choice = 0; choice < 6; choice++) {
            inputs.add(List.of(
                    Stimulus.of(choice < 3 ? Stimulus.Kind.GUARD_TRUE : Stimulus.Kind.GUARD_FALSE, "ready", null),
                    Stimulus.of(Stimulus.Kind.EVENT, "pick", Map.of("k", choice % 3))));
        }
        inputs.add(List.of(Stimulus.of(Stimulus.Kind.DONE, "work", null)));
        inputs.add(List.of(Stimulus.of(Stimulus.Kind.FAILED, "work", null)));
        inputs.add(List.of(Stimulus.waiting(Duration.ofHours(1))));
        return inputs;
    }

    private void visit(Node node, Path path, Queue<Map.Entry<Node, Path>> pending) {
        if (successors.putIfAbsent(node, new HashSet<>()) == null) {
            pending.add(Map.entry(node, path));
        }
    }

    /** Returns where the path ends, or empty if its last step fails or parks a task, which could be retried. */
    private Optional<Node> play(Path path) {
        isWaiting = false;
        var instance =
                simulator.prepare(new Trace(List.of(), "", path.start(), Map.of(), Map.of(), true), this, this::follow);
        try {
            instance.start();
            for (Stimulus input : path.inputs()) {
                hasMetGoal = false;
                instance.take(input);
            }
        } catch (StepFailedException failure) {
            failures.add(failure.getMessage());
            return Optional.empty();
        }
        List<Long> timers = instance.interpreter().pendingWork().timers().stream()
                .sorted(Comparator.comparingInt(PendingWork.Timer::trigger))
                .map(timer -> timer.due() == PendingWork.NEVER
                        ? -1
                        : timer.due() - simulator.now().toEpochMilli())
                .toList();
        return Optional.of(new Node(
                        instance.leafNames(),
                        instance.interpreter().data(),
                        List.of(timers, instance.runningTasks()),
                        isWaiting))
                .filter(node -> instance.parkedWork().isEmpty());
    }

    private void follow(Outcome.Applied<String, String> step) {
        Macrostep taken = simulator.linkedWorkflow().macrostepOf(step);
        for (int edge = 0; edge < taken.edges().size(); edge++) {
            for (int state : compilation
                    .table()
                    .enteredStates(taken.sourceOf(edge), taken.edges().get(edge))) {
                String name = compilation.table().states().get(state);
                hasMetGoal |= name.equals("S2") || name.equals("End");
                isWaiting = name.equals("S1") || (isWaiting && !name.equals("S2") && !name.equals("End"));
            }
        }
    }

    Set<Node> nodes() {
        return successors.keySet();
    }

    boolean canGetStuck() {
        return !reaching(nodes().stream()
                        .filter(node -> node.states().contains("End"))
                        .toList())
                .containsAll(nodes());
    }

    boolean canMissGoal() {
        return !reaching(meetingGoal)
                .containsAll(nodes().stream().filter(Node::isWaiting).toList());
    }

    private Set<Node> reaching(Collection<Node> ends) {
        Set<Node> found = new HashSet<>(ends);
        boolean hasGrown = true;
        while (hasGrown) {
            hasGrown = found.addAll(nodes().stream()
                    .filter(node -> !Collections.disjoint(found, successors.get(node)))
                    .toList());
        }
        return found;
    }
}
