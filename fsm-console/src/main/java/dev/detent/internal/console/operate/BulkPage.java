package dev.detent.internal.console.operate;

import dev.detent.internal.console.http.Address;
import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.RequestException;
import dev.detent.internal.console.http.Response;
import dev.detent.internal.console.view.Frame;
import dev.detent.jdbc.Operator;
import dev.detent.jdbc.StoredWorkflow;
import dev.detent.model.WorkflowModel;
import java.util.List;
import java.util.Optional;

/**
 * An action on all instances of a query or a problem, which first shows what it will touch.
 *
 * @param source the page of the query or the problem
 * @param conditions what the instances have in common, in words
 */
public record BulkPage(
        String workflow,
        Repair repair,
        Address source,
        List<String> conditions,
        BulkTargets targets,
        Signature signature,
        Optional<String> refusal) {
    public static final int MAX_LISTED = 100;

    public static Response show(Frame frame, StoredWorkflow workflow) {
        Request request = frame.request();
        Repair repair = Repair.of(request);
        if (!repair.isForMany() || (request.has("problem") && repair != Repair.RETRY)) {
            throw RequestException.malformed("That action is taken on one instance at a time.");
        }
        BulkPage page = request.has("problem") ? ofProblem(request, workflow) : ofQuery(request, workflow, repair);
        if (!request.isPost()) {
            return frame.render(200, "bulk", page);
        }
        Operator<String> operator;
        try {
            operator = page.signature.operatorOf(workflow);
        } catch (IllegalArgumentException unsigned) {
            return frame.render(
                    422,
                    "bulk",
                    new BulkPage(
                            page.workflow,
                            repair,
                            page.source,
                            page.conditions,
                            page.targets,
                            page.signature,
                            Optional.ofNullable(unsigned.getMessage())));
        }
        BulkReport report = BulkReport.after(page, operator);
        return frame.render(report.failure().isPresent() ? 503 : 200, "bulkReport", report);
    }

    private static BulkPage ofQuery(Request request, StoredWorkflow workflow, Repair repair) {
        WorkflowModel model = workflow.model();
        Filters filters = Filters.of(request, model);
        BulkTargets targets = request.isPost()
                ? BulkTargets.sentIn(request)
                : BulkTargets.of(
                        filters.query(workflow),
                        repair,
                        model,
                        request.optional("after").orElse(null));
        return new BulkPage(
                model.name(),
                repair,
                filters.address(request.visitor()),
                filters.phrases(),
                targets,
                Signature.of(request),
                Optional.empty());
    }

    private static BulkPage ofProblem(Request request, StoredWorkflow workflow) {
        String name = workflow.model().name();
        Optional<Trouble> trouble = Trouble.of(request, workflow);
        BulkTargets targets = request.isPost()
                ? BulkTargets.sentIn(request)
                : trouble.map(BulkTargets::of).orElse(new BulkTargets(List.of(), Optional.empty()));
        Address source = Links.workflow(name)
                .at("problem")
                .with("problem", request.required("problem"))
                .with("like", request.required("like"));
        List<String> conditions =
                trouble.flatMap(own -> own.problem().error()).map(error -> "parked with: " + error).stream()
                        .toList();
        return new BulkPage(name, Repair.RETRY, source, conditions, targets, Signature.of(request), Optional.empty());
    }

    public Address address() {
        return source.at("bulk").with("action", repair.word());
    }
}
