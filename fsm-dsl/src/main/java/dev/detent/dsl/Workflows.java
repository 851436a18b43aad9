package dev.detent.dsl;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.assembly.Assembler;
import dev.detent.internal.format.Formats;
import dev.detent.internal.input.TextInput;
import dev.detent.internal.yaml.YamlSource;
import java.nio.file.Path;

/**
 * Where every workflow starts. States and events are enums or strings; the context is the service's own object.
 *
 * <pre>{@code
 * Workflow<State, Event, Order> orders = Workflows.define("order", State.class, Event.class, Order.class)
 *     .finals(PAID)
 *     .from(CREATED).on(PAY).run("capture", payments::capture).to(PAID)
 *     .compile();
 *
 * Workflow<String, String, Order> fromYaml = Workflows.load(path, Order.class)
 *     .action("capture", payments::capture)
 *     .compile();
 * }</pre>
 *
 * <p>When a file is loaded onto enums, a name stands for the constant that has the same letters and digits, whatever
 * the case: {@code payment pending} and {@code PaymentPending} both find {@code PAYMENT_PENDING}.
 */
public final class Workflows {
    private Workflows() {}

    /** Begins a workflow that is declared in Java. */
    public static <S, E, C> WorkflowBuilder<S, E, C> define(
            String name, Class<S> states, Class<E> events, Class<C> context) {
        return new WorkflowBuilder<>(name, new Assembler<>(states, events, context));
    }

    /** Begins a workflow with no context. */
    public static <S, E> WorkflowBuilder<S, E, Void> define(String name, Class<S> states, Class<E> events) {
        return define(name, states, events, Void.class);
    }

    /**
     * Loads a file: SCXML if its name ends in {@code .scxml} or {@code .xml}, else YAML. It is read by {@code check()}
     * and {@code compile()}.
     */
    public static <S, E, C> WorkflowDraft<S, E, C> load(Path file, Class<S> states, Class<E> events, Class<C> context) {
        return new WorkflowDraft<>(Formats.readerOf(TextInput.file(file)), new Assembler<>(states, events, context));
    }

    /** The same, with no context. */
    public static <S, E> WorkflowDraft<S, E, Void> load(Path file, Class<S> states, Class<E> events) {
        return load(file, states, events, Void.class);
    }

    /** The same, with strings for states and events. */
    public static <C> WorkflowDraft<String, String, C> load(Path file, Class<C> context) {
        return load(file, String.class, String.class, context);
    }

    /** The same, with strings for states and events, and no context. */
    public static WorkflowDraft<String, String, Void> load(Path file) {
        return load(file, Void.class);
    }

    /** Loads YAML or SCXML through the thread's context class loader, as in {@code workflows/order.yaml}. */
    public static <S, E, C> WorkflowDraft<S, E, C> loadResource(
            String resource, Class<S> states, Class<E> events, Class<C> context) {
        ClassLoader loader =
                requireNonNullElse(Thread.currentThread().getContextClassLoader(), Workflows.class.getClassLoader());
        return new WorkflowDraft<>(
                Formats.readerOf(TextInput.resource(resource, loader)), new Assembler<>(states, events, context));
    }

    /** The same, with no context. */
    public static <S, E> WorkflowDraft<S, E, Void> loadResource(String resource, Class<S> states, Class<E> events) {
        return loadResource(resource, states, events, Void.class);
    }

    /** The same, with strings for states and events. */
    public static <C> WorkflowDraft<String, String, C> loadResource(String resource, Class<C> context) {
        return loadResource(resource, String.class, String.class, context);
    }

    /** The same, with strings for states and events, and no context. */
    public static WorkflowDraft<String, String, Void> loadResource(String resource) {
        return loadResource(resource, Void.class);
    }

    /** Takes YAML from a string. Without a {@code workflow} key, the workflow is named "workflow". */
    public static <S, E, C> WorkflowDraft<S, E, C> parse(
            String yaml, Class<S> states, Class<E> events, Class<C> context) {
        return new WorkflowDraft<>(new YamlSource(TextInput.text(yaml)), new Assembler<>(states, events, context));
    }

    /** The same, with no context. */
    public static <S, E> WorkflowDraft<S, E, Void> parse(String yaml, Class<S> states, Class<E> events) {
        return parse(yaml, states, events, Void.class);
    }

    /** The same, with strings for states and events. */
    public static <C> WorkflowDraft<String, String, C> parse(String yaml, Class<C> context) {
        return parse(yaml, String.class, String.class, context);
    }

    /** The same, with strings for states and events, and no context. */
    public static WorkflowDraft<String, String, Void> parse(String yaml) {
        return parse(yaml, Void.class);
    }
}
