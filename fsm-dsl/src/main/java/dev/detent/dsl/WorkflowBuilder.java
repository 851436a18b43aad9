package dev.detent.dsl;

import dev.detent.Action;
import dev.detent.AsyncAction;
import dev.detent.AsyncTask;
import dev.detent.Guard;
import dev.detent.Limit;
import dev.detent.Listener;
import dev.detent.Task;
import dev.detent.internal.assembly.Assembler;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Transition;
import dev.detent.metrics.Timing;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * Declares a workflow in Java. Whatever YAML can say, this can say. Not thread-safe.
 *
 * <p>Unless {@link #states} lists them, the states are the enum's constants, or for strings the names that are
 * mentioned. The same goes for {@link #events}.
 *
 * <pre>{@code
 * Workflows.define("turnstile", State.class, Event.class)
 *     .from(LOCKED).on(COIN).to(UNLOCKED)
 *     .from(UNLOCKED).on(PUSH).to(LOCKED)
 *     .compile();
 * }</pre>
 */
public final class WorkflowBuilder<S, E, C> extends WorkflowDraft<S, E, C> {
    private final DefinitionCollector<S, E, C> declared;

    WorkflowBuilder(String name, Assembler<S, E, C> assembler) {
        this(new DefinitionCollector<>(CallSite.name(name), assembler), assembler);
    }

    private WorkflowBuilder(DefinitionCollector<S, E, C> declared, Assembler<S, E, C> assembler) {
        super(declared, assembler);
        this.declared = declared;
    }

    /** Sets the version that snapshots record; 1 by default. */
    public WorkflowBuilder<S, E, C> version(int version) {
        if (version < 1) {
            throw new IllegalArgumentException("a version must be positive, not " + version);
        }
        declared.version = version;
        return this;
    }

    /** Sets free text for readers. It has no effect on a run. */
    public WorkflowBuilder<S, E, C> description(String description) {
        declared.description = description;
        return this;
    }

    /** Lists the states, so that any other is an error, unless one of these holds it. */
    @SafeVarargs
    public final WorkflowBuilder<S, E, C> states(S... states) {
        for (S state : states) {
            declared.listedStates.add(declared.stateName(state));
        }
        return this;
    }

    /** Lists the events, so that any other is an error. */
    @SafeVarargs
    public final WorkflowBuilder<S, E, C> events(E... events) {
        for (E event : events) {
            declared.listedEvents.add(declared.eventName(event));
        }
        return this;
    }

    /** Declares a field that each instance owns and stores. */
    public WorkflowBuilder<S, E, C> data(String field, FieldType type) {
        declared.data.add(type.named(field));
        return this;
    }

    /** Declares a field of an event's payload, which expressions read as {@code event.field}. */
    public WorkflowBuilder<S, E, C> payload(E event, String field, FieldType type) {
        declared.payloadFields.add(Map.entry(declared.eventName(event), type.named(field)));
        return this;
    }

    /** Declares a field of the context, which expressions read as {@code context.field}; see {@link #accessor}. */
    public WorkflowBuilder<S, E, C> context(String field, FieldType type) {
        declared.context.add(type.named(field));
        return this;
    }

    /** Gives the workflow as a regular expression over events, in place of states and transitions. */
    public WorkflowBuilder<S, E, C> pattern(String pattern) {
        declared.pattern = CallSite.excerpt(pattern);
        return this;
    }

    /** Names a part of the pattern. */
    public WorkflowBuilder<S, E, C> define(String name, String pattern) {
        declared.definitions.add(Map.entry(CallSite.name(name), CallSite.excerpt(pattern)));
        return this;
    }

    /**
     * Sets the initial state; by default the first state, or for unlisted strings the top-level state of the first
     * source.
     */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public final WorkflowBuilder<S, E, C> initial(S state, S... inOtherRegions) {
        declared.initial = declared.stateNames(state, inOtherRegions);
        return this;
    }

    /** Marks states in which an instance is done. */
    @SafeVarargs
    public final WorkflowBuilder<S, E, C> finals(S... states) {
        for (S state : states) {
            declared.settings(state).isFinal = true;
        }
        return this;
    }

    /** Marks states in which a run may end, and from which it may also go on. */
    @SafeVarargs
    public final WorkflowBuilder<S, E, C> accepting(S... states) {
        for (S state : states) {
            declared.settings(state).accepting = true;
        }
        return this;
    }

    /** Gives a state its other settings: {@code .state(PAID, paid -> paid.entry("notify").tags("open"))}. */
    public WorkflowBuilder<S, E, C> state(S state, Consumer<StateBuilder<S, E, C>> settings) {
        settings.accept(declared.settings(state));
        return this;
    }

    /** Begins a transition from any of these states. Transitions are tried in the order in which they are begun. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public final TransitionBuilder<S, E, C> from(S state, S... others) {
        return begin(declared.stateNames(state, others));
    }

    /**
     * Begins a transition from every top-level state that is not final. It is tried after those that name their source.
     */
    public TransitionBuilder<S, E, C> fromAny() {
        return begin(List.of(CallSite.name(Transition.ANY_STATE)));
    }

    /** Begins a rule, which must hold of every run for the workflow to compile. */
    public RuleBuilder<S, E, C> rule(String name) {
        RuleBuilder<S, E, C> rule = new RuleBuilder<>(this, declared, CallSite.name(name));
        declared.rules.add(rule);
        return rule;
    }

    /** Follows several targets of one event at once, and allows {@link TransitionBuilder#epsilon()}. */
    public WorkflowBuilder<S, E, C> nondeterministic() {
        declared.nondeterministic = true;
        return this;
    }

    /** Takes an undeclared event such as {@code error.disk} as its longest declared prefix, here {@code error}. */
    public WorkflowBuilder<S, E, C> prefixMatching() {
        declared.prefixMatching = true;
        return this;
    }

    /** Silences warnings by their codes, such as {@code dead-end}. */
    public WorkflowBuilder<S, E, C> allow(String... codes) {
        declared.allow.addAll(CallSite.names(codes));
        return this;
    }

    @Override
    public WorkflowBuilder<S, E, C> guard(String name, Guard<S, E, C> guard) {
        super.guard(name, guard);
        return this;
    }

    @Override
    public WorkflowBuilder<S, E, C> action(String name, Action<S, E, C> action) {
        super.action(name, action);
        return this;
    }

    @Override
    public WorkflowBuilder<S, E, C> asyncAction(String name, AsyncAction<S, E, C> action) {
        super.asyncAction(name, action);
        return this;
    }

    @Override
    public WorkflowBuilder<S, E, C> task(String name, Task<C> task) {
        super.task(name, task);
        return this;
    }

    @Override
    public WorkflowBuilder<S, E, C> asyncTask(String name, AsyncTask<C> task) {
        super.asyncTask(name, task);
        return this;
    }

    @Override
    public WorkflowBuilder<S, E, C> metrics(MeterRegistry registry, Timing... timers) {
        super.metrics(registry, timers);
        return this;
    }

    @Override
    public WorkflowBuilder<S, E, C> clock(Clock clock) {
        super.clock(clock);
        return this;
    }

    @Override
    public WorkflowBuilder<S, E, C> identifyBy(Function<? super C, ?> id) {
        super.identifyBy(id);
        return this;
    }

    @Override
    public WorkflowBuilder<S, E, C> accessor(String field, Function<? super C, ?> accessor) {
        super.accessor(field, accessor);
        return this;
    }

    @Override
    public WorkflowBuilder<S, E, C> intAccessor(String field, ToLongFunction<? super C> accessor) {
        super.intAccessor(field, accessor);
        return this;
    }

    @Override
    public WorkflowBuilder<S, E, C> listener(Listener<S, E, C> listener) {
        super.listener(listener);
        return this;
    }

    @Override
    public WorkflowBuilder<S, E, C> minimize() {
        super.minimize();
        return this;
    }

    @Override
    public WorkflowBuilder<S, E, C> limit(Limit limit, int value) {
        super.limit(limit, value);
        return this;
    }

    private TransitionBuilder<S, E, C> begin(List<Name> sources) {
        TransitionBuilder<S, E, C> transition = new TransitionBuilder<>(this, declared, sources);
        declared.transitions.add(transition);
        return transition;
    }
}
