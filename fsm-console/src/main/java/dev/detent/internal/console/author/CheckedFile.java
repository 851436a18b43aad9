package dev.detent.internal.console.author;

import dev.detent.Diagnostic;
import dev.detent.RuleVerdict;
import dev.detent.internal.console.http.Address;
import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.view.Drawing;
import dev.detent.model.WorkflowModel;
import dev.detent.testing.Simulation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What is known of a file as it was saved at one time.
 *
 * @param simulation the simulation, which is locked for each use; empty if the definition does not compile
 * @param drawing the diagram of the latest text that compiled, which stays while the author is in mid-change
 * @param unreadable why the file cannot be opened
 */
public record CheckedFile(
        String name,
        String stamp,
        List<Diagnostic> diagnostics,
        Map<String, RuleVerdict> verdicts,
        Optional<Simulation> simulation,
        Optional<WorkflowModel> model,
        Optional<Drawing> drawing,
        Optional<String> unreadable) {
    public Address address() {
        return Address.of("file").with("path", name);
    }

    public String title() {
        return drawing.map(Drawing::workflow).orElseGet(this::fileName);
    }

    public String fileName() {
        return String.valueOf(Path.of(name).getFileName());
    }

    public long count(Diagnostic.Severity severity) {
        return diagnostics.stream()
                .filter(diagnostic -> diagnostic.severity() == severity)
                .count();
    }

    public long count(RuleVerdict verdict) {
        return verdicts.values().stream().filter(verdict::equals).count();
    }

    /** Returns whether the diagnostic has a run of this file's workflow, and not of a child's. */
    public boolean canPlay(Diagnostic diagnostic) {
        return simulation.isPresent()
                && diagnostic.isReplayable()
                && diagnostic.file().equals(name);
    }

    /** Returns whether a page that has this stamp is up to date. */
    boolean wasSeenBy(Request request) {
        return request.text("seen").equals(stamp);
    }
}
