package dev.detent.internal.model;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.FieldDeclarations;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.TaskDeclaration;
import dev.detent.internal.table.WorkflowFields;
import dev.detent.model.CalendarModel;
import dev.detent.model.EventModel;
import dev.detent.model.FieldModel;
import dev.detent.model.RuleModel;
import dev.detent.model.StateModel;
import dev.detent.model.TransitionModel;
import dev.detent.model.WorkflowModel;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The one implementation of {@link WorkflowModel}. */
public record DeclaredWorkflow(
        String name,
        int version,
        Optional<String> description,
        List<StateModel> states,
        List<StateModel> allStates,
        Map<String, StateModel> statesByName,
        List<String> initial,
        List<EventModel> events,
        List<TransitionModel> transitions,
        List<FieldModel> data,
        List<String> droppedFields,
        List<FieldModel> context,
        List<CalendarModel> calendars,
        List<RuleModel> rules,
        List<String> guardNames,
        List<String> actionNames,
        List<String> taskNames,
        Optional<String> pattern,
        boolean isNondeterministic,
        boolean isMinimized,
        List<List<String>> redundantStates)
        implements WorkflowModel {

    /** Returns the model of a compilation, in time that is linear in the size of the definition. */
    public static WorkflowModel of(Compilation compilation) {
        Definition definition = compilation.definition();
        FieldDeclarations declared = definition.schema();
        WorkflowFields checked = compilation.table().fields();
        List<StateModel> states = DeclaredState.allOf(definition.states(), Optional.empty(), compilation);
        Map<String, StateModel> byName = new LinkedHashMap<>();
        index(states, byName);
        return new DeclaredWorkflow(
                definition.name().text(),
                definition.version(),
                Optional.ofNullable(definition.description()),
                states,
                List.copyOf(byName.values()),
                Collections.unmodifiableMap(byName),
                DeclaredState.initialAmong(definition.states(), definition.initial()),
                definition.allEvents().stream()
                        .map(event -> DeclaredEvent.of(event, declared, checked))
                        .toList(),
                definition.transitions().stream().map(DeclaredTransition::of).toList(),
                DeclaredField.allOf(declared.data(), checked.data()),
                checked.dropped(),
                DeclaredField.allOf(declared.context(), checked.context()),
                DeclaredCalendar.allOf(definition),
                definition.rules().stream().map(DeclaredRule::of).toList(),
                distinct(definition.guards()),
                distinct(definition.actions()),
                distinct(definition.tasks().map(TaskDeclaration::run)),
                Optional.ofNullable(definition.pattern())
                        .map(pattern -> pattern.text().text()),
                definition.nondeterministic(),
                definition.minimize(),
                compilation.minimization().redundant().stream()
                        .map(List::copyOf)
                        .toList());
    }

    private static void index(List<StateModel> states, Map<String, StateModel> byName) {
        for (StateModel state : states) {
            byName.put(state.name(), state);
            index(state.substates(), byName);
        }
    }

    private static List<String> distinct(Stream<Name> mentions) {
        return mentions.map(Name::text).distinct().toList();
    }

    @Override
    public Optional<StateModel> state(String stateName) {
        return Optional.ofNullable(statesByName.get(stateName));
    }

    @Override
    public String toString() {
        return "the model of " + name + " version " + version;
    }
}
