package dev.detent.contract;

import dev.detent.Call;
import dev.detent.InstanceView;
import dev.detent.Limit;
import dev.detent.Listener;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.dsl.Workflows;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Guards, actions, a task and a context field that do all that Java may do. They read what they are told, answer
 * differently when they are asked again, raise events and throw. Each choice follows from a seed and from what the code
 * sees, so two workflows that show it the same are given the same.
 */
final class RandomJava {
    private final long seed;
    private final boolean raises;
    private final Map<String, Integer> timesCalled = new HashMap<>();

    /** What the actions and the task have seen, and the messages. */
    private final List<String> effects = new ArrayList<>();

    /** What the guards have seen, each with the number of effects before it. */
    private final Set<String> queries = new TreeSet<>();

    private int inputs;

    RandomJava(long seed, boolean raises) {
        this.seed = seed;
        this.raises = raises;
    }

    static WorkflowDraft<String, String, RandomJava> draft(String yaml, Clock clock) {
        WorkflowDraft<String, String, RandomJava> draft = Workflows.parse(yaml, RandomJava.class)
                .clock(clock)
                .limit(Limit.WORK, 1_000_000)
                .accessor("ok", java -> java.answer("ok", ""))
                .task("work", attempt -> attempt.context().effects.add("work " + attempt.data()))
                .listener(new Listener<>() {
                    @Override
                    public void emitted(InstanceView<String, RandomJava> instance, String message) {
                        instance.context().effects.add("!" + message);
                    }
                });
        Stream.of("g", "h")
                .forEach(name -> draft.guard(name, call -> call.context().answer(name, view(call))));
        Stream.of("x", "y")
                .forEach(name -> draft.action(name, call -> call.context().act(name, call)));
        return draft;
    }

    /** A state that a mutation has renamed keeps its digit, which is all that this Java looks at. */
    private static String view(Call<String, String, RandomJava> call) {
        return call.event() + " " + call.payload() + " " + new TreeMap<>(call.data()) + " "
                + (call.from() + ">" + call.to()).replace("Renamed", "S");
    }

    private int choose(String name, String view) {
        int time = timesCalled.merge(name, 1, Integer::sum);
        int choice = new SplittableRandom(Objects.hash(seed, inputs, name, time, view)).nextInt(60);
        if (choice == 0) {
            throw new IllegalStateException(name + " is out of order");
        }
        return choice;
    }

    private boolean answer(String name, String view) {
        queries.add(effects.size() + " " + name + timesCalled.get(name) + " " + view);
        return choose(name, view) % 2 == 0;
    }

    private void act(String name, Call<String, String, RandomJava> call) {
        effects.add(name + " " + view(call));
        for (int choice = choose(name, view(call)); raises && choice % 5 < 2 && choice > 0; choice /= 5) {
            call.raise(RandomJavaWorkflow.EVENTS.get(choice % 3));
        }
    }

    /** Returns the effects since the last call, and makes the choices for the next input independent of them. */
    List<String> takeEffects() {
        List<String> taken = List.copyOf(effects);
        effects.clear();
        timesCalled.clear();
        queries.clear();
        inputs++;
        return taken;
    }

    List<String> queries() {
        return List.copyOf(queries);
    }
}
