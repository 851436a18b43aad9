package dev.detent.internal.console.author;

import static java.util.stream.Collectors.joining;

import dev.detent.Diagnostic;
import dev.detent.RuleVerdict;
import dev.detent.internal.console.http.Address;
import dev.detent.internal.console.http.Response;
import dev.detent.internal.console.http.Visitor;
import dev.detent.internal.console.view.Frame;
import dev.detent.internal.console.view.Words;
import dev.detent.model.RuleModel;
import dev.detent.model.WorkflowModel;
import java.util.List;

/** One file's diagram, its diagnostics and its rules' verdicts. */
public record FilePage(CheckedFile file) {
    public static Response show(Frame frame, WatchedFiles watched) {
        CheckedFile file = watched.of(frame.request()).current();
        return file.wasSeenBy(frame.request()) ? Response.unchanged() : frame.render(200, "file", new FilePage(file));
    }

    public List<RuleModel> rules() {
        return file.model().map(WorkflowModel::rules).orElse(List.of());
    }

    /** Returns the claim as the definition has it. */
    public static String claimOf(RuleModel rule) {
        String source = rule.source().orElse("");
        String claim = switch (rule.kind()) {
            case FORBID -> "forbid: from " + source + " to " + rule.target().orElse("");
            case NEVER, MUST ->
                Words.lowerCase(rule.kind()) + ": " + rule.pattern().orElse("");
            case INVARIANT -> "invariant: " + rule.condition().orElse("") + (source.isEmpty() ? "" : ", in " + source);
            case EVENTUALLY ->
                "eventually: " + String.join(" or ", rule.goals()) + (source.isEmpty() ? "" : ", from " + source)
                        + rule.within()
                                .map(time -> ", within " + Words.value(time))
                                .orElse("");
        };
        return claim + rule.given().map(condition -> ", given " + condition).orElse("");
    }

    /** Returns the line of the source and the line that underlines it, as the diagnostic's text has them. */
    public static String excerptOf(Diagnostic diagnostic) {
        return diagnostic
                .toString()
                .lines()
                .filter(line -> line.matches("[\\s\\d]*\\| .+"))
                .collect(joining("\n"));
    }

    /** Returns the steps of a diagnostic's run without their values, which the simulator shows. */
    public static String routeOf(Diagnostic diagnostic) {
        return diagnostic.run().steps().stream()
                .map(step -> step.replaceFirst("(?s) ?\\{.*}$", ""))
                .collect(joining(" → "));
    }

    public Address playAddress(Diagnostic diagnostic, Visitor visitor) {
        return Script.of(diagnostic.run()).address(file, visitor).with("at", 0);
    }

    public static String toneOf(Diagnostic diagnostic) {
        return switch (diagnostic.severity()) {
            case ERROR -> "bad";
            case WARNING -> "warn";
            case NOTE -> "info";
        };
    }

    public static String toneOf(RuleVerdict verdict) {
        return switch (verdict) {
            case PROVEN -> "good";
            case VIOLATED -> "bad";
            case UNPROVEN -> "warn";
        };
    }
}
