package dev.detent.internal.console.http;

/** Thrown to answer a request with an error page. The message says what the visitor can do. */
public final class RequestException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final String title;

    public RequestException(int status, String title, String advice) {
        super(advice, null, false, false);
        this.status = status;
        this.title = title;
    }

    public static RequestException malformed(String why) {
        return new RequestException(400, "This address cannot be used", why);
    }

    public int status() {
        return status;
    }

    public String title() {
        return title;
    }
}
