package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.fsm;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.dsl.Workflows;
import dev.detent.internal.cli.terminal.ExitStatus;
import dev.detent.jdbc.TestDatabase;
import dev.detent.jdbc.WorkflowStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(180)
class ConsoleCommandTest {
    private final HttpClient client = HttpClient.newHttpClient();
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private Thread command;
    private String address;

    private void start(String... options) {
        String[] arguments =
                Stream.concat(Stream.of("console"), Stream.of(options)).toArray(String[]::new);
        command = new Thread(() -> Fsm.run(arguments, InputStream.nullInputStream(), out, err));
        command.start();
        await().atMost(Duration.ofMinutes(2)).until(() -> out.toString(UTF_8).endsWith("\n") || !command.isAlive());
        address = out.toString(UTF_8).strip();
        assertThat(address).as(err.toString(UTF_8)).matches("http://127\\.0\\.0\\.1:\\d+/[\\w-]+/");
    }

    @AfterEach
    void stop() throws InterruptedException {
        if (command != null) {
            command.interrupt();
            command.join();
        }
    }

    private String get(String page) throws Exception {
        return client.send(
                        HttpRequest.newBuilder(URI.create(address + page)).build(),
                        HttpResponse.BodyHandlers.ofString())
                .body();
    }

    private static List<String> all(String pattern, String page) {
        return Pattern.compile(pattern)
                .matcher(page)
                .results()
                .map(found -> found.group(1).replace("&amp;", "&"))
                .toList();
    }

    private void post(String page, String form) throws Exception {
        String hidden = all("type=\"hidden\" name=\"(\\w+\" value=\"[^\"]*)", get(page)).stream()
                .map(field -> field.split("\" value=\"", 2))
                .map(field -> "&" + field[0] + "=" + URLEncoder.encode(field[1], UTF_8))
                .collect(joining());
        var request = HttpRequest.newBuilder(URI.create(address + page))
                .POST(HttpRequest.BodyPublishers.ofString("actor=ops&reason=repair&stage=confirm" + form + hidden));
        assertThat(client.send(request.build(), HttpResponse.BodyHandlers.discarding())
                        .statusCode())
                .isIn(200, 303);
    }

    @Test
    void runsADemoWhoseTroubleCanAllBeRepairedAndLeavesNoFile() throws Exception {
        start("--demo", "--port", "0");
        assertThat(get("")).contains("Parked tasks", "Parked messages", "Stranded instances", "the account ***");
        String files = get("files");
        assertThat(files).contains("1 error").doesNotContain("warning");

        for (String id : all(">(payout-\\d+)<", get("instances?workflow=payout&parked=true"))) {
            post(
                    all("href=\"(action[^\"]*=set[^\"]*)", get("instance?workflow=payout&id=" + id))
                            .get(0),
                    "&change=account&value.account=DE89370400440532013000");
        }
        for (String id : all(">(payout-\\d+)<", get("instances?workflow=payout&state=ManualCheck"))) {
            post(
                    all("href=\"(action[^\"]*=move[^\"]*)", get("instance?workflow=payout&id=" + id))
                            .get(0),
                    "&state=Requested");
        }
        for (String retry : all("href=\"(bulk[^\"]*)", get(""))) {
            post(retry, "");
        }

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(get("")).contains("All is well."));
        stop();
        assertThat(Path.of(all("<code title=\"([^\"]*)", files).get(0))
                        .getParent()
                        .getParent())
                .doesNotExist();
    }

    @Test
    void showsADatabaseReadOnlyBesideFiles() throws Exception {
        try (TestDatabase database = new TestDatabase(TestDatabase.Kind.SQLITE)) {
            var workflow = Workflows.parse("{workflow: ticket, states: {Open: {accepting: true}}}")
                    .compile();
            try (var store = WorkflowStore.builder(workflow, database.pool())
                    .withoutWorkers()
                    .build()) {
                store.start("t-1");
            }

            start("--db", database.url(), Invocation.example("order").toString());

            assertThat(get("instances?workflow=ticket")).contains("t-1", "Read-only");
            assertThat(get("files")).contains("order.yaml");
            stop();
        }
    }

    @Test
    void startsWhileTheDatabaseIsDown() throws Exception {
        // A bound socket that does not listen refuses connections, and keeps its port from anyone else.
        try (Socket unused = new Socket()) {
            unused.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

            start("--db", "jdbc:postgresql://127.0.0.1:" + unused.getLocalPort() + "/shop?password=unspoken");

            assertThat(get("") + err)
                    .contains("The database is not answering", "the console keeps trying")
                    .doesNotContain("unspoken");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --port 0                  | say what to show: files, --db URL or --demo
            --demo pom.xml            | --demo has its own database and files
            --allow-writes pom.xml    | --allow-writes goes with --db
            --port 70000 pom.xml      | --port takes a number from 0 to 65535
            nowhere.yaml              | cannot open nowhere.yaml: no such file
            --db jdbc:sqlite:none.db  | cannot open none.db: no such file
            --db postgres://localhost | the database needs a URL that begins with jdbc:sqlite:
            """)
    void saysWhatIsWrongWithItsArguments(String arguments, String message) {
        Invocation call = fsm((Object[]) ("console " + arguments).split(" "));

        assertThat(call.status()).isEqualTo(ExitStatus.USAGE_ERROR);
        assertThat(call.err()).startsWith("fsm: " + message);
    }

    @Test
    void saysThatAPortIsInUse() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Invocation call = fsm("console", "--port", taken.getLocalPort(), Invocation.example("order"));

            assertThat(call.status()).isEqualTo(ExitStatus.USAGE_ERROR);
            assertThat(call.err()).startsWith("fsm: cannot listen on port " + taken.getLocalPort());
        }
    }
}
