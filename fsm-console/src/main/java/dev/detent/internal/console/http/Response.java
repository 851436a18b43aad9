package dev.detent.internal.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;

/**
 * An answer, with the headers that keep a page from loading anything from elsewhere, and from being framed or stored.
 */
public final class Response {
    private static final Map<String, String> SAFEGUARDS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    private final int status;
    private final Map<String, String> headers = new HashMap<>(SAFEGUARDS);
    private final byte[] body;

    private Response(int status, Map<String, String> headers, byte[] body) {
        this.status = status;
        this.headers.putAll(headers);
        this.body = body;
    }

    public static Response html(int status, String page) {
        return new Response(status, Map.of("Content-Type", "text/html; charset=utf-8"), page.getBytes(UTF_8));
    }

    public static Response text(int status, String line) {
        return new Response(status, Map.of("Content-Type", "text/plain; charset=utf-8"), (line + "\n").getBytes(UTF_8));
    }

    /** Returns a file that browsers may keep, because its address changes with its content. */
    public static Response asset(String type, byte[] content) {
        return new Response(200, Map.of("Content-Type", type, "Cache-Control", "private, max-age=31536000"), content);
    }

    public static Response redirect(String location) {
        return new Response(303, Map.of("Location", location), new byte[0]);
    }

    public static Response unchanged() {
        return new Response(204, Map.of(), new byte[0]);
    }

    public int status() {
        return status;
    }

    public Map<String, String> headers() {
        return headers;
    }

    public byte[] body() {
        return body;
    }
}
