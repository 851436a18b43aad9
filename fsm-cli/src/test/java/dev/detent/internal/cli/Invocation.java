package dev.detent.internal.cli;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One call of the command, in this process. */
record Invocation(int status, String out, String err) {
    static Invocation fsm(Object... arguments) {
        return withInput("", arguments);
    }

    static Invocation withInput(String input, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Fsm.run(
                Stream.of(arguments).map(Object::toString).toArray(String[]::new),
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                out,
                err);
        return new Invocation(status, text(out), text(err));
    }

    private static String text(ByteArrayOutputStream bytes) {
        return bytes.toString(StandardCharsets.UTF_8).replace(System.lineSeparator(), "\n");
    }

    static Path example(String name) {
        return Path.of("../fsm-examples/workflows", name + ".yaml");
    }

    static Path write(Path folder, String yaml) throws IOException {
        return Files.writeString(folder.resolve("w.yaml"), yaml);
    }

    List<String> lines() {
        return out.lines().toList();
    }
}
