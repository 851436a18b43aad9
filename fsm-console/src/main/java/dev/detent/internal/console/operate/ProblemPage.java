package dev.detent.internal.console.operate;

import dev.detent.internal.console.http.Address;
import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.Response;
import dev.detent.internal.console.view.Frame;
import dev.detent.jdbc.StoredWorkflow;
import dev.detent.jdbc.WorkflowOverview;
import java.util.List;
import java.util.Optional;

/** The instances that have one problem, or the news that the problem has gone. */
public record ProblemPage(String workflow, Optional<Trouble> trouble, int first) {
    private static final int PAGE_SIZE = 200;

    public static Response show(Frame frame, StoredWorkflow workflow) {
        Request request = frame.request();
        String name = workflow.model().name();
        int first = request.has("from")
                ? (int) Math.max(0, Math.min(WorkflowOverview.MAX_COUNT, request.number("from")))
                : 0;
        return frame.render(
                200,
                "problem",
                new ProblemPage(name, Trouble.namedIn(request, Trouble.allOf(name, workflow.overview())), first));
    }

    public List<String> ids() {
        return trouble.stream()
                .flatMap(own -> own.problem().ids().stream())
                .skip(first)
                .limit(PAGE_SIZE)
                .toList();
    }

    public Optional<Address> next() {
        return trouble.filter(own -> own.problem().ids().size() > first + PAGE_SIZE)
                .map(own -> own.address().with("from", first + PAGE_SIZE));
    }
}
