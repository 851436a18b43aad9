package dev.detent.guice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.inject.CreationException;
import com.google.inject.Guice;
import com.google.inject.Inject;
import com.google.inject.Injector;
import com.google.inject.Key;
import com.google.inject.Singleton;
import com.google.inject.multibindings.OptionalBinder;
import com.google.inject.name.Names;
import dev.detent.Action;
import dev.detent.Attempt;
import dev.detent.Call;
import dev.detent.Guard;
import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.Task;
import dev.detent.Workflow;
import dev.detent.async.AsyncRuntime;
import dev.detent.metrics.Timing;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkflowModuleTest {
    private static final Key<Workflow<String, String, Ticket>> WORKFLOW = new Key<>() {};
    private static final Key<AsyncRuntime<String, String, Ticket>> RUNTIME = new Key<>() {};

    record Ticket(String id, List<String> notes) {
        Ticket(String id) {
            this(id, new CopyOnWriteArrayList<>());
        }
    }

    static final class MayClose implements Guard<String, String, Ticket> {
        @Override
        public boolean test(Call<String, String, Ticket> call) {
            return !call.context().id().equals("stuck");
        }
    }

    @WorkflowAction("archive")
    static final class Archiver implements Action<String, String, Ticket> {
        @Override
        public void run(Call<String, String, Ticket> call) {
            call.context().notes().add("archived");
        }
    }

    static final class Audit implements Listener<String, String, Ticket> {
        @Override
        public void applied(InstanceView<String, Ticket> instance, Outcome.Applied<String, String> outcome) {
            instance.context().notes().add("now " + outcome.to());
        }
    }

    interface Rules {
        @WorkflowGuard("mayClose")
        boolean allowsClosing(Ticket ticket) throws IOException;
    }

    /** Depends on the runtime of the workflow that it serves. */
    @Singleton
    static final class Desk {
        final Map<String, Ticket> tickets = new ConcurrentHashMap<>();
        private final AsyncRuntime<String, String, Ticket> runtime;

        @Inject
        Desk(AsyncRuntime<String, String, Ticket> runtime) {
            this.runtime = runtime;
        }

        @WorkflowContext
        Ticket find(String id) {
            return tickets.computeIfAbsent(id, Ticket::new);
        }

        @WorkflowAction
        private CompletionStage<?> archive(Call<String, String, Ticket> call, Ticket ticket) {
            ticket.notes().add("archiving on " + call.event());
            return runtime.start("follow-up");
        }
    }

    private static WorkflowModule<String, String, Ticket> tickets() {
        return WorkflowModule.fromResource("ticket.yaml", String.class, String.class, Ticket.class);
    }

    @Test
    void injectedClassesAreGuardsActionsAndListeners() {
        var workflow = Guice.createInjector(tickets().using(MayClose.class, Archiver.class, Audit.class))
                .getInstance(WORKFLOW);
        Ticket ticket = new Ticket("1");

        assertThat(workflow.start(new Ticket("stuck")).fire("close")).isInstanceOf(Outcome.Refused.class);
        workflow.start(ticket).fire("close");
        assertThat(ticket.notes()).containsExactly("archived", "now Closed");
    }

    @Test
    void markedMethodsAreTooAndTheirServiceMayUseTheRuntime() {
        Injector injector = Guice.createInjector(
                binder -> binder.bind(Rules.class).toInstance(ticket -> true),
                tickets().using(Rules.class, Desk.class));
        Desk desk = injector.getInstance(Desk.class);

        try (var runtime = injector.getInstance(RUNTIME)) {
            runtime.start("1");
            assertThat(runtime.send("1", "close").join().states()).containsExactly("Closed");
        }
        assertThat(desk.tickets).containsOnlyKeys("1", "follow-up");
        assertThat(desk.find("1").notes()).containsExactly("archiving on close");
    }

    @Test
    void whatAMethodThrowsIsTheCauseOfTheFailure() {
        IOException down = new IOException("down");
        Rules broken = ticket -> {
            throw down;
        };
        var workflow = Guice.createInjector(
                        binder -> binder.bind(Rules.class).toInstance(broken),
                        tickets().using(Rules.class, Archiver.class))
                .getInstance(WORKFLOW);

        assertThatThrownBy(() -> workflow.start(new Ticket("1")).fire("close"))
                .cause()
                .isSameAs(down);
    }

    @Test
    void theRegistryClockAndExecutorAreUsedIfBound() {
        MeterRegistry registry = new SimpleMeterRegistry();
        AtomicInteger tasks = new AtomicInteger();
        Executor counting = task -> {
            tasks.incrementAndGet();
            task.run();
        };
        AtomicLong seconds = new AtomicLong();
        java.time.InstantSource ticking = () -> Instant.ofEpochSecond(seconds.addAndGet(60));
        var runtime = Guice.createInjector(
                        binder -> {
                            binder.bind(MeterRegistry.class).toInstance(registry);
                            binder.bind(Clock.class).toInstance(ticking.withZone(ZoneOffset.UTC));
                            OptionalBinder.newOptionalBinder(binder, Executor.class)
                                    .setBinding()
                                    .toInstance(counting);
                        },
                        tickets()
                                .using(MayClose.class, Archiver.class)
                                .timing(Timing.STATES)
                                .withRuntime(AsyncRuntime.Builder::evictFinished))
                .getInstance(RUNTIME);

        runtime.start("1", new Ticket("1"));
        runtime.send("1", "close");

        assertThat(tasks).hasValue(2);
        assertThat(runtime.size()).isZero();
        assertThat(registry.get("fsm.transitions").counter().count()).isOne();
        assertThat(registry.get("fsm.state.duration")
                        .tag("state", "Open")
                        .timer()
                        .totalTime(TimeUnit.SECONDS))
                .isEqualTo(60);
    }

    @Test
    void namesTellApartWorkflowsOfTheSameTypesAndAModuleServesManyInjectors(@TempDir Path folder) throws IOException {
        Path file =
                Files.writeString(folder.resolve("other.yaml"), "states: A\ntransitions: {from: A, on: e, do: note}");
        var other = WorkflowModule.fromFile(file, String.class, String.class, Ticket.class)
                .withDraft(draft -> draft.action("note", call -> {}))
                .named("other");
        var main = tickets().using(MayClose.class, Archiver.class);
        Guice.createInjector(main, other);

        Injector injector = Guice.createInjector(main).createChildInjector(other);

        assertThat(injector.getInstance(WORKFLOW).name()).isEqualTo("ticket");
        assertThat(injector.getInstance(WORKFLOW.withAnnotation(Names.named("other")))
                        .name())
                .isEqualTo("other");
    }

    @Test
    void anIllegalWorkflowFailsTheInjectorWithAllItsDiagnostics() {
        var module = WorkflowModule.fromBuilder("w", String.class, String.class, Ticket.class, builder -> {
            builder.states("Open");
            builder.from("Open").on("close").when("mayClose").run("archive").to("Opne");
        });

        assertThatThrownBy(() -> Guice.createInjector(module))
                .isInstanceOf(CreationException.class)
                .hasMessageContainingAll("the guard 'mayClose'", "the action 'archive'", "unknown state 'Opne'");
    }

    static final class Misfit implements Guard<String, String, Integer> {
        @Override
        public boolean test(Call<String, String, Integer> call) {
            return true;
        }

        @WorkflowGuard
        void noAnswer() {}

        @WorkflowAction
        void wrongParameter(Integer amount) {}

        @WorkflowAction
        void wrongCall(Call<Integer, String, Ticket> call) {}

        @WorkflowAction("wrongCall")
        void twin() {}

        @WorkflowContext
        String wrongContext(String id) {
            return id;
        }
    }

    @Test
    void soDoesAClassOrMethodThatCannotServe() {
        assertThatThrownBy(() -> Guice.createInjector(tickets().using(Misfit.class, Object.class)))
                .isInstanceOf(CreationException.class)
                .hasMessageContainingAll(
                        "noAnswer must return boolean",
                        "wrongParameter must take only",
                        "wrongContext must take the id",
                        "Misfit must be a Guard<String, String, Ticket>",
                        "wrongCall must take only",
                        "are both the action 'wrongCall'",
                        "Object is no Guard",
                        "nothing is bound to the action 'archive'");
    }

    static final class Escalate implements Task<Ticket> {
        @Override
        public Object run(Attempt<Ticket> attempt) {
            return attempt.context().notes().add("escalated");
        }

        @WorkflowTask("page")
        void callOut(Ticket ticket, Attempt<Ticket> attempt) {
            ticket.notes().add("paged " + attempt.number());
        }
    }

    @Test
    void classesAndMethodsAreTasks() {
        Ticket ticket = new Ticket("t");
        Guice.createInjector(WorkflowModule.fromBuilder(
                                "ticket",
                                String.class,
                                String.class,
                                Ticket.class,
                                builder -> builder.state("A", a -> a.task("escalate"))
                                        .state("B", b -> b.task("page"))
                                        .accepting("B")
                                        .from("A")
                                        .done()
                                        .to("B"))
                        .using(Escalate.class))
                .getInstance(WORKFLOW)
                .start(ticket);

        assertThat(ticket.notes()).containsExactly("escalated", "paged 1");
    }
}
