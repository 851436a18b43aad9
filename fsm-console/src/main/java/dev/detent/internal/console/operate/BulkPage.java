package dev.detent.internal.console.operate;

import dev.detent.internal.console.http.Address;
import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.RequestException;
import dev.detent.internal.console.http.Response;
import dev.detent.internal.console.view.Frame;
import dev.detent.jdbc.InstanceQuery;
import dev.detent.jdbc.Operator;
import dev.detent.jdbc.StoredInstance;
import dev.detent.jdbc.StoredWorkflow;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * An action on all instances of a query or a problem, which first shows what it will touch.
 *
 * @param source the page of the query or the problem
 * @param conditions what the instances have in common, in words
 * @param leftOut the instances of a problem that have other parked work too, which a retry would also run
 */
public record BulkPage(
        Request request,
        Address source,
        List<String> conditions,
        BulkTargets targets,
        List<String> leftOut,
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
            operator = page.signature().operatorOf(workflow);
        } catch (IllegalArgumentException unsigned) {
            return frame.render(422, "bulk", page.withRefusal(unsigned));
        }
        BulkReport report = BulkReport.after(page, workflow, operator);
        return frame.render(report.failure().isPresent() ? 503 : 200, "bulkReport", report);
    }

    private static BulkPage ofQuery(Request request, StoredWorkflow workflow, Repair repair) {
        Filters filters = Filters.of(request, workflow.model());
        BulkTargets targets = targetsOf(
                request, repair.narrow(filters.query(workflow)), instance -> repair.suits(instance, workflow.model()));
        return new BulkPage(
                request, filters.address(request.visitor()), filters.phrases(), targets, List.of(), Optional.empty());
    }

    private static BulkPage ofProblem(Request request, StoredWorkflow workflow) {
        List<Trouble> all = Trouble.allOf(workflow.model().name(), workflow.overview());
        Optional<Trouble> trouble = Trouble.namedIn(request, all);
        Set<String> ids = new TreeSet<>(trouble.map(own -> own.problem().ids()).orElse(List.of()));
        List<String> leftOut = all.stream()
                .filter(other -> other.isParked() && !trouble.equals(Optional.of(other)))
                .flatMap(other -> other.problem().ids().stream())
                .filter(ids::contains)
                .distinct()
                .toList();
        leftOut.forEach(ids::remove);
        return new BulkPage(
                request,
                trouble.map(Trouble::address)
                        .orElse(Links.workflow(workflow.model().name())),
                trouble
                        .flatMap(own -> own.problem().error())
                        .map(error -> "that are parked with an error like: " + error)
                        .stream()
                        .toList(),
                targetsOf(request, workflow.instances().parked(), instance -> ids.contains(instance.id())),
                leftOut,
                Optional.empty());
    }

    private static BulkTargets targetsOf(
            Request request, InstanceQuery<String> query, Predicate<StoredInstance> isWanted) {
        return request.isPost()
                ? BulkTargets.sentIn(request)
                : BulkTargets.of(query, isWanted, request.optional("after").orElse(null));
    }

    private BulkPage withRefusal(RuntimeException cause) {
        return new BulkPage(request, source, conditions, targets, leftOut, Optional.ofNullable(cause.getMessage()));
    }

    public String workflow() {
        return request.required("workflow");
    }

    public Repair repair() {
        return Repair.of(request);
    }

    public Signature signature() {
        return Signature.of(request);
    }

    public Address address() {
        return request.address().without("after");
    }
}
