package dev.detent.examples;

import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;

/** Runs {@code workflows/contract-approval.yaml}, in which two of three reviewers must approve. */
final class ContractApproval {
    private final Workflow<String, String, Void> approvals =
            Workflows.loadResource("workflows/contract-approval.yaml").compile();
    private final PrintStream out;

    private ContractApproval(PrintStream out) {
        this.out = out;
    }

    static void run(PrintStream out) {
        ContractApproval example = new ContractApproval(out);
        example.decide("approve", "reject", "approve");
        example.decide("reject", "reject", "approve");
    }

    private void decide(String... decisions) {
        List<String> reviewers = List.of("legal", "finance", "security");
        var approval = approvals.startWith(Map.of("reviewers", reviewers));
        var reviews = reviewers.stream()
                .map(reviewer -> approval.child(approvals.child("contract-review"), reviewer))
                .toList();
        for (int position = 0; position < decisions.length; position++) {
            var review = reviews.get(position);
            out.println(reviewers.get(position) + ": "
                    + (review.isCanceled() ? "no longer needed" : review.fire(decisions[position])));
        }
        out.println("the contract is " + approval.state() + "; approved by "
                + approval.data().get("approvedBy"));
    }
}
