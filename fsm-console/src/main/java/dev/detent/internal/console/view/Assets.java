package dev.detent.internal.console.view;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.detent.internal.console.http.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The style sheets, the scripts and the icon, which are all in the jar. */
public final class Assets {
    private static final String FOLDER = "assets/";

    private static final Map<String, String> TYPES =
            Map.of("css", "text/css; charset=utf-8", "js", "text/javascript; charset=utf-8", "svg", "image/svg+xml");

    private static final Map<String, byte[]> CONTENTS = Stream.of(
                    "base.css", "pages.css", "diagram.css", "htmx.min.js", "console.js", "diagram.js", "icon.svg")
            .collect(toMap(name -> FOLDER + name, Assets::read));

    private Assets() {}

    private static byte[] read(String name) {
        try (InputStream in = Assets.class.getResourceAsStream("/dev/detent/internal/console/" + FOLDER + name)) {
            return requireNonNull(in, name).readAllBytes();
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    /** Returns an asset's address, which changes with the asset. */
    public static String href(String name) {
        return FOLDER + name + "?v=" + Integer.toHexString(Arrays.hashCode(CONTENTS.get(FOLDER + name)));
    }

    public static Optional<Response> at(String path) {
        return Optional.ofNullable(CONTENTS.get(path))
                .map(content ->
                        Response.asset(requireNonNull(TYPES.get(path.substring(path.lastIndexOf('.') + 1))), content));
    }
}
