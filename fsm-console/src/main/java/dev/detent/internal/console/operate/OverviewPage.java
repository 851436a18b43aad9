package dev.detent.internal.console.operate;

import dev.detent.internal.console.http.Response;
import dev.detent.internal.console.view.Frame;
import dev.detent.jdbc.UnusableDefinitionException;
import dev.detent.jdbc.WorkflowDatabase;
import dev.detent.jdbc.WorkflowOverview;
import dev.detent.model.WorkflowModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All workflows, with their trouble first.
 *
 * @param unusable why each of the other workflows cannot be shown, by its name
 */
public record OverviewPage(List<Trouble> troubles, List<Summary> workflows, Map<String, String> unusable) {
    /** One workflow's figures. */
    public record Summary(WorkflowModel model, WorkflowOverview overview) {
        public long inTrouble() {
            return overview.problems().stream()
                    .flatMap(problem -> problem.ids().stream())
                    .distinct()
                    .count();
        }
    }

    public static Response show(Frame frame, WorkflowDatabase database) {
        List<Summary> workflows = new ArrayList<>();
        Map<String, String> unusable = new LinkedHashMap<>();
        for (String name : database.workflowNames()) {
            try {
                database.workflow(name)
                        .ifPresent(workflow -> workflows.add(new Summary(workflow.model(), workflow.overview())));
            } catch (UnusableDefinitionException failure) {
                unusable.put(name, String.valueOf(failure.getMessage()));
            }
        }
        List<Trouble> troubles = workflows.stream()
                .flatMap(workflow -> Trouble.allOf(workflow.model().name(), workflow.overview()).stream())
                .sorted(Comparator.comparing(
                                (Trouble trouble) -> trouble.problem().kind())
                        .thenComparing(trouble -> -trouble.problem().ids().size()))
                .toList();
        return frame.render(200, "overview", new OverviewPage(troubles, workflows, unusable));
    }
}
