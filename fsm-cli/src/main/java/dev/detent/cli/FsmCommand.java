package dev.detent.cli;

import dev.detent.internal.cli.Fsm;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Runs the {@code fsm} command within the caller's JVM, which it never ends. The status is 0 if all is well, 1 for a
 * finding, and 2 for a wrong call or a file that cannot be opened.
 *
 * <pre>{@code
 * assertEquals(0, FsmCommand.run("check", "--strict", "src/main/resources/workflows"));
 * }</pre>
 */
public final class FsmCommand {
    private FsmCommand() {}

    /** Runs the command on the standard streams, and returns its status. */
    public static int run(String... arguments) {
        return run(System.in, System.out, System.err, arguments);
    }

    /** Runs the command on these streams, and returns its status. The output is UTF-8, and no stream is closed. */
    public static int run(InputStream in, OutputStream out, OutputStream err, String... arguments) {
        return Fsm.run(arguments, in, out, err);
    }

    /**
     * Runs the command for a build tool that calls {@code main} within its own JVM, as Maven's {@code exec:java} does.
     *
     * @throws IllegalStateException if the status is not 0, so that the build fails
     */
    public static void main(String[] arguments) {
        int status = run(arguments);
        if (status != 0) {
            throw new IllegalStateException("fsm ended with status " + status + "; its output above says why");
        }
    }
}
