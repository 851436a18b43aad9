package dev.detent.internal.model;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.definition.State;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import dev.detent.model.ChildrenModel;
import dev.detent.model.EffectModel;
import dev.detent.model.SourcePosition;
import dev.detent.model.StateModel;
import dev.detent.model.TaskModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

record DeclaredState(
        String name,
        Optional<String> description,
        Kind kind,
        Optional<String> parent,
        List<StateModel> substates,
        List<String> initial,
        List<EffectModel> initialEffects,
        boolean isFinal,
        boolean isAccepting,
        boolean isReachable,
        List<EffectModel> entry,
        List<EffectModel> exit,
        Optional<TaskModel> task,
        Optional<ChildrenModel> children,
        boolean compensates,
        List<String> output,
        List<String> deferredEvents,
        List<String> tags,
        List<String> formerNames,
        SourcePosition position)
        implements StateModel {

    /** Returns the models of the children of one parent. The recursion is as deep as the states are nested. */
    static List<StateModel> allOf(List<State> siblings, Optional<String> parent, Compilation compilation) {
        List<StateModel> models = new ArrayList<>();
        for (State state : siblings) {
            models.add(of(state, parent, compilation));
        }
        return List.copyOf(models);
    }

    private static StateModel of(State state, Optional<String> parent, Compilation compilation) {
        String name = state.name().text();
        Nesting nesting = state.nesting();
        Kind kind = kindOf(nesting);
        return new DeclaredState(
                name,
                Optional.ofNullable(state.description()),
                kind,
                parent,
                allOf(state.children(), Optional.of(name), compilation),
                kind == Kind.COMPOUND
                        ? initialAmong(state.children(), nesting.initial())
                        : Name.texts(nesting.initial()),
                DeclaredEffect.allOf(nesting.initialEffects()),
                state.isFinal(),
                state.accepting(),
                !compilation.unreachable().contains(name),
                DeclaredEffect.allOf(state.entry()),
                DeclaredEffect.allOf(state.exit()),
                Optional.ofNullable(state.task()).map(task -> DeclaredTask.of(task, planOf(name, compilation))),
                Optional.ofNullable(state.childInstances())
                        .map(own -> DeclaredChildren.of(own, planOf(name, compilation))),
                state.compensates(),
                Name.texts(state.output()),
                Name.texts(state.defer()),
                List.copyOf(state.tags()),
                Name.texts(state.was()),
                DeclarationPosition.of(state.name().place()));
    }

    private static Kind kindOf(Nesting nesting) {
        return switch (nesting.kind()) {
            case PLAIN -> nesting.children().isEmpty() ? Kind.LEAF : Kind.COMPOUND;
            case PARALLEL -> Kind.PARALLEL;
            case SHALLOW_HISTORY -> Kind.SHALLOW_HISTORY;
            case DEEP_HISTORY -> Kind.DEEP_HISTORY;
        };
    }

    /** Returns the declared initial states or, if there are none, the first sibling that is not a history state. */
    static List<String> initialAmong(List<State> siblings, List<Name> declared) {
        if (!declared.isEmpty()) {
            return Name.texts(declared);
        }
        return siblings.stream()
                .filter(state -> !state.nesting().kind().isHistory())
                .limit(1)
                .map(state -> state.name().text())
                .toList();
    }

    private static TaskPlan planOf(String state, Compilation compilation) {
        Table table = compilation.deterministic();
        int number = requireNonNull(table.stateNumbers().get(state));
        return requireNonNull(table.schedule().of(number).task());
    }
}
