package dev.detent.guice;

import com.google.inject.TypeLiteral;
import dev.detent.Action;
import dev.detent.AsyncAction;
import dev.detent.AsyncTask;
import dev.detent.Guard;
import dev.detent.Listener;
import dev.detent.Task;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Registers an injected class in each role whose interface the class implements: guard, action, task or listener. */
record ImplementedRoles<S, E, C>(Service service, TypeArguments<S, E, C> types, Wiring<S, E, C> wiring) {
    private static final List<Class<?>> ALL =
            List.of(Guard.class, Action.class, AsyncAction.class, Task.class, AsyncTask.class, Listener.class);

    /** Registers the class in each of its roles, and returns whether the class has any role. */
    boolean wire() {
        String owner = service.type().getName();
        String guard = name(WorkflowGuard.class, WorkflowGuard::value);
        String action = name(WorkflowAction.class, WorkflowAction::value);
        String task = name(WorkflowTask.class, WorkflowTask::value);
        if (implementsRole(Guard.class)) {
            wiring.guard(guard, owner, call -> service.<Guard<S, E, C>>get().test(call));
        }
        if (implementsRole(Action.class)) {
            wiring.action(action, owner, call -> service.<Action<S, E, C>>get().run(call));
        }
        if (implementsRole(AsyncAction.class)) {
            wiring.asyncAction(
                    action, owner, call -> service.<AsyncAction<S, E, C>>get().run(call));
        }
        if (implementsRole(Task.class)) {
            wiring.task(task, owner, attempt -> service.<Task<C>>get().run(attempt));
        }
        if (implementsRole(AsyncTask.class)) {
            wiring.asyncTask(task, owner, attempt -> service.<AsyncTask<C>>get().run(attempt));
        }
        if (implementsRole(Listener.class)) {
            wiring.listener(new InjectedListener<>(service));
        }
        return ALL.stream().anyMatch(role -> role.isAssignableFrom(service.type()));
    }

    /**
     * Returns whether the class implements the role's interface. The method also records a problem if the interface's
     * type arguments do not fit the workflow's types.
     */
    private boolean implementsRole(Class<?> role) {
        if (!role.isAssignableFrom(service.type())) {
            return false;
        }
        wiring.require(
                types.fit(TypeLiteral.get(service.type()).getSupertype(role)),
                service.type().getName() + " must be a " + types.describe(role));
        return true;
    }

    private <A extends Annotation> String name(Class<A> annotation, Function<A, String> value) {
        String className = service.type().getSimpleName();
        return Optional.ofNullable(service.type().getAnnotation(annotation))
                .map(value)
                .filter(given -> !given.isEmpty())
                .orElse(className.substring(0, 1).toLowerCase(Locale.ROOT) + className.substring(1));
    }
}
