package dev.detent.bench.soak.server;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The MariaDB that is installed, as by Debian's {@code mariadb-server-core} and {@code mariadb-client-core}. */
public final class MariaDbServer extends DatabaseServer {
    private static final String SERVER = "mariadbd";
    private static final String INSTALLER = "mariadb-install-db";

    public MariaDbServer(Workspace workspace) throws IOException {
        super(workspace);
        setUp(command(INSTALLER, "--skip-test-db", "--auth-root-authentication-method=normal"));
    }

    public static boolean isInstalled() {
        return find(SERVER).isPresent() && find(INSTALLER).isPresent();
    }

    /** Debian has the server in {@code /usr/sbin}, which is only on the path of root. */
    private static Optional<Path> find(String program) {
        String folders = "/usr/sbin" + File.pathSeparator + System.getenv().getOrDefault("PATH", "");
        return Stream.of(folders.split(File.pathSeparator))
                .map(folder -> Path.of(folder, program).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst();
    }

    private ProcessBuilder command(String program, String... options) {
        List<String> command = new ArrayList<>(List.of(
                find(program).orElseThrow().toString(),
                "--no-defaults",
                "--user=" + System.getProperty("user.name"),
                "--datadir=" + workspace.folder().resolve("mariadb")));
        command.addAll(List.of(options));
        return new ProcessBuilder(command);
    }

    @Override
    Process launch() throws IOException {
        return startLogged(
                command(
                        SERVER,
                        "--port=" + port(),
                        "--bind-address=127.0.0.1",
                        "--socket=" + workspace.folder().resolve("socket"),
                        "--skip-log-bin",
                        "--max-connections=200",
                        "--character-set-server=utf8mb4",
                        "--innodb-flush-log-at-trx-commit=1"),
                "KILL");
    }

    @Override
    String urlAt(int port) {
        return "jdbc:mariadb://127.0.0.1:" + port + "/soak?user=root&createDatabaseIfNotExist=true";
    }

    @Override
    String timeouts() {
        return "&socketTimeout=" + NETWORK_TIMEOUT.toMillis() + "&connectTimeout=" + NETWORK_TIMEOUT.toMillis();
    }
}
