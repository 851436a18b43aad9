package dev.detent.internal.console.author;

import dev.detent.Limit;
import dev.detent.dsl.Workflows;
import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.RequestException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The files that the console was started with, and those in its folders. No request can name any other. Thread-safe.
 */
public final class WatchedFiles {
    private final List<Path> filesAndFolders;
    private final Map<Limit, Integer> limits;
    private final Map<String, WatchedFile> known = new ConcurrentHashMap<>();

    public WatchedFiles(List<Path> filesAndFolders, Map<Limit, Integer> limits) {
        this.filesAndFolders = filesAndFolders;
        this.limits = limits;
    }

    /**
     * Returns the files, for which the folders are searched again. A file that was found once stays for as long as it
     * exists, since a mistake may keep it from being recognized as a workflow.
     */
    List<WatchedFile> all() {
        Stream<Path> stillThere = known.keySet().stream().map(Path::of).filter(Files::exists);
        return Stream.concat(filesAndFolders.stream().flatMap(WatchedFiles::filesAt), stillThere)
                .distinct()
                .sorted()
                .map(file -> known.computeIfAbsent(file.toString(), name -> new WatchedFile(file, limits)))
                .toList();
    }

    private static Stream<Path> filesAt(Path path) {
        try {
            return Files.isDirectory(path) ? Workflows.filesIn(path, skipped -> {}).stream() : Stream.of(path);
        } catch (UncheckedIOException unreadable) {
            throw new RequestException(500, "A folder cannot be read", String.valueOf(unreadable.getMessage()));
        }
    }

    WatchedFile of(Request request) {
        String path = request.required("path");
        return Optional.ofNullable(known.get(path))
                .or(() ->
                        all().stream().filter(file -> file.name().equals(path)).findFirst())
                .orElseThrow(() -> new RequestException(
                        404, "There is no such file", "The console shows only the files that it was started with."));
    }
}
