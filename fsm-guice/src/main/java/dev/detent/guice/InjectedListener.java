package dev.detent.guice;

import dev.detent.EmittedMessage;
import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.TaskResult;

/** Forwards every notification to a listener that is injected on first use. */
final class InjectedListener<S, E, C> implements Listener<S, E, C> {
    private final Service service;

    InjectedListener(Service service) {
        this.service = service;
    }

    private Listener<S, E, C> listener() {
        return service.get();
    }

    @Override
    public void started(InstanceView<S, C> instance) {
        listener().started(instance);
    }

    @Override
    public void applied(InstanceView<S, C> instance, Outcome.Applied<S, E> outcome) {
        listener().applied(instance, outcome);
    }

    @Override
    public void refused(InstanceView<S, C> instance, Outcome.Refused<S, E> outcome) {
        listener().refused(instance, outcome);
    }

    @Override
    public void deferred(InstanceView<S, C> instance, Outcome.Deferred<S, E> outcome) {
        listener().deferred(instance, outcome);
    }

    @Override
    public void dropped(InstanceView<S, C> instance, E event) {
        listener().dropped(instance, event);
    }

    @Override
    public void attemptFailed(InstanceView<S, C> instance, TaskResult<C> result) {
        listener().attemptFailed(instance, result);
    }

    @Override
    public void lateResult(InstanceView<S, C> instance, TaskResult<C> result) {
        listener().lateResult(instance, result);
    }

    @Override
    public void emitted(InstanceView<S, C> instance, EmittedMessage message) {
        listener().emitted(instance, message);
    }

    @Override
    public void failed(InstanceView<S, C> instance, Throwable failure) {
        listener().failed(instance, failure);
    }
}
