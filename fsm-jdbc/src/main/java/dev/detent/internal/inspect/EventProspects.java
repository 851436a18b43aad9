package dev.detent.internal.inspect;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.assembly.MissingJava;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.store.RunningStore;
import dev.detent.internal.table.Lists;
import dev.detent.jdbc.InstanceDetails.Prospect;
import dev.detent.jdbc.StoreException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out what would become of each event, if it were sent to an instance now with no payload. */
final class EventProspects {
    private record Foreseen(String event, Prospect.Kind kind, Optional<String> reason) implements Prospect {}

    private final Interpreter<String, String, Void> instance;
    private final boolean isPaused;
    private final Mask mask;
    private final Optional<RunningStore<?, ?>> running;

    /** The answers of the running store, which is asked when an event first turns out to depend on Java. */
    private @Nullable Map<String, Option<?>> optionsWithJava;

    EventProspects(
            Interpreter<String, String, Void> instance,
            boolean isPaused,
            Mask mask,
            Optional<RunningStore<?, ?>> running) {
        this.instance = instance;
        this.isPaused = isPaused;
        this.mask = mask;
        this.running = running;
    }

    List<Prospect> ofEachEvent() {
        return Lists.map(instance.table().events(), this::of);
    }

    private Prospect of(String event) {
        if (isPaused) {
            return prospect(
                    event, Prospect.Kind.REFUSED, ((Outcome.Refused<?, ?>) instance.refusePaused(event)).reason());
        }
        if (instance.isDone()) {
            return prospect(
                    event,
                    Prospect.Kind.REFUSED,
                    "the instance has " + (instance.isCanceled() ? "been canceled" : "finished"));
        }
        if (!instance.allowedEvents().contains(event)) {
            return notTaken(
                    event,
                    quote(instance.table().describe(instance.configuration())) + " does not take " + quote(event));
        }
        try {
            return of(event, instance.option(event));
        } catch (StepFailedException failure) {
            return MissingJava.neededBy(failure)
                    .map(java -> withJava(event, java))
                    .orElseGet(() -> prospect(event, Prospect.Kind.FAILED, String.valueOf(failure.getMessage())));
        }
    }

    private Prospect of(String event, Option<?> option) {
        return switch (option.availability()) {
            case YES -> new Foreseen(event, Prospect.Kind.APPLIED, Optional.empty());
            case NO -> notTaken(event, option.reason().orElseThrow());
            case NEEDS_PAYLOAD -> prospect(event, Prospect.Kind.UNKNOWN, "it depends on the payload");
        };
    }

    private Prospect withJava(String event, String java) {
        String dependency = "it depends on " + java;
        if (running.isEmpty()) {
            return prospect(event, Prospect.Kind.UNKNOWN, dependency + ", which only the service can tell");
        }
        try {
            if (optionsWithJava == null) {
                optionsWithJava = running.get().options(instance.id());
            }
        } catch (StoreException ofTheDatabase) {
            throw ofTheDatabase;
        } catch (RuntimeException failure) {
            // The failure may be that of another event's guard, or of the context's loader, whose text is not masked.
            return prospect(
                    event,
                    Prospect.Kind.UNKNOWN,
                    dependency + ", and asking the service failed with "
                            + (failure instanceof StepFailedException
                                    ? failure.getMessage()
                                    : failure.getClass().getName()));
        }
        Option<?> option = optionsWithJava.get(event);
        return option == null
                ? prospect(event, Prospect.Kind.UNKNOWN, "the instance has just changed")
                : of(event, option);
    }

    private Prospect notTaken(String event, String reason) {
        return prospect(event, instance.defers(event) ? Prospect.Kind.DEFERRED : Prospect.Kind.REFUSED, reason);
    }

    private Prospect prospect(String event, Prospect.Kind kind, String reason) {
        return new Foreseen(event, kind, Optional.of(mask.applyTo(reason)));
    }
}
