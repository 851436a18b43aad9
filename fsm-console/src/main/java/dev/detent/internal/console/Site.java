package dev.detent.internal.console;

import dev.detent.internal.console.author.FilePage;
import dev.detent.internal.console.author.FilesPage;
import dev.detent.internal.console.author.SimulatorPage;
import dev.detent.internal.console.author.WatchedFiles;
import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.RequestException;
import dev.detent.internal.console.http.Response;
import dev.detent.internal.console.operate.ActionPage;
import dev.detent.internal.console.operate.BulkPage;
import dev.detent.internal.console.operate.FindPage;
import dev.detent.internal.console.operate.InstancePage;
import dev.detent.internal.console.operate.OverviewPage;
import dev.detent.internal.console.operate.ProblemPage;
import dev.detent.internal.console.operate.SearchPage;
import dev.detent.internal.console.operate.WorkflowPage;
import dev.detent.internal.console.view.Assets;
import dev.detent.internal.console.view.ErrorPage;
import dev.detent.internal.console.view.Frame;
import dev.detent.jdbc.StoredWorkflow;
import dev.detent.jdbc.WorkflowDatabase;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the page for a request, and turns every failure into a page that says what to do. Thread-safe. */
public final class Site implements Function<Request, Response> {
    /** The pages that change instances, and so are only for visitors who may write. */
    private static final Set<String> ACTIONS = Set.of("action", "bulk");

    /** The pages that take a form. */
    private static final Set<String> FORMS = Set.of("action", "bulk", "instances", "simulator");

    private final Map<String, Function<Frame, Response>> pages = new HashMap<>();
    private final boolean hasDatabase;
    private final boolean hasFiles;

    public Site(@Nullable WorkflowDatabase database, @Nullable WatchedFiles files) {
        hasDatabase = database != null;
        hasFiles = files != null;
        if (files != null) {
            pages.put("", frame -> FilesPage.showOrOpenTheOnlyFile(frame, files));
            pages.put("files", frame -> FilesPage.show(frame, files));
            pages.put("file", frame -> FilePage.show(frame, files));
            pages.put("simulator", frame -> SimulatorPage.show(frame, files));
        }
        if (database != null) {
            pages.put("", frame -> OverviewPage.show(frame, database));
            pages.put("find", frame -> FindPage.show(frame, database));
            Map.<String, BiFunction<Frame, StoredWorkflow, Response>>of(
                            "workflow", WorkflowPage::show,
                            "problem", ProblemPage::show,
                            "instances", SearchPage::show,
                            "instance", InstancePage::show,
                            "action", ActionPage::show,
                            "bulk", BulkPage::show)
                    .forEach((path, page) ->
                            pages.put(path, frame -> page.apply(frame, workflowOf(frame.request(), database))));
        }
    }

    private static StoredWorkflow workflowOf(Request request, WorkflowDatabase database) {
        String name = request.required("workflow");
        return database.workflow(name)
                .orElseThrow(() -> new RequestException(
                        404, "There is no such workflow", "The database knows no workflow '" + name + "'."));
    }

    @Override
    public Response apply(Request request) {
        Frame frame = new Frame(request, hasDatabase, hasFiles);
        try {
            checkMethod(request);
            return Assets.at(request.path()).orElseGet(() -> pageOf(request).apply(frame));
        } catch (RuntimeException failure) {
            ErrorPage page = ErrorPage.of(failure, request);
            return frame.render(page.status(), "error", page);
        }
    }

    private static void checkMethod(Request request) {
        if (request.isPost() && !request.hasCsrfToken()) {
            throw new RequestException(
                    403,
                    "This form cannot be accepted",
                    "It did not come from a page of this console. Nothing was changed. Open the page again, and"
                            + " repeat what you did.");
        }
        if (request.isPost()
                ? !FORMS.contains(request.path())
                : !Set.of("GET", "HEAD").contains(request.method())) {
            throw new RequestException(405, "This page does not take that method", "Nothing was changed.");
        }
    }

    private Function<Frame, Response> pageOf(Request request) {
        Function<Frame, Response> page = pages.get(request.path());
        if (page == null) {
            throw new RequestException(
                    404, "There is no such page", "Check the address, or begin again at the first page.");
        }
        if (ACTIONS.contains(request.path()) && !request.visitor().mayWrite()) {
            throw new RequestException(
                    403,
                    "This console is read-only",
                    "Nothing was changed. To repair instances, start fsm console with --allow-writes, or ask for"
                            + " the right to write in your application.");
        }
        return page;
    }
}
