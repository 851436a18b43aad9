package dev.detent.internal.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Serves pages on 127.0.0.1 to whoever knows a random token. The token is the first segment of every path, and not a
 * cookie, because a browser sends a cookie to every port of a host.
 */
public final class LoopbackServer implements AutoCloseable {
    /** The names that no other site can make its own through DNS. The port is free, as a tunnel may change it. */
    private static final Pattern LOCAL_HOST = Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d{1,5})?");

    private static final int MAX_FORM_BYTES = 2 << 20;
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(5);

    private final String token = BrowserKey.newSecret();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> new Thread(task, "detent-console"));
    private final HttpServer server;
    private final Visitor visitor;
    private final Function<Request, Response> pages;

    private LoopbackServer(HttpServer server, boolean allowsWrites, Function<Request, Response> pages) {
        this.server = server;
        this.pages = pages;
        visitor = new Visitor(new BrowserKey(BrowserKey.newSecret()), Optional.empty(), allowsWrites, Map.of());
    }

    public static LoopbackServer start(int port, boolean allowsWrites, Function<Request, Response> pages) {
        try {
            HttpServer http = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
            LoopbackServer started = new LoopbackServer(http, allowsWrites, pages);
            http.createContext("/", started::exchange);
            http.setExecutor(started.threads);
            http.start();
            return started;
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot listen on port " + port + ": " + failure.getMessage(), failure);
        }
    }

    public URI address() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/" + token + "/");
    }

    private void exchange(HttpExchange exchange) throws IOException {
        try (exchange) {
            Response response = answer(exchange);
            response.headers().forEach(exchange.getResponseHeaders()::set);
            boolean hasBody =
                    response.body().length > 0 && !exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(response.status(), hasBody ? response.body().length : -1);
            if (hasBody) {
                exchange.getResponseBody().write(response.body());
            }
        }
    }

    private Response answer(HttpExchange exchange) throws IOException {
        if (!LOCAL_HOST
                .matcher(requireNonNullElse(exchange.getRequestHeaders().getFirst("Host"), ""))
                .matches()) {
            return Response.text(403, "The console answers only as 127.0.0.1 or localhost.");
        }
        List<String> segments = List.of(exchange.getRequestURI().getRawPath().split("/", 3));
        if (segments.size() < 2 || !BrowserKey.areEqual(token, segments.get(1))) {
            return Response.text(
                    403, "Open the whole address that the console printed when it started. It is new for each start.");
        }
        if (segments.size() == 2) {
            return Response.redirect(token + "/");
        }
        byte[] form = exchange.getRequestBody().readNBytes(MAX_FORM_BYTES + 1);
        if (form.length > MAX_FORM_BYTES) {
            return Response.text(413, "A form may have 2 MiB at most.");
        }
        String query = requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
        Map<String, List<String>> parameters = new LinkedHashMap<>();
        try {
            Address.readInto(parameters, query);
            Address.readInto(parameters, new String(form, UTF_8));
        } catch (IllegalArgumentException malformed) {
            return Response.text(400, "The request has a % that begins no escape.");
        }
        return pages.apply(new Request(
                exchange.getRequestMethod(),
                segments.get(2),
                query,
                parameters,
                exchange.getRequestHeaders().getFirst(Request.FETCH_SITE),
                visitor));
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
        try {
            threads.awaitTermination(CLOSE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
    }
}
