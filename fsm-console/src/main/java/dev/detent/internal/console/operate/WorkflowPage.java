package dev.detent.internal.console.operate;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.console.http.Response;
import dev.detent.internal.console.view.Drawing;
import dev.detent.internal.console.view.Frame;
import dev.detent.jdbc.StoredWorkflow;
import dev.detent.jdbc.WorkflowOverview;
import dev.detent.model.StateModel;
import dev.detent.model.WorkflowModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One workflow's diagram, with the number and the age of the instances in each state. */
public record WorkflowPage(WorkflowModel model, Drawing drawing, WorkflowOverview overview, List<StateRow> states) {
    /**
     * A state of the version, or one in which only stranded instances are.
     *
     * @param depth how many states contain this one
     */
    public record StateRow(String name, int depth, boolean isEnding, Optional<WorkflowOverview.Occupancy> occupancy) {}

    public static Response show(Frame frame, StoredWorkflow workflow) {
        WorkflowModel model = workflow.model();
        Map<String, WorkflowOverview.Occupancy> left = new LinkedHashMap<>(workflow.occupancy());
        Map<String, Integer> depths = new HashMap<>();
        List<StateRow> rows = new ArrayList<>();
        for (StateModel state : model.allStates()) {
            int depth = state.parent()
                    .map(parent -> requireNonNull(depths.get(parent)) + 1)
                    .orElse(0);
            depths.put(state.name(), depth);
            if (StateChoices.canBeActive(state)) {
                rows.add(new StateRow(
                        state.name(),
                        depth,
                        state.isFinal() && depth == 0,
                        Optional.ofNullable(left.remove(state.name()))));
            }
        }
        left.forEach((name, occupancy) -> rows.add(new StateRow(name, 0, false, Optional.of(occupancy))));
        return frame.render(200, "workflow", new WorkflowPage(model, Drawing.of(model), workflow.overview(), rows));
    }

    public List<Trouble> troubles() {
        return Trouble.allOf(model.name(), overview);
    }
}
