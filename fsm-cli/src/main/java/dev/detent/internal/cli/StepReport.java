package dev.detent.internal.cli;

import static java.util.Objects.requireNonNullElse;

import dev.detent.Outcome;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.step.JsonValues;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one step of {@code fsm run} did.
 *
 * @param event null for the start
 */
record StepReport(
        @Nullable String event,
        List<String> before,
        List<String> states,
        List<String> actions,
        List<String> emitted,
        Map<String, Object> data,
        boolean accepting,
        boolean done,
        Outcome.@Nullable Refused<String, String> refusal,
        @Nullable String failure) {

    private static final int EVENT_COLUMN = 12;

    boolean isFinding() {
        return refusal != null || failure != null;
    }

    JsonObject json() {
        JsonObject json = new JsonObject()
                .with("event", event)
                .with(
                        "outcome",
                        failure != null
                                ? "failed"
                                : refusal != null ? "refused" : event == null ? "started" : "applied")
                .with("states", states)
                .with("actions", actions)
                .with("emitted", emitted)
                .with("data", data)
                .with("accepting", accepting)
                .with("done", done);
        if (refusal != null) {
            json.with("why", refusal.why().code())
                    .with("reason", refusal.reason())
                    .with("allowed", refusal.allowed());
        }
        return failure == null ? json : json.with("reason", failure);
    }

    String line() {
        return Columns.pad(requireNonNullElse(event, "(start)"), EVENT_COLUMN) + " " + result();
    }

    private String result() {
        if (failure != null) {
            return "failed: " + failure;
        }
        if (refusal != null) {
            return "refused (" + refusal.why().code() + "): " + refusal.reason()
                    + (refusal.allowed().isEmpty()
                            ? ""
                            : "; " + name(states) + " takes " + Words.list(refusal.allowed()));
        }
        return (event == null ? "" : name(before) + " -> ")
                + name(states)
                + (done ? " (done)" : accepting ? " (accepting)" : "")
                + (actions.isEmpty() ? "" : "  do: " + String.join(", ", actions))
                + (emitted.isEmpty() ? "" : "  emit: " + String.join(", ", emitted))
                + (data.isEmpty() ? "" : "  data: " + JsonValues.write(data));
    }

    private static String name(List<String> states) {
        return states.size() == 1 ? states.get(0) : "{" + String.join(", ", states) + "}";
    }
}
