package dev.detent.guice;

import dev.detent.Call;
import dev.detent.Guard;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method of an injected service a guard, or names a class that implements {@link Guard}. The method returns
 * {@code boolean}; each of its parameters is the context or the {@link Call}.
 *
 * <pre>{@code
 * @WorkflowGuard boolean inStock(Order order) { ... }
 * }</pre>
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface WorkflowGuard {
    /** Returns the guard's name. The default is the method's name, or the class's with a lowercase first letter. */
    String value() default "";
}
