package dev.detent.guice;

import com.google.inject.Binder;
import com.google.inject.ProvisionException;
import com.google.inject.TypeLiteral;
import com.google.inject.spi.Message;
import dev.detent.Action;
import dev.detent.AsyncAction;
import dev.detent.AsyncTask;
import dev.detent.Attempt;
import dev.detent.Call;
import dev.detent.Diagnostic;
import dev.detent.Guard;
import dev.detent.Listener;
import dev.detent.Task;
import dev.detent.dsl.WorkflowDraft;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds the guards, actions, tasks, listeners and loader in a module's classes. What cannot work is an error of the
 * injector.
 */
final class Wiring<S, E, C> {
    private final Binder binder;
    private final Roles roles;
    private final List<String> problems = new ArrayList<>();
    private final Map<String, String> owners = new HashMap<>();
    private final Class<C> context;
    private final List<Consumer<WorkflowDraft<S, E, C>>> parts = new ArrayList<>();
    private final List<Function<String, C>> loaders = new ArrayList<>();

    Wiring(Binder binder, Roles roles, Class<C> context, Collection<Class<?>> types) {
        this.binder = binder;
        this.roles = roles;
        this.context = context;
        types.forEach(this::add);
        if (loaders.size() > 1) {
            problems.add("A workflow has one loader of contexts, but %s has several methods marked @WorkflowContext"
                    .formatted(types));
        }
    }

    void applyTo(WorkflowDraft<S, E, C> draft) {
        parts.forEach(part -> part.accept(draft));
    }

    /** Throws the problems with the classes, if there are any, together with the workflow's own errors. */
    void requireSound(WorkflowDraft<S, E, C> draft) {
        if (!problems.isEmpty()) {
            Stream<String> errors = draft.check().stream()
                    .filter(found -> found.severity() == Diagnostic.Severity.ERROR)
                    .map(Diagnostic::toString);
            throw new ProvisionException(
                    Stream.concat(problems.stream(), errors).map(Message::new).toList());
        }
    }

    Optional<Function<String, C>> loader() {
        return loaders.stream().findFirst();
    }

    private void add(Class<?> type) {
        Service service = new Service(binder.getProvider(type));
        List<Method> methods = Service.markedMethods(type);
        int before = parts.size() + problems.size();
        addRoles(type, service);
        if (parts.size() + problems.size() == before && methods.isEmpty()) {
            problems.add("%s is no Guard, Action, Task or Listener, and has no method marked as one"
                    .formatted(type.getName()));
        }
        methods.forEach(method -> addMethod(method, TypeLiteral.get(type), service));
    }

    private void addRoles(Class<?> type, Service service) {
        String ownName = type.getSimpleName().substring(0, 1).toLowerCase(Locale.ROOT)
                + type.getSimpleName().substring(1);
        String guard = name(
                Optional.ofNullable(type.getAnnotation(WorkflowGuard.class)).map(WorkflowGuard::value), ownName);
        String action = name(
                Optional.ofNullable(type.getAnnotation(WorkflowAction.class)).map(WorkflowAction::value), ownName);
        if (plays(type, Guard.class)) {
            bind(
                    "guard",
                    guard,
                    type.getName(),
                    draft -> draft.guard(
                            guard, call -> service.<Guard<S, E, C>>get().test(call)));
        }
        if (plays(type, Action.class)) {
            bind(
                    "action",
                    action,
                    type.getName(),
                    draft -> draft.action(
                            action, call -> service.<Action<S, E, C>>get().run(call)));
        }
        if (plays(type, AsyncAction.class)) {
            bind(
                    "action",
                    action,
                    type.getName(),
                    draft -> draft.asyncAction(
                            action, call -> service.<AsyncAction<S, E, C>>get().run(call)));
        }
        String task =
                name(Optional.ofNullable(type.getAnnotation(WorkflowTask.class)).map(WorkflowTask::value), ownName);
        if (plays(type, Task.class)) {
            bind(
                    "task",
                    task,
                    type.getName(),
                    draft -> draft.task(task, attempt -> service.<Task<C>>get().run(attempt)));
        }
        if (plays(type, AsyncTask.class)) {
            bind(
                    "task",
                    task,
                    type.getName(),
                    draft -> draft.asyncTask(
                            task, attempt -> service.<AsyncTask<C>>get().run(attempt)));
        }
        if (plays(type, Listener.class)) {
            parts.add(draft -> draft.listener(new InjectedListener<>(service)));
        }
    }

    /** Whether the class implements the role; it is a problem if it does so for other types than the workflow's. */
    private boolean plays(Class<?> type, Class<?> role) {
        if (!role.isAssignableFrom(type)) {
            return false;
        }
        if (!roles.fit(TypeLiteral.get(type).getSupertype(role))) {
            problems.add(type.getName() + " must be a " + roles.describe(role));
        }
        return true;
    }

    private void bind(String noun, String name, String owner, Consumer<WorkflowDraft<S, E, C>> part) {
        String earlier = owners.putIfAbsent(noun + " " + name, owner);
        if (earlier == null) {
            parts.add(part);
        } else {
            problems.add("%s and %s are both the %s '%s'".formatted(earlier, owner, noun, name));
        }
    }

    private void addMethod(Method method, TypeLiteral<?> owner, Service service) {
        Class<?> result = owner.getReturnType(method).getRawType();
        if (method.isAnnotationPresent(WorkflowContext.class)) {
            require(
                    context.isAssignableFrom(result)
                            && List.of(method.getParameterTypes()).equals(List.of(String.class)),
                    method,
                    "take the id as a String, and return " + context.getName());
            loaders.add(id -> context.cast(service.invokeUnchecked(method, id)));
            return;
        }
        if (method.isAnnotationPresent(WorkflowTask.class)) {
            addTask(
                    method,
                    isAsync(method, result),
                    service,
                    arguments(method, owner, Attempt.class, Attempt<C>::context));
            return;
        }
        Function<Call<S, E, C>, Object[]> arguments = arguments(method, owner, Call.class, Call<S, E, C>::context);
        WorkflowGuard guard = method.getAnnotation(WorkflowGuard.class);
        if (guard != null) {
            require(result == boolean.class || result == Boolean.class, method, "return boolean");
            String name = name(Optional.of(guard.value()), method.getName());
            bind(
                    "guard",
                    name,
                    describe(method),
                    draft -> draft.guard(name, call -> (Boolean) service.invoke(method, arguments.apply(call))));
        }
        WorkflowAction action = method.getAnnotation(WorkflowAction.class);
        if (action != null) {
            String name = name(Optional.of(action.value()), method.getName());
            if (isAsync(method, result)) {
                bind(
                        "action",
                        name,
                        describe(method),
                        draft -> draft.asyncAction(
                                name, call -> (CompletionStage<?>) service.invoke(method, arguments.apply(call))));
            } else {
                bind(
                        "action",
                        name,
                        describe(method),
                        draft -> draft.action(name, call -> service.invoke(method, arguments.apply(call))));
            }
        }
    }

    private void addTask(Method method, boolean async, Service service, Function<Attempt<C>, Object[]> arguments) {
        String name = name(Optional.of(method.getAnnotation(WorkflowTask.class).value()), method.getName());
        Task<C> task = attempt -> service.invoke(method, arguments.apply(attempt));
        bind(
                "task",
                name,
                describe(method),
                async
                        ? draft -> draft.asyncTask(
                                name, attempt -> (CompletionStage<?>) service.invoke(method, arguments.apply(attempt)))
                        : draft -> draft.task(name, task));
    }

    private boolean isAsync(Method method, Class<?> result) {
        boolean async = CompletionStage.class.isAssignableFrom(result);
        require(
                async || !Future.class.isAssignableFrom(result),
                method,
                "return a CompletionStage for the step to wait for it");
        return async;
    }

    /** @param told what the method is told: {@code Call} or {@code Attempt} */
    private <T> Function<T, Object[]> arguments(
            Method method, TypeLiteral<?> owner, Class<?> told, Function<T, C> contextOf) {
        List<? extends Class<?>> types = owner.getParameterTypes(method).stream()
                .map(TypeLiteral::getRawType)
                .toList();
        require(
                owner.getParameterTypes(method).stream()
                        .allMatch(type -> type.getRawType() == told
                                ? roles.fit(type)
                                : type.getRawType().isAssignableFrom(context)),
                method,
                "take only the context and " + (told == Call.class ? "a " : "an ") + roles.describe(told));
        return call -> {
            Object[] values = new Object[types.size()];
            Arrays.setAll(values, i -> types.get(i) == told ? call : contextOf.apply(call));
            return values;
        };
    }

    private void require(boolean fits, Method method, String demand) {
        if (!fits) {
            problems.add(describe(method) + " must " + demand);
        }
    }

    private static String describe(Method method) {
        return method.getDeclaringClass().getName() + "." + method.getName();
    }

    private static String name(Optional<String> given, String otherwise) {
        return given.filter(name -> !name.isEmpty()).orElse(otherwise);
    }
}
