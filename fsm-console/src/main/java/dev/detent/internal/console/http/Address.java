package dev.detent.internal.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The address of a page. All pages are in one folder, and names and ids are in the query, so an address is relative,
 * and is right under any prefix.
 */
public record Address(String path, List<Map.Entry<String, String>> parameters) {
    /** The prefix of the name of a parameter whose value is encrypted. */
    static final String ENCRYPTED = "encrypted.";

    public static Address of(String path) {
        return new Address(path, List.of());
    }

    public Address at(String otherPath) {
        return new Address(otherPath, parameters);
    }

    public Address with(String name, Object value) {
        return withEach(name, List.of(value.toString()));
    }

    public Address withIf(boolean isWanted, String name, Object value) {
        return isWanted ? with(name, value) : this;
    }

    public Address withEach(String name, List<String> values) {
        return new Address(
                path,
                Stream.concat(parameters.stream(), values.stream().map(value -> Map.entry(name, value)))
                        .toList());
    }

    public Address withAllOf(Address other) {
        return new Address(
                path,
                Stream.concat(parameters.stream(), other.parameters.stream()).toList());
    }

    /** Adds values that only this visitor's requests can read. */
    public Address withEncrypted(String name, List<String> values, Visitor visitor) {
        return withEach(
                ENCRYPTED + name, values.stream().map(visitor.key()::encrypt).toList());
    }

    public Address without(String name) {
        return new Address(
                path,
                parameters.stream()
                        .filter(parameter -> !parameter.getKey().equals(name))
                        .toList());
    }

    /** Reads a query or a form's body, and adds its parameters to the map. */
    public static void readInto(Map<String, List<String>> parameters, String encoded) {
        for (String pair : encoded.split("&", -1)) {
            int equals = pair.indexOf('=');
            if (equals > 0) {
                parameters
                        .computeIfAbsent(URLDecoder.decode(pair.substring(0, equals), UTF_8), name -> new ArrayList<>())
                        .add(URLDecoder.decode(pair.substring(equals + 1), UTF_8));
            }
        }
    }

    public String query() {
        return parameters.stream()
                .map(parameter -> URLEncoder.encode(parameter.getKey(), UTF_8) + "="
                        + URLEncoder.encode(parameter.getValue(), UTF_8))
                .collect(joining("&"));
    }

    public String href() {
        return (path.isEmpty() ? "./" : path) + (parameters.isEmpty() ? "" : "?" + query());
    }
}
