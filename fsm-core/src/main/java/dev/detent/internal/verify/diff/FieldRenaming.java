package dev.detent.internal.verify.diff;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.compile.Compiler;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.FieldDeclarations;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.definition.Requirement;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.TaskDeclaration;
import dev.detent.internal.definition.TimerDeclaration;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.ParsedTemplate;
import dev.detent.internal.table.Lists;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The data fields that a new version has renamed with {@code was}. The proofs and the searches match fields by name, so
 * a diff first compiles the old definition again under the new names.
 *
 * @param newNames the new name of each renamed field, by its old name
 */
record FieldRenaming(Map<String, String> newNames) {
    static final FieldRenaming NONE = new FieldRenaming(Map.of());

    /**
     * Returns the renaming. A field that both versions have keeps its own value, whatever its {@code was}. Going back
     * to a former name is a renaming too, because a snapshot records the former names of its fields.
     */
    static FieldRenaming between(List<Field> before, List<Field> after) {
        Set<String> old = Set.copyOf(Field.names(before));
        Set<String> unclaimed = new HashSet<>(old);
        after.forEach(field -> unclaimed.remove(field.name()));
        Map<String, String> laterNames = new HashMap<>();
        before.forEach(field -> field.formerNames().forEach(former -> laterNames.put(former, field.name())));
        Map<String, String> newNames = new LinkedHashMap<>();
        for (Field field : after) {
            if (!old.contains(field.name())) {
                Stream.concat(field.formerNames().stream(), Stream.ofNullable(laterNames.get(field.name())))
                        .filter(unclaimed::contains)
                        .findFirst()
                        .ifPresent(name -> {
                            unclaimed.remove(name);
                            newNames.put(name, field.name());
                        });
            }
        }
        return new FieldRenaming(Collections.unmodifiableMap(newNames));
    }

    String newNameOf(String field) {
        return newNames.getOrDefault(field, field);
    }

    /** Returns the old workflow under the new names. Returns empty if the old workflow exceeds the given limits. */
    Optional<Compilation> applyTo(Compilation old, Limits limits) {
        if (newNames.isEmpty()) {
            return Optional.of(old);
        }
        Set<Name> proven =
                old.provenRules().stream().map(rule -> rule.written().name()).collect(Collectors.toSet());
        return Compiler.compile(renamed(old.definition()), old.children(), limits, new Findings())
                .map(compiled -> compiled.withProven(compiled.rules().stream()
                        .filter(rule -> proven.contains(rule.written().name()))
                        .toList()));
    }

    /**
     * Returns a run of the renamed workflow as the old workflow takes it, with its starting data under the old names.
     */
    Trace withOldNames(Trace run) {
        Map<String, Object> data = new LinkedHashMap<>(withBothNames(run).data());
        data.keySet().removeAll(Set.copyOf(newNames.values()));
        return withData(run, data);
    }

    /** Returns a run whose starting data has the value of each renamed field under both of its names. */
    Trace withBothNames(Trace run) {
        Map<String, Object> data = new LinkedHashMap<>(run.data());
        newNames.forEach((old, next) -> Optional.ofNullable(data.get(next)).ifPresent(value -> data.put(old, value)));
        return withData(run, data);
    }

    private static Trace withData(Trace run, Map<String, Object> data) {
        return new Trace(
                run.steps(),
                run.route(),
                Collections.unmodifiableMap(data),
                run.guards(),
                run.context(),
                run.replayable());
    }

    private Definition renamed(Definition old) {
        FieldDeclarations schema = old.schema();
        // The states and transitions of a pattern were generated, and compiling generates them again.
        boolean isPattern = old.pattern() != null;
        return old.toBuilder()
                .schema(new FieldDeclarations(
                        Lists.map(
                                schema.data(),
                                field -> field.renamedTo(newNameOf(field.name().text()))),
                        schema.context(),
                        schema.payloads(),
                        List.of()))
                .states(isPattern ? List.of() : Lists.map(old.states(), this::inState))
                .transitions(isPattern ? List.of() : Lists.map(old.transitions(), this::inTransition))
                .rules(Lists.map(
                        old.rules(), rule -> rule.withExpressions(written -> requireNonNull(inExpression(written)))))
                .build();
    }

    private State inState(State state) {
        Nesting nesting = state.nesting();
        TaskDeclaration task = state.task();
        return state.toBuilder()
                .entry(inEffects(state.entry()))
                .exit(inEffects(state.exit()))
                .task(task == null ? null : task.withKey(inExpression(task.key())))
                .childInstances(
                        state.childInstances() == null
                                ? null
                                : state.childInstances()
                                        .withExpressions(expression -> expression.withDataRenamed(newNames)))
                .output(Lists.map(state.output(), field -> new Name(newNameOf(field.text()), field.place())))
                .nesting(new Nesting(
                        nesting.kind(),
                        Lists.map(nesting.children(), this::inState),
                        nesting.initial(),
                        inEffects(nesting.initialEffects())))
                .build();
    }

    private @Nullable ParsedTemplate inReason(@Nullable ParsedTemplate reason) {
        return reason == null ? null : reason.withExpressions(value -> value.withDataRenamed(newNames));
    }

    private Transition inTransition(Transition transition) {
        TimerDeclaration timer = transition.timer();
        return transition.toBuilder()
                .timer(
                        timer == null
                                ? null
                                : new TimerDeclaration(
                                        timer.kind(),
                                        timer.delay(),
                                        inExpression(timer.expression()),
                                        timer.calendar()))
                .guard(inExpression(transition.guard()))
                .reason(inReason(transition.reason()))
                .requirements(Lists.map(
                        transition.requirements(),
                        requirement -> new Requirement(
                                requirement.condition().withDataRenamed(newNames), inReason(requirement.reason()))))
                .effects(inEffects(transition.effects()))
                .build();
    }

    private List<Effect> inEffects(List<Effect> effects) {
        return Lists.map(
                effects,
                effect -> new Effect(
                        effect.kind(),
                        effect.name(),
                        Lists.map(effect.updates(), update -> inUpdate(update, effect.kind()))));
    }

    private Effect.Update inUpdate(Effect.Update update, Effect.Kind kind) {
        Name field = update.field();
        return new Effect.Update(
                kind == Effect.Kind.SET ? new Name(newNameOf(field.text()), field.place()) : field,
                update.value().withDataRenamed(newNames));
    }

    private @Nullable ParsedExpression inExpression(@Nullable ParsedExpression expression) {
        return expression == null ? null : expression.withDataRenamed(newNames);
    }
}
