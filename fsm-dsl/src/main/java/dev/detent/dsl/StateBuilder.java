package dev.detent.dsl;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Action;
import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.definition.State;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one state. Entry and exit effects run in the order in which they are added.
 *
 * <pre>{@code
 * .state(PAID, paid -> paid.entry("notify", mail::confirm).tags("open").was("CHARGED"))
 * }</pre>
 */
public final class StateBuilder<S, E, C> {
    final Name name;
    final List<Name> was = new ArrayList<>();
    final List<Name> children = new ArrayList<>();
    boolean isFinal;
    boolean accepting;

    private final DefinitionCollector<S, E, C> declared;
    private final EffectListBuilder entry = new EffectListBuilder(false);
    private final EffectListBuilder exit = new EffectListBuilder(false);
    private final List<String> tags = new ArrayList<>();
    private final List<Name> allow = new ArrayList<>();
    private final List<Name> defer = new ArrayList<>();
    private Nesting.Kind kind = Nesting.Kind.PLAIN;
    private boolean holdsStates;
    private List<Name> initial = List.of();
    private @Nullable TaskBuilder task;
    private @Nullable String description;

    StateBuilder(Name name, DefinitionCollector<S, E, C> declared) {
        this.name = name;
        this.declared = declared;
    }

    /** Nests states in this one. One of them is active at a time; at first, the first. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public final StateBuilder<S, E, C> states(S child, S... others) {
        return hold(Nesting.Kind.PLAIN, declared.stateNames(child, others));
    }

    /** Makes this state parallel, with these children as its regions: all are active together. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public final StateBuilder<S, E, C> regions(S region, S... others) {
        return hold(Nesting.Kind.PARALLEL, declared.stateNames(region, others));
    }

    private StateBuilder<S, E, C> hold(Nesting.Kind how, List<Name> nested) {
        if (holdsStates && kind != how) {
            throw new IllegalStateException(quote(name.text()) + " can have states or regions, but not both");
        }
        holdsStates = true;
        kind = kind.isHistory() ? kind : how;
        children.addAll(nested);
        return this;
    }

    /** Sets where entering this state leads; or, for a history state, where it leads while it remembers nothing. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public final StateBuilder<S, E, C> initial(S state, S... inOtherRegions) {
        initial = declared.stateNames(state, inOtherRegions);
        return this;
    }

    /** Adds a child that, as a target, stands for the children that were last active. */
    public StateBuilder<S, E, C> history(S child) {
        return remember(child, Nesting.Kind.SHALLOW_HISTORY);
    }

    /** Adds a child that, as a target, stands for the leaves within this state that were last active. */
    public StateBuilder<S, E, C> deepHistory(S child) {
        return remember(child, Nesting.Kind.DEEP_HISTORY);
    }

    private StateBuilder<S, E, C> remember(S child, Nesting.Kind depth) {
        declared.settings(child).kind = depth;
        children.add(declared.stateName(child));
        return this;
    }

    /** Holds these events back while this state is active and no transition takes them. */
    @SafeVarargs
    public final StateBuilder<S, E, C> defer(E... events) {
        for (E event : events) {
            defer.add(declared.eventName(event));
        }
        return this;
    }

    /** Starts a task, which is bound elsewhere, once this state has been entered. It has one attempt. */
    public StateBuilder<S, E, C> task(String name) {
        return task(name, settings -> {});
    }

    /** Starts a task, which is bound elsewhere, once this state has been entered. */
    public StateBuilder<S, E, C> task(String name, Consumer<TaskBuilder> settings) {
        if (task != null) {
            throw new IllegalStateException(
                    quote(this.name.text()) + " has a task already; for several, give it a region for each");
        }
        task = new TaskBuilder(CallSite.name(name));
        settings.accept(task);
        return this;
    }

    /** On entry, runs an action that is bound elsewhere. */
    public StateBuilder<S, E, C> entry(String action) {
        return add(entry, Effect.Kind.DO, CallSite.name(action));
    }

    /** On entry, runs an action; and binds its name. */
    public StateBuilder<S, E, C> entry(String name, Action<S, E, C> action) {
        declared.assembler.action(CallSite.name(name), action);
        return entry(name);
    }

    /** On entry, gives a data field a value. Values that are set in a row are all computed from the old data. */
    public StateBuilder<S, E, C> setOnEntry(String field, String expression) {
        entry.set(field, expression);
        return this;
    }

    /** On entry, queues an event for the same instance. */
    public StateBuilder<S, E, C> raiseOnEntry(E event) {
        return add(entry, Effect.Kind.RAISE, declared.eventName(event));
    }

    /** On entry, emits a message, which is handed over once the step holds. */
    public StateBuilder<S, E, C> emitOnEntry(String message) {
        return add(entry, Effect.Kind.EMIT, CallSite.name(message));
    }

    /** On exit, runs an action that is bound elsewhere. */
    public StateBuilder<S, E, C> exit(String action) {
        return add(exit, Effect.Kind.DO, CallSite.name(action));
    }

    /** On exit, runs an action; and binds its name. */
    public StateBuilder<S, E, C> exit(String name, Action<S, E, C> action) {
        declared.assembler.action(CallSite.name(name), action);
        return exit(name);
    }

    /** On exit, gives a data field a value. Values that are set in a row are all computed from the old data. */
    public StateBuilder<S, E, C> setOnExit(String field, String expression) {
        exit.set(field, expression);
        return this;
    }

    /** On exit, queues an event for the same instance. */
    public StateBuilder<S, E, C> raiseOnExit(E event) {
        return add(exit, Effect.Kind.RAISE, declared.eventName(event));
    }

    /** On exit, emits a message, which is handed over once the step holds. */
    public StateBuilder<S, E, C> emitOnExit(String message) {
        return add(exit, Effect.Kind.EMIT, CallSite.name(message));
    }

    /** Adds labels that an instance has while this state is active. */
    public StateBuilder<S, E, C> tags(String... tags) {
        this.tags.addAll(Name.texts(CallSite.names(tags)));
        return this;
    }

    /** Lists former names, under which stored instances still resume and restore. They may be enum constants or not. */
    public StateBuilder<S, E, C> was(String... names) {
        was.addAll(CallSite.names(names));
        return this;
    }

    /** Silences warnings about this state, by their codes. */
    public StateBuilder<S, E, C> allow(String... codes) {
        allow.addAll(CallSite.names(codes));
        return this;
    }

    /** Sets free text for readers. It has no effect on a run. */
    public StateBuilder<S, E, C> description(String description) {
        this.description = description;
        return this;
    }

    private StateBuilder<S, E, C> add(EffectListBuilder effects, Effect.Kind kind, Name effect) {
        effects.add(kind, effect);
        return this;
    }

    State build(Name declaredAs, List<State> nested, Limits limits, Findings findings) {
        return State.builder(declaredAs)
                .description(description)
                .isFinal(isFinal)
                .accepting(accepting)
                .entry(entry.build(limits, findings))
                .exit(exit.build(limits, findings))
                .tags(List.copyOf(tags))
                .was(List.copyOf(was))
                .allow(List.copyOf(allow))
                .nesting(new Nesting(kind, List.copyOf(nested), initial, List.of()))
                .defer(List.copyOf(defer))
                .task(task == null ? null : task.build())
                .build();
    }
}
