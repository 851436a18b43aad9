package dev.detent.examples;

import static dev.detent.examples.Turnstile.Event.COIN;
import static dev.detent.examples.Turnstile.Event.PUSH;
import static dev.detent.examples.Turnstile.State.LOCKED;
import static dev.detent.examples.Turnstile.State.UNLOCKED;

import com.google.inject.Guice;
import com.google.inject.Inject;
import com.google.inject.Key;
import dev.detent.Instance;
import dev.detent.Workflow;
import dev.detent.dsl.WorkflowBuilder;
import dev.detent.guice.WorkflowAction;
import dev.detent.guice.WorkflowModule;
import java.io.PrintStream;
import java.util.List;

/**
 * The smallest useful workflow, in fluent Java with injected actions. It is the twin of {@code
 * workflows/turnstile.yaml}.
 */
final class Turnstile {
    enum State {
        LOCKED,
        UNLOCKED
    }

    enum Event {
        COIN,
        PUSH
    }

    static final class Arm {
        private final PrintStream out;

        @Inject
        Arm(PrintStream out) {
            this.out = out;
        }

        @WorkflowAction
        void unlock() {
            out.println("  the arm unlocks");
        }

        @WorkflowAction
        void lock() {
            out.println("  the arm locks");
        }
    }

    private Turnstile() {}

    private static void declare(WorkflowBuilder<State, Event, Void> turnstile) {
        // spotless:off
        turnstile
                .from(LOCKED).on(COIN).run("unlock").to(UNLOCKED)
                .from(LOCKED).on(PUSH).stay()
                .from(UNLOCKED).on(PUSH).run("lock").to(LOCKED)
                .from(UNLOCKED).on(COIN).stay();
        // spotless:on
    }

    static Workflow<State, Event, Void> workflow(PrintStream out) {
        return Guice.createInjector(
                        binder -> binder.bind(PrintStream.class).toInstance(out),
                        WorkflowModule.fromBuilder(
                                        "turnstile", State.class, Event.class, Void.class, Turnstile::declare)
                                .using(Arm.class))
                .getInstance(new Key<Workflow<State, Event, Void>>() {});
    }

    static void run(PrintStream out) {
        Instance<State, Event, Void> turnstile = workflow(out).start();
        for (Event event : List.of(PUSH, COIN, COIN, PUSH)) {
            out.println(turnstile.fire(event));
        }
    }
}
