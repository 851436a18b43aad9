package dev.detent.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Makes small random changes to valid texts. The property {@code detent.cases} multiplies their number. */
final class Mutations {
    private static final Pattern TOKEN = Pattern.compile("(?s)[\\p{L}\\p{N}_]+| +|.");
    private static final List<String> ODD = List.of(
            "\t",
            "\r",
            "\n",
            "\0",
            "\uFEFF",
            "\u2028",
            "\u00A0",
            "\uD83D\uDE00",
            "\uD83D",
            "支",
            "\\",
            "\"",
            "'",
            "%s",
            "0",
            "-1",
            "2147483648",
            "9223372036854775807",
            "1e999",
            "1e-2147483647",
            "null");

    private final List<List<String>> samples;
    private final List<String> insertions = new ArrayList<>(ODD);

    /** @param spice pieces of the language to put in, beside those of the samples */
    Mutations(List<String> samples, String... spice) {
        this.samples = samples.stream()
                .map(sample ->
                        TOKEN.matcher(sample).results().map(MatchResult::group).toList())
                .toList();
        insertions.addAll(List.of(spice));
    }

    void forEach(int count, Consumer<String> property) {
        Random random = new Random(count);
        for (int left = count * Integer.getInteger("detent.cases", 1); left > 0; left--) {
            List<String> tokens = new ArrayList<>(any(samples, random));
            do {
                change(tokens, random);
            } while (random.nextInt(3) == 0 && !tokens.isEmpty());
            String text = String.join("", tokens);
            try {
                property.accept(text);
            } catch (AssertionError | RuntimeException | StackOverflowError failure) {
                throw new AssertionError("fails for:\n" + text, failure);
            }
        }
    }

    /** Changes of a word or a line mostly leave the syntax whole, and so reach the later passes. */
    private void change(List<String> tokens, Random random) {
        int at = random.nextInt(tokens.size());
        switch (random.nextInt(12)) {
            case 0 -> tokens.remove(at);
            case 1 -> tokens.add(at, any(insertions, random));
            case 2 -> tokens.set(at, any(any(samples, random), random));
            case 3 ->
                tokens.subList(at, Math.min(tokens.size(), at + 1 + random.nextInt(40)))
                        .clear();
            case 4 -> line(tokens, at).clear();
            case 5 -> line(tokens, at).addAll(List.copyOf(line(tokens, random.nextInt(tokens.size()))));
            case 6, 7 -> tokens.set(word(tokens, at), any(insertions, random));
            default -> tokens.set(word(tokens, at), tokens.get(word(tokens, random.nextInt(tokens.size()))));
        }
    }

    private static List<String> line(List<String> tokens, int at) {
        int end = tokens.subList(at, tokens.size()).indexOf("\n");
        return tokens.subList(tokens.subList(0, at).lastIndexOf("\n") + 1, end < 0 ? tokens.size() : at + end + 1);
    }

    private static int word(List<String> tokens, int from) {
        int at = from;
        while (at + 1 < tokens.size()
                && !Character.isLetterOrDigit(tokens.get(at).charAt(0))) {
            at++;
        }
        return at;
    }

    private static <T> T any(List<T> items, Random random) {
        return items.get(random.nextInt(items.size()));
    }
}
