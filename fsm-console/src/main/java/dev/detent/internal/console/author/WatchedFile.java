package dev.detent.internal.console.author;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.detent.CheckReport;
import dev.detent.InvalidWorkflowException;
import dev.detent.Limit;
import dev.detent.dsl.WorkflowDraft;
import dev.detent.dsl.Workflows;
import dev.detent.internal.console.view.Drawing;
import dev.detent.model.WorkflowModel;
import dev.detent.testing.Simulation;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A workflow's file, which is checked again when it has been saved. Thread-safe. */
final class WatchedFile {
    private static final Pattern WORKFLOW_NAME = Pattern.compile("(?i).*\\.(ya?ml|json|scxml|xml)");

    private final Path path;
    private final Map<Limit, Integer> limits;
    private @Nullable CheckedFile latest;
    private String ownStamp = "";

    WatchedFile(Path path, Map<Limit, Integer> limits) {
        this.path = path;
        this.limits = limits;
    }

    String name() {
        return path.toString();
    }

    synchronized CheckedFile current() {
        // The stamps are taken first, so a file that is saved during the check is checked again.
        String own = describe(path);
        boolean isSelfContained = latest != null
                && own.equals(ownStamp)
                && latest.model().filter(WatchedFile::hasNoChildren).isPresent();
        String stamp = isSelfContained ? requireNonNull(latest).stamp() : stampWithNeighbors(own);
        if (latest == null || !latest.stamp().equals(stamp)) {
            latest = check(stamp, latest == null ? Optional.empty() : latest.drawing());
            ownStamp = own;
        }
        return latest;
    }

    private static boolean hasNoChildren(WorkflowModel model) {
        return model.allStates().stream().allMatch(state -> state.children().isEmpty());
    }

    /** Returns a text that changes with the file and with those beside it, which may be its child workflows. */
    private String stampWithNeighbors(String own) {
        File[] beside = requireNonNullElse(
                path.toAbsolutePath().toFile().getParentFile().listFiles(), new File[0]);
        String all = Stream.of(beside)
                .sorted()
                .filter(file -> WORKFLOW_NAME.matcher(file.getName()).matches())
                .map(file -> describe(file.toPath()))
                .collect(joining("\n", own, ""));
        return UUID.nameUUIDFromBytes(all.getBytes(StandardCharsets.UTF_8)).toString();
    }

    private static String describe(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return file + " " + attributes.fileKey() + " " + attributes.size() + " " + attributes.lastModifiedTime();
        } catch (IOException unreadable) {
            return file + " " + unreadable.getClass();
        }
    }

    private CheckedFile check(String stamp, Optional<Drawing> earlier) {
        WorkflowDraft<String, String, Void> draft = Workflows.load(path);
        limits.forEach(draft::limit);
        try {
            CheckReport report = draft.checkDefinition();
            Optional<Simulation> simulation = simulationOf(draft);
            return new CheckedFile(
                    name(),
                    stamp,
                    report.diagnostics(),
                    report.verdicts(),
                    simulation,
                    simulation.map(Simulation::model),
                    simulation.map(own -> Drawing.of(own.model())).or(() -> earlier),
                    Optional.empty());
        } catch (UncheckedIOException unreadable) {
            return new CheckedFile(
                    name(),
                    stamp,
                    List.of(),
                    Map.of(),
                    Optional.empty(),
                    Optional.empty(),
                    earlier,
                    Optional.ofNullable(unreadable.getMessage()));
        }
    }

    private static Optional<Simulation> simulationOf(WorkflowDraft<?, ?, ?> draft) {
        try {
            return Optional.of(draft.simulation());
        } catch (InvalidWorkflowException reported) {
            return Optional.empty();
        }
    }
}
