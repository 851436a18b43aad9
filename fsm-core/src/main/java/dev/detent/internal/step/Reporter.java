package dev.detent.internal.step;

import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Tells listeners of settled steps. One that throws is logged, and the others are still told. */
public final class Reporter<S, E, C> {
    private final String workflow;
    private final List<Listener<S, E, C>> listeners;
    private final boolean silent;

    public Reporter(Program<S, E, C> program, List<Listener<S, E, C>> listeners) {
        this.workflow = program.table.name();
        this.listeners = List.copyOf(listeners);
        this.silent = listeners.isEmpty();
    }

    public void started(InstanceView<S, C> instance, Outcome.Applied<S, E> start) {
        tell(listener -> listener.started(instance));
        emit(instance, start);
    }

    public void settled(InstanceView<S, C> instance, Outcome<S, E> outcome) {
        if (silent) {
            return;
        }
        if (outcome instanceof Outcome.Applied<S, E> applied) {
            tell(listener -> listener.applied(instance, applied));
            emit(instance, applied);
        } else if (outcome instanceof Outcome.Refused<S, E> refused) {
            tell(listener -> listener.refused(instance, refused));
        }
    }

    public void failed(InstanceView<S, C> instance, Throwable failure) {
        tell(listener -> listener.failed(instance, failure));
    }

    private void emit(InstanceView<S, C> instance, Outcome.Applied<S, E> applied) {
        for (String message : applied.emitted()) {
            tell(listener -> listener.emitted(instance, message));
        }
    }

    private void tell(Consumer<Listener<S, E, C>> news) {
        for (Listener<S, E, C> listener : listeners) {
            try {
                news.accept(listener);
            } catch (Throwable thrown) { // Errors too: the step holds, and its caller must not be told otherwise.
                LoggerFactory.getLogger(Listener.class).error("A listener of {} failed", workflow, thrown);
            }
        }
    }
}
