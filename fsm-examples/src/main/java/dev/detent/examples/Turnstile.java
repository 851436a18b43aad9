package dev.detent.examples;

import static dev.detent.examples.Turnstile.Event.COIN;
import static dev.detent.examples.Turnstile.Event.PUSH;
import static dev.detent.examples.Turnstile.State.LOCKED;
import static dev.detent.examples.Turnstile.State.UNLOCKED;

import dev.detent.Instance;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import java.io.PrintStream;
import java.util.List;

/** The smallest useful workflow, in fluent Java. It is the twin of {@code workflows/turnstile.yaml}. */
public final class Turnstile {
    enum State {
        LOCKED,
        UNLOCKED
    }

    enum Event {
        COIN,
        PUSH
    }

    private Turnstile() {}

    static Workflow<State, Event, Void> workflow(PrintStream out) {
        // spotless:off
        return Workflows.define("turnstile", State.class, Event.class)
                .from(LOCKED).on(COIN).run("unlock", call -> out.println("  the arm unlocks")).to(UNLOCKED)
                .from(LOCKED).on(PUSH).stay()
                .from(UNLOCKED).on(PUSH).run("lock", call -> out.println("  the arm locks")).to(LOCKED)
                .from(UNLOCKED).on(COIN).stay()
                .compile();
        // spotless:on
    }

    static void run(PrintStream out) {
        Instance<State, Event, Void> turnstile = workflow(out).start();
        for (Event event : List.of(PUSH, COIN, COIN, PUSH)) {
            out.println(turnstile.fire(event));
        }
    }

    public static void main(String[] args) {
        run(System.out);
    }
}
