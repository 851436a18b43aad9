package dev.detent.guice;

import com.google.inject.TypeLiteral;
import dev.detent.Attempt;
import dev.detent.Call;
import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Registers a method as a guard, an action, a task or the loader of contexts, according to its annotations. */
record MarkedMethod<S, E, C>(Method method, Service service, TypeArguments<S, E, C> types, Wiring<S, E, C> wiring) {
    private static final List<Class<? extends Annotation>> ANNOTATIONS =
            List.of(WorkflowGuard.class, WorkflowAction.class, WorkflowTask.class, WorkflowContext.class);

    /**
     * Returns the annotated methods of the type and its supertypes. Among a method and its overrides, only the
     * annotated declaration that is nearest to the type is returned.
     */
    static List<Method> allOf(Class<?> type) {
        Map<List<Object>, Method> bySignature = new LinkedHashMap<>();
        Deque<Class<?>> pending = new ArrayDeque<>(List.of(type));
        while (!pending.isEmpty()) {
            Class<?> next = pending.remove();
            for (Method method : next.getDeclaredMethods()) {
                if (!method.isBridge() && ANNOTATIONS.stream().anyMatch(method::isAnnotationPresent)) {
                    bySignature.putIfAbsent(List.of(method.getName(), List.of(method.getParameterTypes())), method);
                }
            }
            Optional.ofNullable(next.getSuperclass()).ifPresent(pending::add);
            pending.addAll(List.of(next.getInterfaces()));
        }
        return List.copyOf(bySignature.values());
    }

    void wire() {
        require(method.trySetAccessible(), "be in a package that its module opens to dev.detent.guice");
        findAnnotation(WorkflowGuard.class).ifPresent(guard -> wireGuard(name(guard.value())));
        findAnnotation(WorkflowAction.class).ifPresent(action -> wireAction(name(action.value())));
        findAnnotation(WorkflowTask.class).ifPresent(task -> wireTask(name(task.value())));
        findAnnotation(WorkflowContext.class).ifPresent(loader -> wireLoader());
    }

    private void wireGuard(String name) {
        Function<Call<S, E, C>, Object[]> arguments = arguments(Call.class, Call::context);
        require(returnType() == boolean.class || returnType() == Boolean.class, "return boolean");
        wiring.guard(name, owner(), call -> (Boolean) invoke(arguments.apply(call)));
    }

    private void wireAction(String name) {
        Function<Call<S, E, C>, Object[]> arguments = arguments(Call.class, Call::context);
        if (isAsync()) {
            wiring.asyncAction(name, owner(), call -> (CompletionStage<?>) invoke(arguments.apply(call)));
        } else {
            wiring.action(name, owner(), call -> invoke(arguments.apply(call)));
        }
    }

    private void wireTask(String name) {
        Function<Attempt<C>, Object[]> arguments = arguments(Attempt.class, Attempt::context);
        if (isAsync()) {
            wiring.asyncTask(name, owner(), attempt -> (CompletionStage<?>) invoke(arguments.apply(attempt)));
        } else {
            wiring.task(name, owner(), attempt -> invoke(arguments.apply(attempt)));
        }
    }

    private void wireLoader() {
        Class<C> context = types.context();
        require(
                context.isAssignableFrom(returnType())
                        && List.of(method.getParameterTypes()).equals(List.of(String.class)),
                "take the id as a String, and return " + context.getName());
        wiring.loader(owner(), id -> {
            try {
                return context.cast(invoke(id));
            } catch (Exception thrown) {
                // A checked exception is wrapped. The failure completes a future, which unwraps a CompletionException.
                throw thrown instanceof RuntimeException unchecked ? unchecked : new CompletionException(thrown);
            }
        });
    }

    /** Calls the method, and throws what it throws. */
    private Object invoke(Object... arguments) throws Exception {
        try {
            return method.invoke(service.get(), arguments);
        } catch (InvocationTargetException wrapper) {
            if (wrapper.getCause() instanceof Error error) {
                throw error;
            }
            throw wrapper.getCause() instanceof Exception thrown ? thrown : wrapper;
        }
    }

    /**
     * Returns a function that builds the method's arguments from a {@code Call} or an {@code Attempt}, whichever
     * {@code callType} is. A parameter of that type receives the object itself, and any other receives the context.
     */
    private <T> Function<T, Object[]> arguments(Class<?> callType, Function<T, C> contextOf) {
        List<TypeLiteral<?>> parameters = TypeLiteral.get(service.type()).getParameterTypes(method);
        require(
                parameters.stream()
                        .allMatch(type -> type.getRawType() == callType
                                ? types.fit(type)
                                : type.getRawType().isAssignableFrom(types.context())),
                "take only the context and " + (callType == Call.class ? "a " : "an ") + types.describe(callType));
        return call -> {
            Object[] values = new Object[parameters.size()];
            Arrays.setAll(values, i -> parameters.get(i).getRawType() == callType ? call : contextOf.apply(call));
            return values;
        };
    }

    private boolean isAsync() {
        boolean async = CompletionStage.class.isAssignableFrom(returnType());
        require(
                async || !Future.class.isAssignableFrom(returnType()),
                "return a CompletionStage for the step to wait for it");
        return async;
    }

    private Class<?> returnType() {
        return TypeLiteral.get(service.type()).getReturnType(method).getRawType();
    }

    private <A extends Annotation> Optional<A> findAnnotation(Class<A> annotation) {
        return Optional.ofNullable(method.getAnnotation(annotation));
    }

    private String name(String given) {
        return given.isEmpty() ? method.getName() : given;
    }

    private String owner() {
        return method.getDeclaringClass().getName() + "." + method.getName();
    }

    private void require(boolean fits, String requirement) {
        wiring.require(fits, owner() + " must " + requirement);
    }
}
