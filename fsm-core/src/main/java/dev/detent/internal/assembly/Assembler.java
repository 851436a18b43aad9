package dev.detent.internal.assembly;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.Action;
import dev.detent.AsyncAction;
import dev.detent.AsyncTask;
import dev.detent.CheckReport;
import dev.detent.Diagnostic;
import dev.detent.Guard;
import dev.detent.InvalidWorkflowException;
import dev.detent.Limit;
import dev.detent.Listener;
import dev.detent.Task;
import dev.detent.UpgradeReport;
import dev.detent.Workflow;
import dev.detent.internal.binding.AsyncTaskAdapter;
import dev.detent.internal.binding.Bindings;
import dev.detent.internal.binding.NameMapping;
import dev.detent.internal.binding.ObserverSettings;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.compile.Compiler;
import dev.detent.internal.compile.ContextBinder;
import dev.detent.internal.compile.UnboundNames;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.expr.Getter;
import dev.detent.internal.step.AsyncActionAdapter;
import dev.detent.internal.verify.checks.Verifier;
import dev.detent.metrics.Timing;
import dev.detent.model.WorkflowModel;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Gathers the parts of a workflow, then checks or compiles it. Not thread-safe. */
public final class Assembler<S, E, C> {
    /** What a workflow and its children are loaded with. */
    private record Loading(BiFunction<Definition, Limits, String> writer, Verifier.Depth depth) {}

    private final NameMapping<S> states;
    private final NameMapping<E> events;
    private final Class<C> context;
    private final Map<String, Guard<S, E, C>> guards = new LinkedHashMap<>();
    private final Map<String, Action<S, E, C>> actions = new LinkedHashMap<>();
    private final Map<String, Task<C>> tasks = new LinkedHashMap<>();
    private final Map<String, Getter> accessors = new HashMap<>();
    private final Map<String, Predicate<LocalDate>> holidays = new HashMap<>();
    private final List<Name> calendarsWithHolidays = new ArrayList<>();
    private final List<Consumer<Findings>> rebindings = new ArrayList<>();
    private final List<Listener<S, E, C>> listeners = new ArrayList<>();
    private final Map<String, CompiledWorkflow<?, ?, ?>> children = new HashMap<>();
    private @Nullable MeterRegistry registry;
    private Set<Timing> timings = Set.of();
    private Clock clock = Clock.systemUTC();
    private @Nullable Function<? super C, ?> identity;
    private Limits limits = Limits.DEFAULT;
    private boolean minimize;

    public Assembler(Class<S> states, Class<E> events, Class<C> context) {
        this.states = new NameMapping<>(states);
        this.events = new NameMapping<>(events);
        this.context = requireNonNull(context, "context");
    }

    public NameMapping<S> states() {
        return states;
    }

    public NameMapping<E> events() {
        return events;
    }

    public void guard(Name name, Guard<S, E, C> guard) {
        bind("guard", name, guard, guards);
    }

    public void action(Name name, Action<S, E, C> action) {
        bind("action", name, action, actions);
    }

    public void asyncAction(Name name, AsyncAction<S, E, C> action) {
        action(name, new AsyncActionAdapter<>(requireNonNull(action, "action")));
    }

    public void task(Name name, Task<C> task) {
        bind("task", name, task, tasks);
    }

    public void asyncTask(Name name, AsyncTask<C> task) {
        task(name, new AsyncTaskAdapter<>(requireNonNull(task, "task")));
    }

    @SuppressWarnings("unchecked") // A getter is only ever given an instance's context.
    public void accessor(
            Name name, Class<?> gives, Function<? super C, ?> boxed, @Nullable ToLongFunction<? super C> unboxed) {
        Getter getter = new Getter(gives, (Function<Object, @Nullable Object>) boxed, (ToLongFunction<Object>) unboxed);
        bind("accessor", name, getter, accessors);
    }

    public void holidays(Name calendar, Predicate<LocalDate> isHoliday) {
        bind("calendar", calendar, isHoliday, holidays);
        calendarsWithHolidays.add(calendar);
    }

    public void child(Name name, Workflow<?, ?, ?> workflow) {
        bind("child workflow", name, CompiledWorkflow.of(workflow), children);
    }

    public void metrics(MeterRegistry registry, Set<Timing> timings) {
        this.registry = requireNonNull(registry, "registry");
        this.timings = timings;
    }

    public void clock(Clock clock) {
        this.clock = requireNonNull(clock, "clock");
    }

    public void identifyBy(Function<? super C, ?> identity) {
        this.identity = requireNonNull(identity, "identity");
    }

    public void listener(Listener<S, E, C> listener) {
        listeners.add(requireNonNull(listener, "listener"));
    }

    public void limit(Limit limit, int value) {
        limits = limits.with(limit, value);
    }

    public void minimize() {
        minimize = true;
    }

    public List<Diagnostic> check(FrontEnd frontEnd) {
        Findings findings = new Findings();
        Loading loading = new Loading((definition, own) -> "", Verifier.Depth.BUILD);
        assemble(frontEnd, childLoader(loading), loading, findings);
        return findings.list();
    }

    /** Returns the model of the definition. The bindings are ignored, and the rules are not proven. */
    public WorkflowModel model(FrontEnd frontEnd) {
        return unlinked(frontEnd).model();
    }

    /** Runs every check and proof of the definition. The bindings are ignored. */
    public CheckReport checkDefinition(FrontEnd frontEnd) {
        return unlinked(frontEnd, UnlinkedWorkflow.Pass.PROVE);
    }

    /** Compiles the definition without proving its rules. The bindings are ignored. */
    public Compilation compileDefinition(FrontEnd frontEnd) {
        return unlinked(frontEnd).compiled();
    }

    public Limits limits() {
        return limits;
    }

    /** Compares the definition with an earlier one. The bindings of both are ignored. */
    public UpgradeReport checkUpgrade(FrontEnd frontEnd, Assembler<?, ?, ?> old, FrontEnd oldFrontEnd) {
        return UpgradeFindings.between(
                old.unlinked(oldFrontEnd).compiled(), unlinked(frontEnd).compiled(), limits);
    }

    private UnlinkedWorkflow unlinked(FrontEnd frontEnd, UnlinkedWorkflow.Pass... further) {
        Map<String, Compilation> given = new HashMap<>();
        children.forEach((name, child) -> given.put(name, child.compilation()));
        Set<UnlinkedWorkflow.Pass> passes = new HashSet<>(List.of(further));
        if (minimize) {
            passes.add(UnlinkedWorkflow.Pass.MINIMIZE);
        }
        return UnlinkedWorkflow.load(frontEnd, given, limits, passes);
    }

    /**
     * Compiles the workflow.
     *
     * @param writer gives the text of a definition that has compiled. It is called only if the text is asked for
     */
    public Workflow<S, E, C> compile(FrontEnd frontEnd, BiFunction<Definition, Limits, String> writer) {
        Findings findings = new Findings();
        Loading loading = new Loading(writer, Verifier.Depth.SERVICE);
        Supplier<CompiledWorkflow<S, E, C>> linker = assemble(frontEnd, childLoader(loading), loading, findings)
                .orElseThrow(() -> new InvalidWorkflowException(findings.list()));
        logWarnings(findings);
        return linker.get();
    }

    private static void logWarnings(Findings findings) {
        for (Diagnostic diagnostic : findings.list()) {
            if (diagnostic.severity() == Diagnostic.Severity.WARNING) {
                LoggerFactory.getLogger(Workflow.class).warn("{}", diagnostic);
            }
        }
    }

    /**
     * Reads, compiles and proves the definition and its children. The result links the workflow when it is first asked,
     * because linking registers meters, which a check must not do.
     */
    private Optional<DeferredLinking<S, E, C>> assemble(
            FrontEnd frontEnd, ChildLoader<DeferredLinking<?, ?, ?>> loader, Loading loading, Findings findings) {
        rebindings.forEach(rebinding -> rebinding.accept(findings));
        Bindings<S, E, C> bindings = bindings();
        Consumer<Definition> bind = definition -> {
            UnboundNames.check(definition, bindings, findings);
            UnboundNames.checkCalendars(definition, calendarsWithHolidays, findings);
            bindings.accessors().putAll(ContextBinder.bind(definition.schema(), context, accessors, findings));
        };
        return frontEnd.read(limits, findings).flatMap(definition -> {
            Map<String, DeferredLinking<?, ?, ?>> own = loader.childrenOf(definition, frontEnd, findings);
            definition
                    .childWorkflows()
                    .filter(name -> own.containsKey(name.text()))
                    .forEach(name -> UnboundNames.checkContextOfChild(
                            name, requireNonNull(own.get(name.text())).context(), context, findings));
            return Compiler.compile(
                            minimize ? definition.minimized() : definition,
                            loader.described(own),
                            bind,
                            limits,
                            findings)
                    .flatMap(compilation -> Verifier.verify(compilation, limits, loading.depth(), findings)
                            .compilation())
                    .map(compilation -> new DeferredLinking<>(
                            compilation,
                            context,
                            () -> new CompiledWorkflow<>(
                                    compilation,
                                    bindings,
                                    own.values().stream()
                                            .<CompiledWorkflow<?, ?, ?>>map(DeferredLinking::get)
                                            .distinct()
                                            .toList(),
                                    limits,
                                    new ObserverSettings<>(List.copyOf(listeners), registry, timings, identity),
                                    loading.writer())));
        });
    }

    private ChildLoader<DeferredLinking<?, ?, ?>> childLoader(Loading loading) {
        Map<String, DeferredLinking<?, ?, ?>> given = new HashMap<>();
        children.forEach((name, child) -> given.put(name, DeferredLinking.of(child)));
        return new ChildLoader<>(
                given,
                child -> child.compilation().asChild(),
                (file, loader, findings) -> forChildren()
                        .assemble(file, loader, loading, findings)
                        .map(child -> child.after(() -> logWarnings(findings))));
    }

    /**
     * Returns the assembler of the children that are loaded from files. They share this workflow's Java and settings,
     * but not its listeners. Guards and actions know their states and events by type, so only those on strings fit.
     */
    @SuppressWarnings("unchecked") // S and E have been found to be String.
    private Assembler<String, String, C> forChildren() {
        Assembler<String, String, C> child = new Assembler<>(String.class, String.class, context);
        if (states.type() == String.class && events.type() == String.class) {
            guards.forEach((name, guard) -> child.guards.put(name, (Guard<String, String, C>) guard));
            actions.forEach((name, action) -> child.actions.put(name, (Action<String, String, C>) action));
        }
        child.tasks.putAll(tasks);
        child.accessors.putAll(accessors);
        child.holidays.putAll(holidays);
        child.registry = registry;
        child.timings = timings;
        child.clock = clock;
        child.limits = limits;
        return child;
    }

    private Bindings<S, E, C> bindings() {
        return new Bindings<>(
                states,
                events,
                context,
                new LinkedHashMap<>(guards),
                new LinkedHashMap<>(actions),
                new LinkedHashMap<>(tasks),
                new HashMap<>(),
                Map.copyOf(holidays),
                clock);
    }

    /**
     * Binds code to a name, and records an error if the name is already bound to other code. The minimizer takes equal
     * names to mean equal behaviour, so a name cannot stand for two things.
     */
    private <T> void bind(String noun, Name name, T code, Map<String, T> bound) {
        T earlier = bound.putIfAbsent(name.text(), requireNonNull(code, noun));
        if (earlier != null && !earlier.equals(code)) {
            rebindings.add(findings -> findings.add(
                    DiagnosticCode.DUPLICATE_KEY,
                    name.place(),
                    "the " + noun + " " + quote(name.text()) + " is bound twice",
                    "bind it once and refer to it elsewhere by its name alone, or give this one another name"));
        }
    }
}
