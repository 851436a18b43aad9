package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.Call;
import dev.detent.Option;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Environment;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.PayloadReader;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.table.CallSites;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks the guards of one event without taking a step, and records whether the guards try to read a payload. */
final class OptionProbe<S, E, C> extends Environment implements Call<S, E, C> {
    private record Answer<E>(E event, Option.Availability availability, Optional<String> reason) implements Option<E> {
        @Override
        public String toString() {
            return event + ": " + MessageText.kebabCase(availability)
                    + reason.map(why -> " (" + why + ")").orElse("");
        }
    }

    /** Ends a guard that cannot be answered without a payload. */
    private static final class NoPayloadException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NoPayloadException() {
            super("options() has no payload to give", null, false, false);
        }
    }

    private final InstanceState<S, E, C> instance;
    private final boolean needsFields;
    private LinkedMicrostep<S, E, C> microstep;
    private boolean wantsPayload;

    private OptionProbe(InstanceState<S, E, C> instance, LinkedMicrostep<S, E, C> first) {
        this.instance = instance;
        microstep = first;
        dataSlots = instance.stagedData();
        contextObject = instance.contextOrNull();
        PayloadReader reader = first.payloadReader;
        needsFields = reader != null && !Field.areOptional(reader.fields());
        if (reader != null && !needsFields) {
            eventSlots = Slots.of(reader.fields(), Map.of());
        }
    }

    static <S, E, C> List<Option<E>> options(InstanceState<S, E, C> instance) {
        LinkedRow<S, E, C> row = instance.linked.row(instance.row());
        return row.view.allowed().stream()
                .map(event -> new OptionProbe<>(
                                instance, requireNonNull(row.on(instance.linked.events.numberOf(event))))
                        .ask(event))
                .toList();
    }

    private Option<E> ask(E event) {
        RefusedStep<S, E> refusal = microstep.refusal;
        boolean dependsOnPayload = false;
        for (LinkedMicrostep<S, E, C> next = microstep; next != null; next = next.next) {
            microstep = next;
            wantsPayload = false;
            if (isGuardTrue()) {
                return new Answer<>(
                        event,
                        needsFields ? Option.Availability.NEEDS_PAYLOAD : Option.Availability.YES,
                        Optional.empty());
            }
            dependsOnPayload |= wantsPayload;
        }
        return dependsOnPayload
                ? new Answer<>(event, Option.Availability.NEEDS_PAYLOAD, Optional.empty())
                : new Answer<>(
                        event,
                        Option.Availability.NO,
                        Optional.of(requireNonNull(refusal).reason()));
    }

    /** Returns whether the current guard is true without reading a payload. */
    private boolean isGuardTrue() {
        try {
            return microstep.guard == null || (microstep.guard.test(this) && !wantsPayload);
        } catch (Exception cause) {
            if (wantsPayload) {
                return false;
            }
            throw StepFailures.ofGuard(instance, microstep, cause);
        }
    }

    private NoPayloadException noPayload() {
        wantsPayload = true;
        return new NoPayloadException();
    }

    @Override
    protected Slots readEvent() {
        if (needsFields) {
            throw noPayload();
        }
        return eventSlots;
    }

    @Override
    public @Nullable Object payload() {
        throw noPayload();
    }

    @Override
    public String id() {
        return instance.id();
    }

    @Override
    public C context() {
        return instance.context();
    }

    @Override
    public Map<String, Object> data() {
        return instance.data();
    }

    @Override
    public @Nullable E event() {
        return microstep.outcome.event();
    }

    @Override
    public S from() {
        return instance.linked.stateOf(CallSites.End.SOURCE, microstep, CallSites.GUARD);
    }

    @Override
    public S to() {
        return instance.linked.stateOf(CallSites.End.TARGET, microstep, CallSites.GUARD);
    }

    @Override
    public void raise(E event) {
        throw new IllegalStateException("only an action can raise an event, and only while it runs");
    }
}
