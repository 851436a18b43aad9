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
     * Whether a type such as {@code Guard<S, E, C>} or {@code Task<C>} can be used with them. Variables and wildcards
     * are trusted.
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

    /** A generic type as it must be written, for a message. */
    String describe(Class<?> generic) {
        return (generic.getTypeParameters().length == 1
                        ? Stream.<Class<?>>of(context)
                        : Stream.of(states, events, context))
                .map(Class::getSimpleName)
                .collect(joining(", ", generic.getSimpleName() + "<", ">"));
    }
}
