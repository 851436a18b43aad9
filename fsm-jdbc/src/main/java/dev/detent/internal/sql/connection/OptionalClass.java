package dev.detent.internal.sql.connection;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A public class of a library that the user may bring, such as a driver. The store does not depend on those libraries,
 * so it calls their methods by name. Thread-safe.
 */
public final class OptionalClass {
    public final Class<?> type;
    private final Map<String, Method> methods = new ConcurrentHashMap<>();

    private OptionalClass(Class<?> type) {
        this.type = type;
    }

    /**
     * Returns the named class, if it is present. Tries the class loader of the given object, then the thread's context
     * class loader, and then the store's own.
     */
    public static Optional<OptionalClass> find(String name, Object neighbour) {
        return Stream.of(
                        neighbour.getClass().getClassLoader(),
                        Thread.currentThread().getContextClassLoader(),
                        OptionalClass.class.getClassLoader())
                .flatMap(loader -> load(name, loader).stream())
                .findFirst();
    }

    private static Optional<OptionalClass> load(String name, @Nullable ClassLoader loader) {
        try {
            return Optional.of(new OptionalClass(Class.forName(name, false, loader)));
        } catch (ClassNotFoundException absent) {
            return Optional.empty();
        }
    }

    /** Calls a method that has no parameter and never returns null. The target of a static method is null. */
    public Object get(@Nullable Object target, String method) throws SQLException {
        return requireNonNull(call(target, method), method);
    }

    /** Calls the method that has this name and this number of parameters. */
    public @Nullable Object call(@Nullable Object target, String name, Object... arguments) throws SQLException {
        Method method = methods.computeIfAbsent(
                name,
                unknown -> Stream.of(type.getMethods())
                        .filter(candidate ->
                                candidate.getName().equals(name) && candidate.getParameterCount() == arguments.length)
                        .findFirst()
                        .orElseThrow(() -> new IllegalStateException(type.getName() + " has no method " + name)));
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException | IllegalAccessException failure) {
            if (failure.getCause() instanceof SQLException reported) {
                throw reported;
            }
            throw new IllegalStateException("cannot call " + method, failure);
        }
    }
}
