package dev.detent.internal.compile.resolve;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.definition.ChildrenDeclaration;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.FieldDeclarations;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.TaskDeclaration;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.expr.Expr.Origin;
import dev.detent.internal.expr.Type;
import dev.detent.internal.table.ChildWorkflow;
import dev.detent.internal.table.ChildrenPlan;
import dev.detent.internal.table.TaskPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the fields that are sensitive: those that are marked so, and those to which a {@code set} passes the
 * sensitivity on. A data field that is set from a sensitive field is sensitive, unless it is a bool. A field of a
 * payload or a result that is read into a sensitive data field is sensitive too. The error of a task counts as
 * sensitive if any field of the data or the context is, because the task can quote those fields. A {@code raise} passes
 * sensitivity to the fields of its event as a {@code set} does to data fields.
 *
 * <p>The analysis reads expressions as they were parsed, because a checked expression already contains its fields. A
 * name that is not declared is skipped here, and reported when the expression is checked.
 */
final class SensitivityAnalysis {
    private final Definition definition;
    private final Map<String, List<FieldDeclaration>> data;
    private final Map<String, List<FieldDeclaration>> context;

    /** Stands for {@code event.error} in the transitions on {@code failed}. */
    private final FieldDeclaration error;

    /** The result fields of each state's task, by the state's name and by its former names. */
    private final Map<String, List<FieldDeclaration>> results = new HashMap<>();

    /** For each field, the fields that are sensitive if that field is. */
    private final IdentityHashMap<FieldDeclaration, List<FieldDeclaration>> passesTo = new IdentityHashMap<>();

    private SensitivityAnalysis(Definition definition) {
        this.definition = definition;
        error = FieldDeclaration.of(
                new Name(TaskPlan.ERROR.name(), definition.name().place()), Type.Kind.STRING, List.of());

        data = byName(definition.schema().data().stream());
        context = byName(definition.schema().context().stream());
    }

    /** Returns the declarations of the sensitive fields, in a set that compares them by identity. */
    static Set<FieldDeclaration> of(Definition definition, Map<String, ChildWorkflow> children) {
        FieldDeclaration outputs = FieldDeclaration.of(
                new Name(ChildrenPlan.CHILDREN, definition.name().place()), Type.Kind.LIST, List.of());
        Set<String> withSensitiveOutputs = children.keySet().stream()
                .filter(child -> ChildOutputs.fieldOf(requireNonNull(children.get(child)))
                        .sensitive())
                .collect(Collectors.toSet());
        FieldDeclarations schema = definition.schema();
        Deque<FieldDeclaration> pending = Stream.of(
                        Stream.of(schema.data(), schema.context()),
                        schema.payloads().values().stream(),
                        definition.tasks().map(TaskDeclaration::result))
                .flatMap(lists -> lists.flatMap(List::stream))
                .filter(FieldDeclaration::hasSensitivePart)
                .collect(Collectors.toCollection(ArrayDeque::new));
        Set<FieldDeclaration> sensitive = Collections.newSetFromMap(new IdentityHashMap<>());
        if (pending.isEmpty() && withSensitiveOutputs.isEmpty()) {
            return sensitive;
        }
        SensitivityAnalysis analysis = new SensitivityAnalysis(definition);
        for (State state : definition.allStates()) {
            ChildrenDeclaration own = state.childInstances();
            if (own != null && withSensitiveOutputs.contains(own.workflow().text())) {
                analysis.results.put(state.name().text(), List.of(outputs));
            }
        }
        pending.add(outputs);
        analysis.scan();
        while (!pending.isEmpty()) {
            FieldDeclaration field = pending.pop();
            if (sensitive.add(field)) {
                pending.addAll(analysis.passesTo.getOrDefault(field, List.of()));
            }
        }
        return sensitive;
    }

    private void scan() {
        Stream.concat(definition.schema().data().stream(), definition.schema().context().stream())
                .forEach(field -> link(field, error));
        for (State state : definition.allStates()) {
            Stream.of(state.entry(), state.exit(), state.nesting().initialEffects())
                    .forEach(effects -> scan(effects, Map.of()));
            TaskDeclaration task = state.task();
            if (task != null) {
                results.put(state.name().text(), task.result());
                state.was().forEach(former -> results.putIfAbsent(former.text(), task.result()));
            }
        }
        for (Transition transition : definition.transitions()) {
            if (transition.effects().stream()
                    .anyMatch(effect -> !effect.updates().isEmpty())) {
                scan(transition.effects(), byName(payloadsOf(transition).flatMap(List::stream)));
            }
        }
    }

    /** Returns the declared payload of each of the transition's triggers. */
    private Stream<List<FieldDeclaration>> payloadsOf(Transition transition) {
        if (transition.trigger() != Transition.Trigger.DONE && transition.trigger() != Transition.Trigger.FAILED) {

            return transition.events().stream()
                    .map(event -> definition.schema().payloads().getOrDefault(event.text(), List.of()));
        }
        Stream<List<FieldDeclaration>> ofSources = Name.texts(transition.sources()).stream()
                .flatMap(source -> source.equals(Transition.ANY_STATE)
                        ? definition.states().stream().map(state -> state.name().text())
                        : Stream.of(source))
                .map(source -> results.getOrDefault(source, List.of()));
        return transition.trigger() == Transition.Trigger.DONE
                ? ofSources
                : Stream.concat(Stream.of(List.of(error)), ofSources);
    }

    private void scan(List<Effect> effects, Map<String, List<FieldDeclaration>> payload) {
        for (Effect effect : effects) {
            Map<String, List<FieldDeclaration>> targets = switch (effect.kind()) {
                case SET -> data;
                case RAISE ->
                    byName(definition
                            .schema()
                            .payloads()
                            .getOrDefault(effect.name().text(), List.of())
                            .stream());
                case DO, EMIT, LOG -> Map.of();
            };
            for (Effect.Update update : effect.updates()) {
                targets.getOrDefault(update.field().text(), List.of()).stream()
                        .limit(1)
                        .forEach(target -> scan(update, target, payload));
            }
        }
    }

    private void scan(Effect.Update update, FieldDeclaration target, Map<String, List<FieldDeclaration>> payload) {
        read(update, Origin.EVENT, payload).forEach(source -> link(target, source));
        if (target.kind() != Type.Kind.BOOL) {
            Stream.of(
                            read(update, Origin.DATA, data),
                            read(update, Origin.CONTEXT, context),
                            read(update, Origin.EVENT, payload))
                    .flatMap(sources -> sources)
                    .forEach(source -> link(source, target));
        }
    }

    private static Stream<FieldDeclaration> read(
            Effect.Update update, Origin origin, Map<String, List<FieldDeclaration>> fields) {
        return update.value().fieldsRead(origin).stream()
                .flatMap(name -> fields.getOrDefault(name, List.of()).stream());
    }

    private void link(FieldDeclaration from, FieldDeclaration to) {
        passesTo.computeIfAbsent(from, field -> new ArrayList<>()).add(to);
    }

    private static Map<String, List<FieldDeclaration>> byName(Stream<FieldDeclaration> fields) {
        return fields.collect(Collectors.groupingBy(field -> field.name().text()));
    }
}
