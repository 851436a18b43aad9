package dev.detent.internal.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Replaces a file by an atomic rename, so that the file always has either its old content or all the new content. */
final class AtomicFile {
    private AtomicFile() {}

    static void write(Path path, String text) throws IOException {
        boolean exists = Files.exists(path);
        if (exists && !Files.isRegularFile(path)) {
            // A pipe or a device is written to, never replaced.
            Files.writeString(path, text);
            return;
        }
        if (exists && !Files.isWritable(path)) {
            throw new AccessDeniedException(path.toString());
        }
        Path target = exists ? path.toRealPath() : path.toAbsolutePath();
        Path temporary = target.resolveSibling(".fsm-" + UUID.randomUUID() + ".tmp");
        try {
            Files.createFile(temporary);
            PosixFileAttributeView targetView = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            if (exists && targetView != null) {
                Files.setPosixFilePermissions(
                        temporary, targetView.readAttributes().permissions());
            }
            Files.writeString(temporary, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }
}
