package dev.detent.guice;

import dev.detent.AsyncTask;
import dev.detent.Attempt;
import dev.detent.Task;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.concurrent.CompletionStage;

/**
 * Makes a method of an injected service a task, or names a class that implements {@link Task} or {@link AsyncTask}.
 * Each of the method's parameters is the context or the {@link Attempt}. If it is declared to return a {@link
 * CompletionStage}, it is an async task.
 *
 * <pre>{@code
 * @WorkflowTask
 * Receipt transfer(Attempt<Expense> attempt) { ... }
 * }</pre>
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface WorkflowTask {
    /** The task's name; by default the method's, or the class's with a small first letter. */
    String value() default "";
}
