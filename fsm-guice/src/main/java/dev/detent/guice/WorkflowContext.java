package dev.detent.guice;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method of an injected service the async runtime's loader of contexts. The method takes an instance's id and
 * returns that instance's context.
 *
 * <pre>{@code
 * @WorkflowContext Order find(String id) { ... }
 * }</pre>
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface WorkflowContext {}
