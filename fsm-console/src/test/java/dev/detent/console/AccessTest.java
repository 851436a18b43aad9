package dev.detent.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.jdbc.TestDatabase;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who is let in, and who may write. The requests are written by hand, since a client would not send some of them. */
class AccessTest {
    private static final String CANCEL = "action?workflow=payout&id=a&action=cancel&revision=0";
    private static final String SIGNED = "stage=confirm&actor=ops&reason=duplicate";

    private final Payouts payouts = new Payouts(TestDatabase.Kind.SQLITE);
    private ConsoleServer server;

    @BeforeEach
    void serve() {
        payouts.deploy(Payouts.YAML);
        payouts.start("a");
        server = payouts.console().withWrites().serve(0);
    }

    @AfterEach
    void stop() {
        server.close();
        payouts.close();
    }

    private String send(String method, String path, String form, String... headers) throws IOException {
        URI address = server.address();
        List<String> lines = new ArrayList<>(
                List.of(method + " " + path + " HTTP/1.1", "Connection: close", "Content-Length: " + form.length()));
        lines.addAll(List.of(headers));
        if (lines.stream().noneMatch(line -> line.startsWith("Host:"))) {
            lines.add("Host: " + address.getAuthority());
        }
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            socket.getOutputStream().write((String.join("\r\n", lines) + "\r\n\r\n" + form).getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private String get(String page, String... headers) throws IOException {
        return send("GET", server.address().getPath() + page, "", headers);
    }

    private String post(String page, String form, String... headers) throws IOException {
        return send("POST", server.address().getPath() + page, form, headers);
    }

    private String csrfField() throws IOException {
        return "&csrf="
                + Pattern.compile("name=\"csrf\" value=\"([^\"]+)")
                        .matcher(get("instances?workflow=payout"))
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1);
    }

    @Test
    void takesAnActionThatHasTheTokenAndTheCsrfToken() throws IOException {
        assertThat(post(CANCEL, SIGNED + csrfField(), "Sec-Fetch-Site: same-origin"))
                .startsWith("HTTP/1.1 303");
        assertThat(payouts.actionsOn("a")).containsExactly("CANCELED ops: duplicate");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/", "/workflow?workflow=payout", "/assets/base.css", "/AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA/", "/./"
            })
    void refusesARequestWithoutTheToken(String path) throws IOException {
        assertThat(send("GET", path, ""))
                .startsWith("HTTP/1.1 403")
                .doesNotContain("payout", server.address().getPath());
    }

    @Test
    void hasANewTokenEachTimeAndListensOnLoopback() {
        try (ConsoleServer other = payouts.console().serve(0)) {
            assertThat(other.address().toString()).matches("http://127\\.0\\.0\\.1:\\d+/[\\w-]{32}/");
            assertThat(other.address().getPath()).isNotEqualTo(server.address().getPath());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"example.test", "127.0.0.1.example.test", "localhost.example.test:80", ""})
    void refusesAnotherHost(String host) throws IOException {
        assertThat(get("", "Host: " + host)).startsWith("HTTP/1.1 403").doesNotContain("payout");
    }

    @Test
    void answersAsLocalhostOnTheOtherPortOfATunnel() throws IOException {
        assertThat(get("", "Host: localhost:9000"))
                .startsWith("HTTP/1.1 200")
                .contains("payout", "default-src 'none'", "frame-ancestors 'none'");
    }

    @Test
    void refusesAPostWithoutItsCsrfToken() throws IOException {
        assertThat(List.of(
                        post(CANCEL, SIGNED),
                        post(
                                CANCEL,
                                SIGNED + "&csrf=" + server.address().getPath().replace("/", "")),
                        post(CANCEL, SIGNED + csrfField(), "Sec-Fetch-Site: cross-site"),
                        post("bulk?workflow=payout&action=cancel", SIGNED + "&targets=0%3Da")))
                .allMatch(answer -> answer.startsWith("HTTP/1.1 403"));
        assertThat(payouts.actionsOn("a")).isEmpty();
    }

    @Test
    void takesNoActionForAnotherMethod() throws IOException {
        String all = CANCEL + "&" + SIGNED + csrfField();

        assertThat(get(all)).startsWith("HTTP/1.1 200");
        assertThat(send("PUT", server.address().getPath() + all, "")).startsWith("HTTP/1.1 405");
        assertThat(payouts.actionsOn("a")).isEmpty();
    }

    @Test
    void refusesAWriteWhenReadOnly() throws IOException {
        server.close();
        server = payouts.console().serve(0);

        assertThat(List.of(
                        post(CANCEL, SIGNED + csrfField()),
                        post("bulk?workflow=payout&action=cancel", SIGNED + "&targets=0%3Da" + csrfField())))
                .allMatch(answer -> answer.startsWith("HTTP/1.1 403") && answer.contains("This console is read-only"));
        assertThat(payouts.actionsOn("a")).isEmpty();
    }

    @Test
    void refusesAnActionWithoutAReason() throws IOException {
        assertThat(post(CANCEL, "stage=confirm&actor=ops&reason=+" + csrfField()))
                .startsWith("HTTP/1.1 422");
        assertThat(post("bulk?workflow=payout&action=cancel", "actor=ops&targets=0%3Da" + csrfField()))
                .startsWith("HTTP/1.1 422");
        assertThat(payouts.actionsOn("a")).isEmpty();
    }

    @Test
    void showsNoFileButThoseItWasGiven(@TempDir Path folder) throws IOException {
        Path given = Files.writeString(folder.resolve("given.yaml"), "states: {A: {final: true}}");
        Path other = Files.writeString(folder.resolve("other.yaml"), "states: {Unspoken: {final: true}}");
        server.close();
        server = Console.create().withFiles(List.of(given)).serve(0);

        assertThat(get("file?path=" + given)).startsWith("HTTP/1.1 200");
        assertThat(get("file?path=" + other)).startsWith("HTTP/1.1 404").doesNotContain("Unspoken");
    }

    @Test
    void putsNothingOfAPostedFormIntoAnAddress(@TempDir Path folder) throws IOException {
        Path broken = Files.writeString(folder.resolve("broken.yaml"), "states: [");
        server.close();
        server = payouts.console().withFiles(List.of(broken)).serve(0);

        assertThat(post("simulator?path=" + broken, "take=pay&payload.card=4111" + csrfField()))
                .startsWith("HTTP/1.1 200")
                .doesNotContain("card=4111", "csrf=");
    }
}
