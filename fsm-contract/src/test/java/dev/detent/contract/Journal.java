package dev.detent.contract;

import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.dsl.Workflows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A context that records the guards asked, the actions run and what listeners hear, and tells guards what to say. */
final class Journal {
    private final List<String> lines = Collections.synchronizedList(new ArrayList<>());
    private final Set<String> failing = ConcurrentHashMap.newKeySet();

    /** Binds the guards {@code g} and {@code h}, and the actions {@code x}, {@code y} and {@code z}. */
    static WorkflowDraft<String, String, Journal> draft(String yaml) {
        WorkflowDraft<String, String, Journal> draft = Workflows.parse(yaml, Journal.class);
        Stream.of("g", "h")
                .forEach(name -> draft.guard(name, call -> call.context().ask(name)));
        Stream.of("x", "y", "z")
                .forEach(name -> draft.action(name, call -> call.context().note(name)));
        return draft;
    }

    /** Notes all that it hears in the instance's journal. */
    static Listener<String, String, Journal> listener() {
        return new Listener<>() {
            @Override
            public void started(InstanceView<String, Journal> instance) {
                instance.context().note("started in " + instance.state());
            }

            @Override
            public void applied(InstanceView<String, Journal> instance, Outcome.Applied<String, String> outcome) {
                instance.context().note("applied " + outcome.event() + ", now in " + instance.state());
            }

            @Override
            public void refused(InstanceView<String, Journal> instance, Outcome.Refused<String, String> outcome) {
                instance.context().note("refused " + outcome.event());
            }

            @Override
            public void emitted(InstanceView<String, Journal> instance, String message) {
                instance.context().note("emitted " + message);
            }

            @Override
            public void failed(InstanceView<String, Journal> instance, Throwable failure) {
                instance.context().note("failed in " + instance.state());
            }
        };
    }

    void note(String line) {
        lines.add(line);
    }

    boolean ask(String guard) {
        note(guard + "?");
        return !failing.contains(guard);
    }

    void set(String guard, boolean holds) {
        if (holds) {
            failing.remove(guard);
        } else {
            failing.add(guard);
        }
    }

    /** The lines since the last call. */
    List<String> take() {
        synchronized (lines) {
            List<String> taken = List.copyOf(lines);
            lines.clear();
            return taken;
        }
    }
}
