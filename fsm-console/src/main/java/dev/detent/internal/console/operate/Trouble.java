package dev.detent.internal.console.operate;

import dev.detent.internal.console.http.Address;
import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.view.Words;
import dev.detent.jdbc.WorkflowOverview;
import dev.detent.jdbc.WorkflowOverview.Problem;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** One of a workflow's problems, as the pages word it. */
public record Trouble(String workflow, Problem problem) {
    static List<Trouble> allOf(String workflow, WorkflowOverview overview) {
        return overview.problems().stream()
                .map(problem -> new Trouble(workflow, problem))
                .toList();
    }

    /** Returns the problem that a request names, unless it has gone. A problem is known by one of its instances. */
    static Optional<Trouble> namedIn(Request request, List<Trouble> all) {
        return all.stream()
                .filter(trouble -> trouble.key().equals(request.required("problem"))
                        && trouble.problem.ids().contains(request.required("like")))
                .findFirst();
    }

    private String key() {
        return Words.lowerCase(problem.kind()) + "-" + work()
                + problem.name().map(name -> "-" + name).orElse("");
    }

    private String work() {
        return problem.work().map(Words::lowerCase).orElse("instance");
    }

    /** Returns the problem's address, which names the instance that a retry of a part of the problem reaches last. */
    public Address address() {
        return Links.workflow(workflow)
                .at("problem")
                .with("problem", key())
                .with("like", Collections.max(problem.ids()));
    }

    public Address retryAddress() {
        return address().at("bulk").with("action", Repair.RETRY.word());
    }

    public boolean isParked() {
        return problem.kind() == Problem.Kind.PARKED;
    }

    public String title() {
        String work = work().equals("child") ? "work of children" : work() + "s";
        return Words.capitalized(problem.kind()) + " " + work;
    }

    public String size() {
        return (problem.isPartial() ? "at least " : "")
                + Words.count(problem.ids().size(), "instance");
    }

    public String advice() {
        return switch (problem.kind()) {
            case PARKED ->
                problem.error().isPresent()
                        ? "Remove the cause, and then retry."
                        : "These have many different errors. Each instance's page has its own.";
            case STRANDED -> "The current version cannot restore these. Move each to a state that both versions have.";
            case OVERDUE ->
                "No worker has taken this work. Check that a service with workers is running, and keeps up.";
            case UNDELIVERED ->
                problem.error().isPresent()
                        ? "The outbox is failing. The workers keep trying."
                        : "No worker has delivered these. Check that a service with an outbox is running.";
        };
    }
}
