package dev.detent.internal.console.operate;

import dev.detent.model.StateModel;
import dev.detent.model.WorkflowModel;
import java.util.List;

/** The states that a form offers. */
final class StateChoices {
    private StateChoices() {}

    static boolean canBeActive(StateModel state) {
        return state.kind() != StateModel.Kind.SHALLOW_HISTORY && state.kind() != StateModel.Kind.DEEP_HISTORY;
    }

    static List<String> of(WorkflowModel model) {
        return model.allStates().stream()
                .filter(StateChoices::canBeActive)
                .map(StateModel::name)
                .toList();
    }

    /** Returns whether an instance can be in two states of which neither contains the other. */
    static boolean areCombined(WorkflowModel model) {
        return model.isNondeterministic()
                || model.allStates().stream().anyMatch(state -> state.kind() == StateModel.Kind.PARALLEL);
    }
}
