package dev.detent.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A Markdown file, parted into its fenced snippets and the lines outside them. */
record Page(Path file, List<String> prose, List<Snippet> snippets) {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    /** @param heading the last one above it */
    record Snippet(Path file, int line, String heading, String language, String text) {
        @Override
        public String toString() {
            return ROOT.relativize(file) + ":" + line;
        }
    }

    /** Those at the root and under docs. */
    static Stream<Page> all() {
        return Stream.of(ROOT, ROOT.resolve("docs"))
                .flatMap(folder -> Stream.of(folder.toFile().listFiles((parent, name) -> name.endsWith(".md"))))
                .sorted()
                .map(file -> read(file.toPath()));
    }

    static Stream<Snippet> allSnippets(String language) {
        return all().flatMap(page -> page.snippets(language));
    }

    static Page read(Path file) {
        List<String> lines = text(file).lines().toList();
        List<String> prose = new ArrayList<>();
        List<Snippet> snippets = new ArrayList<>();
        String heading = "";
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (line.startsWith("```")) {
                List<String> body = lines.stream()
                        .skip(i + 1)
                        .takeWhile(next -> !next.equals("```"))
                        .toList();
                snippets.add(new Snippet(file, i + 1, heading, line.substring(3), String.join("\n", body) + "\n"));
                i += body.size() + 1;
            } else {
                prose.add(line);
                heading = line.startsWith("#") ? line.replaceFirst("#+ ", "") : heading;
            }
        }
        return new Page(file, prose, snippets);
    }

    static Page readme() {
        return read(ROOT.resolve("README.md"));
    }

    static String text(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    Stream<Snippet> snippets(String language) {
        return snippets.stream().filter(snippet -> snippet.language().equals(language));
    }

    Snippet first(String language) {
        return snippets(language).findFirst().orElseThrow();
    }

    @Override
    public String toString() {
        return ROOT.relativize(file).toString();
    }
}
