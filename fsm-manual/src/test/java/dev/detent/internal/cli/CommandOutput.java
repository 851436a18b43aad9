package dev.detent.internal.cli;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** The exit status of a call of the command in this process, and all that a terminal would show. */
public record CommandOutput(int status, String text) {
    public static CommandOutput of(String... arguments) {
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        int status = Fsm.run(arguments, InputStream.nullInputStream(), both, both);
        return new CommandOutput(status, both.toString(StandardCharsets.UTF_8).replace(System.lineSeparator(), "\n"));
    }
}
