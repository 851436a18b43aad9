package dev.detent.internal.format;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds the workflow files at any depth of a folder. Files and folders whose names begin with a dot are left out. */
public final class WorkflowFileFinder extends SimpleFileVisitor<Path> {
    public static final List<String> ENDINGS = List.of(".yaml", ".yml", ".json", ".scxml", ".xml");

    private static final List<String> DIAGRAM_ENDINGS = List.of(".mmd", ".mermaid", ".puml", ".plantuml", ".uml");

    private final Path root;
    private final Consumer<UncheckedIOException> onUnreadable;
    private final List<Path> candidates = new ArrayList<>();
    private final List<Path> diagrams = new ArrayList<>();

    private WorkflowFileFinder(Path root, Consumer<UncheckedIOException> onUnreadable) {
        this.root = root;
        this.onUnreadable = onUnreadable;
    }

    /** Returns the workflows in the order of their paths, and reports the other files that have such an extension. */
    public static List<Path> find(Path folder, Consumer<? super Path> skipped) {
        List<Path> candidates = candidatesIn(folder, unreadable -> {
            throw unreadable;
        });
        Map<Boolean, List<Path>> byKind = candidates.stream()
                .collect(Collectors.partitioningBy(file -> Formats.mayBeWorkflow(file, Limits.DEFAULT)));
        requireNonNull(byKind.get(false)).forEach(skipped);
        return List.copyOf(requireNonNull(byKind.get(true)));
    }

    /**
     * Returns the files that have the extension of a workflow file, in the order of their paths. No file is opened. If
     * there are none, the result is the files that have the extension of a diagram, so that loading them says what to
     * do.
     *
     * @param onUnreadable receives an exception for each file or folder that cannot be read. The rest is still listed,
     *     unless the consumer throws
     */
    public static List<Path> candidatesIn(Path folder, Consumer<UncheckedIOException> onUnreadable) {
        WorkflowFileFinder finder = new WorkflowFileFinder(folder, onUnreadable);
        try {
            Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, finder);
        } catch (IOException e) {
            finder.report(folder, e);
        }
        return (finder.candidates.isEmpty() ? finder.diagrams : finder.candidates)
                .stream().sorted().toList();
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        return isHidden(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        // Pipes and devices are left out, because reading one could block forever.
        if (!isHidden(file) && !attributes.isOther()) {
            if (ENDINGS.stream().anyMatch(name::endsWith)) {
                candidates.add(file);
            } else if (hasDiagramEnding(file)) {
                diagrams.add(file);
            }
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path path, IOException failure) {
        // A cycle of symbolic links is not an error: the link leads to a folder that is already being listed.
        if (!isHidden(path) && !(failure instanceof FileSystemLoopException)) {
            report(path, failure);
        }
        return FileVisitResult.CONTINUE;
    }

    static boolean hasDiagramEnding(Path file) {
        return DIAGRAM_ENDINGS.stream().anyMatch(file.toString().toLowerCase(Locale.ROOT)::endsWith);
    }

    private boolean isHidden(Path path) {
        return !path.equals(root) && String.valueOf(path.getFileName()).startsWith(".");
    }

    private void report(Path path, IOException failure) {
        onUnreadable.accept(
                new UncheckedIOException("cannot read " + path + ": " + MessageText.cause(failure), failure));
    }
}
