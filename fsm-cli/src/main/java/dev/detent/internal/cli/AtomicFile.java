package dev.detent.internal.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Replaces a file in one move, so that it is always either the old one or the whole new one. */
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
        Path draft = target.resolveSibling(".fsm-" + UUID.randomUUID() + ".tmp");
        try {
            Files.createFile(draft);
            PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            if (exists && old != null) {
                Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
            }
            Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
