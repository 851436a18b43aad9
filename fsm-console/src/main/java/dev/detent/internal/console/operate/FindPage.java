package dev.detent.internal.console.operate;

import dev.detent.RestoreException;
import dev.detent.internal.console.http.Response;
import dev.detent.internal.console.view.Frame;
import dev.detent.jdbc.UnusableDefinitionException;
import dev.detent.jdbc.WorkflowDatabase;
import java.util.List;

/** The workflows that have an instance with one id. If only one has, that instance's own page is opened. */
public record FindPage(String id, List<String> workflows) {
    public static Response show(Frame frame, WorkflowDatabase database) {
        String typed = frame.request().required("id");
        FindPage page = of(typed, database);
        if (page.workflows.isEmpty() && !typed.equals(typed.strip())) {
            page = of(typed.strip(), database);
        }
        return page.workflows.size() == 1
                ? Response.redirect(
                        Links.instance(page.workflows.get(0), page.id).href())
                : frame.render(page.workflows.isEmpty() ? 404 : 200, "find", page);
    }

    private static FindPage of(String id, WorkflowDatabase database) {
        return new FindPage(
                id,
                database.workflowNames().stream()
                        .filter(name -> has(database, name, id))
                        .toList());
    }

    private static boolean has(WorkflowDatabase database, String name, String id) {
        try {
            return database.workflow(name)
                    .flatMap(workflow -> workflow.find(id))
                    .isPresent();
        } catch (RestoreException unreadable) {
            return true;
        } catch (UnusableDefinitionException undefined) {
            return false;
        }
    }
}
