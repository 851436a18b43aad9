package dev.detent.bench.async;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.ConfigFactory;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.AskPattern;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** An actor for each id, asked. It has the same threads, the single-consumer mailbox, and long turns. */
final class PekkoAsync implements AsyncSubject {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final String SETTINGS = """
            pekko.loglevel = OFF
            pekko.stdout-loglevel = OFF
            pekko.actor.default-dispatcher {
              throughput = 32
              fork-join-executor { parallelism-min = %1$d, parallelism-max = %1$d }
            }
            """.formatted(AsyncGroup.THREADS);

    private record Flip(int number, ActorRef<Boolean> replyTo) {}

    @Override
    public String name() {
        return "pekko";
    }

    @Override
    public Running start(Map<String, Gate> gates) {
        CompletableFuture<Map<String, ActorRef<Flip>>> spawned = new CompletableFuture<>();
        Behavior<Void> guardian = Behaviors.setup(context -> {
            Map<String, ActorRef<Flip>> actors = new ConcurrentHashMap<>();
            gates.forEach((id, gate) -> actors.put(id, context.spawn(behaviour(gate), id, Props.empty())));
            spawned.complete(actors);
            return Behaviors.empty();
        });
        ActorSystem<Void> system = ActorSystem.create(
                guardian, "gates", ConfigFactory.parseString(SETTINGS).withFallback(ConfigFactory.load()));
        Map<String, ActorRef<Flip>> actors = spawned.join();
        return new Running() {
            @Override
            public CompletableFuture<?> flip(String id, Integer number) {
                return AskPattern.<Flip, Boolean>ask(
                                requireNonNull(actors.get(id)),
                                replyTo -> new Flip(number, replyTo),
                                PATIENCE,
                                system.scheduler())
                        .toCompletableFuture();
            }

            @Override
            public void stop() {
                system.terminate();
                system.getWhenTerminated().toCompletableFuture().join();
            }
        };
    }

    private static Behavior<Flip> behaviour(Gate gate) {
        return Behaviors.receiveMessage(flip -> {
            flip.replyTo().tell(gate.flip(flip.number()));
            return Behaviors.same();
        });
    }
}
