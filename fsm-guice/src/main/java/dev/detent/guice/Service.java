package dev.detent.guice;

import com.google.inject.Provider;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An injected object, fetched when it is first used: it may depend on the very workflow that uses it. */
final class Service {
    private final Provider<?> provider;
    private volatile @Nullable Object instance;

    Service(Provider<?> provider) {
        this.provider = provider;
    }

    /** The marked methods of the type and its supertypes; of a method and its overrides, the nearest that is marked. */
    static List<Method> markedMethods(Class<?> type) {
        Map<List<Object>, Method> bySignature = new LinkedHashMap<>();
        Deque<Class<?>> pending = new ArrayDeque<>(List.of(type));
        while (!pending.isEmpty()) {
            Class<?> next = pending.remove();
            for (Method method : next.getDeclaredMethods()) {
                if (!method.isBridge()
                        && Stream.of(
                                        WorkflowGuard.class,
                                        WorkflowAction.class,
                                        WorkflowTask.class,
                                        WorkflowContext.class)
                                .anyMatch(method::isAnnotationPresent)) {
                    method.setAccessible(true);
                    bySignature.putIfAbsent(List.of(method.getName(), List.of(method.getParameterTypes())), method);
                }
            }
            Optional.ofNullable(next.getSuperclass()).ifPresent(pending::add);
            pending.addAll(List.of(next.getInterfaces()));
        }
        return List.copyOf(bySignature.values());
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Callers have checked the class's role.
    <T> T get() {
        Object fetched = instance;
        if (fetched == null) {
            synchronized (this) {
                fetched = instance;
                if (fetched == null) {
                    fetched = provider.get();
                    instance = fetched;
                }
            }
        }
        return (T) fetched;
    }

    /** Calls the method, and throws what it throws. */
    Object invoke(Method method, Object... arguments) throws Exception {
        try {
            return method.invoke(get(), arguments);
        } catch (InvocationTargetException wrapper) {
            if (wrapper.getCause() instanceof Error error) {
                throw error;
            }
            throw wrapper.getCause() instanceof Exception thrown ? thrown : wrapper;
        }
    }

    /** For a call whose failure goes to a future, which unwraps a {@link CompletionException}. */
    Object invokeUnchecked(Method method, Object... arguments) {
        try {
            return invoke(method, arguments);
        } catch (Exception thrown) {
            throw thrown instanceof RuntimeException unchecked ? unchecked : new CompletionException(thrown);
        }
    }
}
