package dev.detent.cli;

import dev.detent.internal.cli.Fsm;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Runs the {@code fsm} command within the caller's JVM, and never exits that JVM. The exit status is 0 for success, 1
 * for a finding (such as an error in a workflow), and 2 for wrong arguments or a file that cannot be opened.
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

    /** Runs the command on the given streams, and returns its status. The output is UTF-8, and no stream is closed. */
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
