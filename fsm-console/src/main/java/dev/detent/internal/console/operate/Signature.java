package dev.detent.internal.console.operate;

import dev.detent.internal.console.http.Request;
import dev.detent.jdbc.Operator;
import dev.detent.jdbc.StoredWorkflow;
import java.util.Optional;

/**
 * Who takes an action, and why.
 *
 * @param isAuthenticated whether the application has given the name, so that the visitor cannot choose it
 */
public record Signature(String actor, String reason, boolean isAuthenticated) {
    static Signature of(Request request) {
        Optional<String> user = request.visitor().user();
        return new Signature(
                user.orElse(request.text("actor").strip()),
                request.text("reason").strip(),
                user.isPresent());
    }

    /** Returns the operator, or throws {@link IllegalArgumentException} if the name or the reason is missing. */
    Operator<String> operatorOf(StoredWorkflow workflow) {
        return workflow.operator(actor, reason);
    }
}
