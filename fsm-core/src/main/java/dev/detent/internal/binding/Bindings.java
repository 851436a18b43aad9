package dev.detent.internal.binding;

import dev.detent.Action;
import dev.detent.Guard;
import dev.detent.Task;
import dev.detent.internal.expr.Getter;
import java.time.Clock;
import java.time.LocalDate;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The Java code and types that are bound to a workflow's names.
 *
 * @param context the type of the context, or {@code Void} if instances have none
 * @param accessors a getter for each context field
 * @param holidays a test for further holidays, by the name of their calendar
 */
public record Bindings<S, E, C>(
        NameMapping<S> states,
        NameMapping<E> events,
        Class<C> context,
        Map<String, Guard<S, E, C>> guards,
        Map<String, Action<S, E, C>> actions,
        Map<String, Task<C>> tasks,
        Map<String, Getter> accessors,
        Map<String, Predicate<LocalDate>> holidays,
        Clock clock) {}
