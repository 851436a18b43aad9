package dev.detent.console;

import java.net.URI;

/** A {@link Console} that is being served. */
public interface ConsoleServer extends AutoCloseable {
    /** Returns the address to open. Whoever has it, and can reach this machine's loopback interface, has access. */
    URI address();

    /** Stops listening, and waits a few seconds for the requests that have begun. */
    @Override
    void close();
}
