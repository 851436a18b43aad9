package dev.detent.bench.startup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.bench.harness.Named;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** A command that is run at the root of the checkout, on this JDK, and what it must print. */
record Program(String name, List<String> command, String output) implements Named {
    private static final String JAVA_HOME = System.getProperty("java.home");

    /** The benchmarks' jar and their folder of classes are both in {@code fsm-bench/target}. */
    static final Path ROOT = Path.of(URI.create(Program.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toString()))
            .resolve("../../..")
            .normalize();

    static final Program DETENT = new Program(
            "detent",
            List.of("./fsm", "check", "fsm-examples/workflows/order.yaml"),
            "fsm-examples/workflows/order.yaml: ok (5 states)\n");

    /** Loaded from the folder of classes: opening the large jar would slow it, and flatter the ratio. */
    static final Program EMPTY_JVM = new Program(
            "empty-jvm",
            List.of(JAVA_HOME + "/bin/java", "-cp", "fsm-bench/target/classes", EmptyProgram.class.getName()),
            "");

    static final List<Program> ALL = List.of(DETENT, EMPTY_JVM);

    /** Throws unless the program prints its output and succeeds. */
    void run() throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(ROOT.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("JAVA_HOME", JAVA_HOME);
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        int status = process.waitFor();
        if (status != 0 || !printed.equals(output)) {
            throw new IllegalStateException(name + " printed '" + printed + "', and ended with status " + status);
        }
    }
}
