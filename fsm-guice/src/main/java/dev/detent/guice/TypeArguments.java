package dev.detent.guice;

import static java.util.stream.Collectors.joining;

import com.google.inject.TypeLiteral;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The classes of a workflow's states, events and context. */
record TypeArguments<S, E, C>(Class<S> states, Class<E> events, Class<C> context) {
    /**
     * Returns whether a type such as {@code Guard<S, E, C>} or {@code Task<C>} can be used with the workflow's classes.
     * Type variables and wildcards are accepted without a check.
     */
    boolean fit(TypeLiteral<?> type) {
        if (!(type.getType() instanceof ParameterizedType generic)) {
            return true;
        }
        Type[] given = generic.getActualTypeArguments();
        List<Class<?>> actual = given.length == 1 ? List.of(context) : List.of(states, events, context);
        return IntStream.range(0, given.length)
                .allMatch(i -> !(given[i] instanceof Class<?> wanted) || wanted.isAssignableFrom(actual.get(i)));
    }

    /** Returns the name of a generic type with the workflow's classes as its arguments, for use in a message. */
    String describe(Class<?> generic) {
        return (generic.getTypeParameters().length == 1
                        ? Stream.<Class<?>>of(context)
                        : Stream.of(states, events, context))
                .map(Class::getSimpleName)
                .collect(joining(", ", generic.getSimpleName() + "<", ">"));
    }
}
