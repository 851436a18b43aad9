package dev.detent.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.detent.EmittedMessage;
import dev.detent.internal.cli.terminal.ColumnLayout;
import dev.detent.internal.cli.terminal.JsonLine;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.json.JsonValues;
import dev.detent.internal.run.StepReport;
import java.util.List;

/** Writes what a step of {@code fsm run} did, as a line of text or of JSON. */
final class StepLines {
    private static final int EVENT_COLUMN = 12;

    private StepLines() {}

    static JsonLine json(StepReport step) {
        JsonLine json = new JsonLine()
                .with("event", step.name().orElse(null))
                .with("outcome", MessageText.kebabCase(step.kind()))
                .with("states", step.states())
                .with("actions", step.actions())
                .with(
                        "emitted",
                        step.messages().stream().map(EmittedMessage::name).toList())
                .with(
                        "messages",
                        step.messages().stream()
                                .map(message -> new JsonLine()
                                        .with("name", message.name())
                                        .with("payload", message.payload()))
                                .toList())
                .with("data", step.data())
                .with("accepting", step.isAccepting())
                .with("done", step.isDone())
                .with("now", step.now())
                .with("tasks", step.tasks())
                .with("children", step.children())
                .withIf(!step.parked().isEmpty(), "parked", step.parked())
                .withIf(!step.dropped().isEmpty(), "dropped", step.dropped());
        StepReport.Verdict verdict = step.verdict();
        if (verdict.why() != null) {
            return json.with("why", verdict.why().code())
                    .with("reason", verdict.reason())
                    .with("allowed", verdict.allowed());
        }
        return verdict.reason() == null ? json : json.with("reason", verdict.reason());
    }

    static String text(StepReport step) {
        return ColumnLayout.pad(step.name().orElse("(start)"), EVENT_COLUMN) + " "
                + switch (step.kind()) {
                    case FAILED -> "failed: " + step.verdict().reason();
                    case REFUSED -> refusal(step);
                    case DEFERRED -> "deferred in " + name(step.states());
                    case SET -> "set";
                    case STARTED -> result(step);
                    case WAITED ->
                        (step.before().equals(step.states()) ? "waited in " : name(step.before()) + " -> ")
                                + result(step);
                    case APPLIED -> name(step.before()) + " -> " + result(step);
                };
    }

    private static String refusal(StepReport step) {
        StepReport.Verdict verdict = step.verdict();
        String refuser = step.name().orElse("").startsWith("child:") ? "it" : name(step.states());
        return "refused (" + requireNonNull(verdict.why()).code() + "): " + verdict.reason()
                + (verdict.allowed().isEmpty() ? "" : "; " + refuser + " takes " + MessageText.list(verdict.allowed()));
    }

    private static String result(StepReport step) {
        return name(step.states())
                + (step.isDone() ? " (done)" : step.isAccepting() ? " (accepting)" : "")
                + listed("do", step.actions())
                + listed(
                        "emit",
                        step.messages().stream()
                                .map(message -> message.name()
                                        + (message.payload().isEmpty()
                                                ? ""
                                                : " " + JsonValues.write(message.payload())))
                                .toList())
                + listed("dropped", step.dropped())
                + listed("running", step.tasks())
                + listed("parked", step.parked())
                + listed(
                        "children",
                        step.children().entrySet().stream()
                                .map(child -> child.getKey() + " " + name(child.getValue()))
                                .toList())
                + (step.data().isEmpty() ? "" : "  data: " + JsonValues.write(step.data()));
    }

    private static String listed(String heading, List<String> names) {
        return names.isEmpty() ? "" : "  " + heading + ": " + String.join(", ", names);
    }

    private static String name(List<String> states) {
        return states.size() == 1 ? states.get(0) : "{" + String.join(", ", states) + "}";
    }
}
