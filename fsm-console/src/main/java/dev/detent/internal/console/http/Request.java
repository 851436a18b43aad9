package dev.detent.internal.console.http;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request from a visitor who has been let in.
 *
 * @param path the part of the path after the console's root, such as {@code instance}
 * @param query the address's query, still escaped
 * @param parameters those of the query, and then those of the form
 * @param fetchSite the browser's word for where the request comes from, if it has sent one
 */
public record Request(
        String method,
        String path,
        String query,
        Map<String, List<String>> parameters,
        @Nullable String fetchSite,
        Visitor visitor) {
    public static final String FETCH_SITE = "Sec-Fetch-Site";

    public boolean isPost() {
        return method.equals("POST");
    }

    /** Returns whether the request comes from one of the console's own forms. */
    public boolean hasCsrfToken() {
        return (fetchSite == null || fetchSite.equals("same-origin"))
                && BrowserKey.areEqual(visitor.key().csrfToken(), text(Visitor.CSRF_FIELD));
    }

    /** Returns the values of a parameter, followed by those that {@link Address#withEncrypted} has added. */
    public List<String> all(String name) {
        Stream<String> decrypted = parameters.getOrDefault(Address.ENCRYPTED + name, List.of()).stream()
                .map(value -> visitor.key()
                        .decrypt(value)
                        .orElseThrow(() -> new RequestException(
                                400,
                                "This address cannot be read here",
                                "It has a sensitive value, which was encrypted for another browser"
                                        + " or an earlier console. Enter the value again.")));
        return Stream.concat(parameters.getOrDefault(name, List.of()).stream(), decrypted)
                .toList();
    }

    public Optional<String> optional(String name) {
        return all(name).stream().findFirst();
    }

    /** Returns a parameter's value, or the empty text. */
    public String text(String name) {
        return optional(name).orElse("");
    }

    public boolean has(String name) {
        return !text(name).isEmpty();
    }

    public String required(String name) {
        return optional(name).orElseThrow(() -> RequestException.malformed("It lacks '" + name + "'."));
    }

    public long number(String name) {
        if (!required(name).matches("-?\\d{1,18}")) {
            throw RequestException.malformed("Its '" + name + "' is not a number.");
        }
        return Long.parseLong(required(name));
    }

    /** Returns the request's own address, which has nothing of a form that was posted. */
    public Address address() {
        Map<String, List<String>> ofQuery = new LinkedHashMap<>();
        Address.readInto(ofQuery, query);
        Address address = Address.of(path);
        for (var parameter : ofQuery.entrySet()) {
            address = address.withEach(parameter.getKey(), parameter.getValue());
        }
        return address;
    }

    /** Leaves the parameters out, because they may have sensitive values. */
    @Override
    public String toString() {
        return method + " " + path;
    }
}
