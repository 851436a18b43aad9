package dev.detent.internal.cli;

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
import java.util.Set;
import java.util.function.Consumer;

/**
 * Lists the files, at any depth of a folder, that have the extension of a workflow file. Files and folders whose names
 * begin with a dot are left out.
 */
final class FolderListing extends SimpleFileVisitor<Path> {
    static final List<String> ENDINGS = List.of(".yaml", ".yml", ".json", ".scxml", ".xml");

    private final Path root;
    private final Consumer<UncheckedIOException> onUnreadable;
    private final List<Path> files = new ArrayList<>();

    private FolderListing(Path root, Consumer<UncheckedIOException> unreadable) {
        this.root = root;
        this.onUnreadable = unreadable;
    }

    /**
     * Returns the files in the order of their paths.
     *
     * @param unreadable receives an exception for each file or folder that cannot be read; the rest is still listed
     */
    static List<Path> of(Path folder, Consumer<UncheckedIOException> unreadable) {
        FolderListing listing = new FolderListing(folder, unreadable);
        try {
            Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, listing);
        } catch (IOException e) {
            listing.report(folder, e);
        }
        return listing.files.stream().sorted().toList();
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        return isHidden(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        // Pipes and devices are skipped, because reading one could block forever.
        if (!isHidden(file) && !attributes.isOther() && ENDINGS.stream().anyMatch(name::endsWith)) {
            files.add(file);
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

    private boolean isHidden(Path path) {
        return !path.equals(root) && String.valueOf(path.getFileName()).startsWith(".");
    }

    private void report(Path path, IOException failure) {
        onUnreadable.accept(
                new UncheckedIOException("cannot read " + path + ": " + MessageText.cause(failure), failure));
    }
}
