package dev.detent.guice;

import dev.detent.Action;
import dev.detent.AsyncAction;
import dev.detent.Call;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.concurrent.CompletionStage;

/**
 * Makes a method of an injected service an action, or names a class that implements {@link Action} or
 * {@link AsyncAction}. Each of the method's parameters is the context or the {@link Call}. If the method is declared to
 * return a {@link CompletionStage}, the action is async.
 *
 * <pre>{@code
 * @WorkflowAction CompletionStage<Receipt> capturePayment(Order order) { ... }
 * }</pre>
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface WorkflowAction {
    /** Returns the action's name. The default is the method's name, or the class's with a lowercase first letter. */
    String value() default "";
}
