package dev.detent.jdbc;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.postgresql.Driver;

/**
 * A real PgBouncer in transaction mode, on loopback, in front of a test's schema. Without the program the test is
 * skipped, unless the property {@code detent.pgbouncer} names it, as it does in CI.
 */
public final class PgBouncer implements AutoCloseable {
    private final Process process;
    private final String url;

    public PgBouncer(TestDatabase database, Path folder) throws IOException {
        List<String> command = new ArrayList<>(List.of(program()));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--user=nobody");
        }
        int port = freePort();
        Properties server = Driver.parseURL(database.url(), null);
        String user = server.getProperty("user", System.getProperty("user.name"));
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                shop = host=%s port=%s dbname=%s user=%s %s connect_query='SET search_path = %s'
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                pool_mode = transaction
                default_pool_size = 3
                server_round_robin = 1
                ignore_startup_parameters = extra_float_digits
                """.formatted(
                        server.getProperty("PGHOST"),
                        server.getProperty("PGPORT"),
                        server.getProperty("PGDBNAME"),
                        user,
                        server.containsKey("password") ? "password=" + server.getProperty("password") : "",
                        server.getProperty("currentSchema"),
                        port));
        command.add(settings.toString());
        url = "jdbc:postgresql://127.0.0.1:" + port + "/shop?user=" + user;
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        awaitStart(process.inputReader());
    }

    /** Reads the log until it tells that the port is open, and then keeps its pipe from filling up. */
    private static void awaitStart(BufferedReader log) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String line = log.readLine(); line != null; line = log.readLine()) {
            if (line.contains("process up")) {
                Thread reader = new Thread(() -> discard(log));
                reader.setDaemon(true);
                reader.start();
                return;
            }
            lines.add(line);
        }
        throw new IllegalStateException("PgBouncer did not start: " + lines);
    }

    private static void discard(BufferedReader log) {
        try {
            log.transferTo(Writer.nullWriter());
        } catch (IOException closed) {
            // Stopping the process closes its log.
        }
    }

    private static String program() {
        Optional<String> program = Optional.ofNullable(System.getProperty("detent.pgbouncer"))
                .or(() -> Stream.concat(
                                Stream.of(System.getenv("PATH").split(File.pathSeparator)), Stream.of("/usr/sbin"))
                        .map(folder -> Path.of(folder, "pgbouncer"))
                        .filter(Files::isExecutable)
                        .map(Path::toString)
                        .findFirst());
        assumeTrue(program.isPresent(), "PgBouncer is not installed");
        return program.get();
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** The URL as the manual gives it, with no setting for the driver. */
    public String url() {
        return url;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
