package dev.detent.internal.simulate;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Action;
import dev.detent.Call;
import dev.detent.Guard;
import dev.detent.Outcome;
import dev.detent.Run;
import dev.detent.internal.binding.Bindings;
import dev.detent.internal.binding.NameMapping;
import dev.detent.internal.binding.ObserverSettings;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.driver.FamilyMember;
import dev.detent.internal.driver.InstanceFactory;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Getter;
import dev.detent.internal.step.LinkedWorkflow;
import dev.detent.internal.step.Reporter;
import dev.detent.internal.step.RuleEnforcer;
import dev.detent.internal.table.JavaCode;
import dev.detent.internal.table.Table;
import dev.detent.internal.time.Timestamps;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A table linked for simulated runs. Its Java guards, context fields and clock are stubs, whose values come from a
 * trace and its stimuli. Only one {@link SimulatedInstance} may run at a time. This class is not thread-safe.
 */
public final class Simulator<S, E, C> {
    final SimulatedWorld world;

    final LinkedWorkflow<S, E, C> linkedWorkflow;
    final Reporter<S, E, C> reporter;
    private final Map<String, Simulator<String, String, Object>> children = new HashMap<>();
    private Instant start = Timestamps.SIMULATION_START;

    private final InstanceFactory<S> instanceFactory;

    /**
     * An observer is notified of the Java that a simulated run would call. The call is null for a context field, whose
     * getter receives none.
     */
    public interface Observer<S, E, C> {
        void called(JavaCode code, @Nullable Call<S, E, C> call);
    }

    /** Creates a simulator that keeps the state names, the event names and the actions of {@code real}. */
    public Simulator(Table table, Bindings<S, E, C> real, RuleEnforcer rules) {
        this(table, real, rules, (code, call) -> {}, new SimulatedWorld());
    }

    private Simulator(
            Table table, Bindings<S, E, C> real, RuleEnforcer rules, Observer<S, E, C> observer, SimulatedWorld world) {
        this.world = world;
        Map<String, Guard<S, E, C>> guards = new HashMap<>();
        real.guards()
                .keySet()
                .forEach(name -> guards.put(name, call -> {
                    observer.called(new JavaCode(JavaCode.Kind.GUARD, name), call);
                    return world.guardAnswers.getOrDefault(name, true);
                }));
        Map<String, Getter> accessors = new HashMap<>();
        table.fields()
                .context()
                .forEach(field -> accessors.put(
                        field.name(),
                        new Getter(
                                Object.class,
                                owner -> {
                                    observer.called(new JavaCode(JavaCode.Kind.CONTEXT_FIELD, field.name()), null);
                                    return read(field);
                                },
                                null)));
        InstantSource time = () -> world.now;
        linkedWorkflow = new LinkedWorkflow<>(
                table,
                new Bindings<>(
                        real.states(),
                        real.events(),
                        real.context(),
                        guards,
                        real.actions(),
                        Map.of(),
                        accessors,
                        Map.of(),
                        time.withZone(ZoneOffset.UTC)),
                rules);
        instanceFactory = new InstanceFactory<>(linkedWorkflow);
        reporter = new Reporter<>(linkedWorkflow, ObserverSettings.none());
    }

    /** Returns a simulator whose actions only pass their names to {@code ran}. Any object serves as the context. */
    public static Simulator<String, String, Object> withoutJava(
            Definition definition, Table table, RuleEnforcer rules, Consumer<String> ran) {
        return observed(
                definition,
                table,
                (code, call) -> {
                    if (code.kind() == JavaCode.Kind.ACTION) {
                        ran.accept(code.name());
                    }
                },
                new SimulatedWorld(),
                rules);
    }

    /**
     * Returns a simulator whose actions do nothing, and which notifies the observer of each call of a guard, a context
     * field or an action.
     */
    public static Simulator<String, String, Object> observed(
            Definition definition, Table table, Observer<String, String, Object> observer) {
        return observed(definition, table, observer, new SimulatedWorld(), RuleEnforcer.NONE);
    }

    /** Returns the simulator of a child workflow, which runs no Java and is not observed. */
    Simulator<String, String, Object> child(String name) {
        return children.computeIfAbsent(
                name,
                key -> linkedWorkflow.table().schedule().childWorkflows().stream()
                        .filter(child -> child.name().equals(name))
                        .findFirst()
                        .map(child -> observed(
                                child.definition(),
                                child.table(),
                                (code, call) -> {},
                                world,
                                linkedWorkflow.rules.forChild(child)))
                        .orElseThrow());
    }

    private static Simulator<String, String, Object> observed(
            Definition definition,
            Table table,
            Observer<String, String, Object> observer,
            SimulatedWorld world,
            RuleEnforcer rules) {
        Map<String, Guard<String, String, Object>> guards = new HashMap<>();
        definition.guards().forEach(name -> guards.put(name.text(), call -> true));
        Map<String, Action<String, String, Object>> actions = new HashMap<>();
        definition
                .actions()
                .forEach(name -> actions.put(
                        name.text(), call -> observer.called(new JavaCode(JavaCode.Kind.ACTION, name.text()), call)));
        NameMapping<String> names = new NameMapping<>(String.class);
        return new Simulator<>(
                table,
                new Bindings<>(
                        names, names, Object.class, guards, actions, Map.of(), Map.of(), Map.of(), Clock.systemUTC()),
                rules,
                observer,
                world);
    }

    private @Nullable Object read(Field field) {
        if (!world.contextValues.containsKey(field.name()) && field.isRequired()) {
            throw new BadValueException(quote(field.name()) + " is missing; give it with --context");
        }
        return world.contextValues.get(field.name());
    }

    public LinkedWorkflow<S, E, C> linkedWorkflow() {
        return linkedWorkflow;
    }

    /** Lets the instances take so many more steps, after which a stimulus throws {@link StepLimitException}. */
    public void limitSteps(long steps) {
        world.stepsLeft = steps;
    }

    /** Thrown in the middle of a stimulus, which leaves the instance unusable. */
    public static final class StepLimitException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** Sets the time at which the instances that are prepared from now on start. */
    public void startAt(Instant time) {
        start = time;
    }

    public Instant now() {
        return world.now;
    }

    public InstanceFactory<S> instanceFactory() {
        return instanceFactory;
    }

    /**
     * Resets the simulator to the given values, and returns an instance that is yet to be started. A guard whose answer
     * is not given is true.
     *
     * @param applied receives each step, including the start
     * @throws BadValueException if the data does not fit the workflow's fields
     */
    public SimulatedInstance<S, E, C> prepare(
            Run values, @Nullable C context, Consumer<Outcome.Applied<S, E>> applied) {
        world.guardAnswers.clear();
        world.guardAnswers.putAll(values.guards());
        world.contextValues.clear();
        world.contextValues.putAll(values.context());
        world.now = start;
        return new SimulatedInstance<>(
                this, context, instanceFactory.start(values.data()), applied, FamilyMember.root());
    }
}
