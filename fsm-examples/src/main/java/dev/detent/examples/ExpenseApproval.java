package dev.detent.examples;

import com.google.inject.Guice;
import com.google.inject.Inject;
import com.google.inject.Key;
import dev.detent.Attempt;
import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.TaskResult;
import dev.detent.async.AsyncRuntime;
import dev.detent.guice.WorkflowModule;
import dev.detent.guice.WorkflowTask;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;

/**
 * An expense that is approved and audited side by side, then paid by a task, or else expires: {@code
 * workflows/expense.yaml}.
 */
final class ExpenseApproval {
    /** Stands for a remote bank, which is down for the first call and pays once for each key. */
    static final class Bank {
        private final Set<String> paid = ConcurrentHashMap.newKeySet();

        @WorkflowTask
        CompletionStage<Boolean> transfer(Attempt<Void> attempt) {
            return attempt.number() == 1
                    ? CompletableFuture.failedStage(new IOException("the bank is not answering"))
                    : CompletableFuture.supplyAsync(() -> paid.add(attempt.key()));
        }
    }

    static final class Narrator implements Listener<String, String, Void> {
        private final PrintStream out;
        private final ManualClock clock;

        @Inject
        Narrator(PrintStream out, ManualClock clock) {
            this.out = out;
            this.clock = clock;
        }

        @Override
        public void applied(InstanceView<String, Void> expense, Outcome.Applied<String, String> step) {
            out.println(expense.id() + ": " + step);
        }

        @Override
        public void refused(InstanceView<String, Void> expense, Outcome.Refused<String, String> refusal) {
            out.println(expense.id() + ": " + refusal.event() + " refused: " + refusal.reason());
        }

        @Override
        public void attemptFailed(InstanceView<String, Void> expense, TaskResult<Void> result) {
            out.println(expense.id() + ": " + result.attempt() + " failed: "
                    + result.failure().orElseThrow().getMessage());
            // A service would simply wait. This program skips ahead to the next attempt.
            clock.advance(
                    Duration.between(clock.instant(), expense.nextDeadline().orElseThrow()));
        }
    }

    record Signature(String by) {}

    private ExpenseApproval() {}

    static void run(PrintStream out) {
        ManualClock clock = new ManualClock();
        AsyncRuntime<String, String, Void> expenses = Guice.createInjector(
                        binder -> {
                            binder.bind(PrintStream.class).toInstance(out);
                            binder.bind(ManualClock.class).toInstance(clock);
                            binder.bind(Clock.class).toInstance(clock);
                        },
                        WorkflowModule.fromResource("workflows/expense.yaml", String.class, String.class, Void.class)
                                .using(Bank.class, Narrator.class))
                .getInstance(new Key<AsyncRuntime<String, String, Void>>() {});
        try (expenses) {
            expenses.startWith("laptop", Map.of("amount", 1800, "author", "clerk"))
                    .join();
            expenses.send("laptop", "submit").join();
            expenses.send("laptop", "approve", new Signature("clerk")).join();
            expenses.send("laptop", "approve", new Signature("manager")).join();
            expenses.send("laptop", "checkReceipts").join();
            expenses.send("laptop", "countersign", new Signature("director")).join();
            expenses.reaches("laptop", "Paid").join();

            expenses.startWith("taxi", Map.of("amount", 35, "author", "clerk")).join();
            expenses.send("taxi", "submit").join();
            clock.advance(Duration.ofDays(14));
            expenses.reaches("taxi", "Closed").join();
        }
    }
}
