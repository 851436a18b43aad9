package dev.detent.internal.diagnostic;

import static dev.detent.internal.diagnostic.MessageText.quote;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a user most likely meant by a misspelt name. */
public final class NameSuggester {
    private static final int MAX_EDITS = 3;
    private static final int MAX_NAME_LENGTH = 200;

    private NameSuggester() {}

    /**
     * Returns the candidate nearest to the typed name, ignoring case, or nothing if no candidate is near enough. One
     * edit is allowed for every three letters, up to {@code MAX_EDITS}. Among equally near candidates, the first wins.
     */
    public static Optional<String> nearest(String typed, Collection<String> candidates) {
        if (typed.length() > MAX_NAME_LENGTH) {
            return Optional.empty();
        }
        String wanted = typed.toLowerCase(Locale.ROOT);
        int allowed = Math.min(MAX_EDITS, wanted.length() / 3);
        String best = null;
        for (String candidate : candidates) {
            int extraLength = candidate.length() - wanted.length();
            // A two-letter name is allowed one edit, but only for a missing letter: "pa" suggests "pay", but "B" does
            // not suggest "A".
            int maxEdits = best == null && wanted.length() == 2 && extraLength == 1 ? 1 : allowed;
            if (Math.abs(extraLength) <= maxEdits) {
                int edits = distance(wanted, candidate.toLowerCase(Locale.ROOT));
                if (edits <= maxEdits) {
                    best = candidate;
                    allowed = edits - 1;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /**
     * Returns a line of help that suggests the nearest name if there is one, and otherwise lists the candidates. The
     * {@code plural} is the noun for the candidates, such as "events".
     */
    public static String help(String typed, Collection<String> candidates, String plural) {
        return nearest(typed, candidates)
                .map(NameSuggester::didYouMean)
                .orElseGet(() -> candidates.isEmpty()
                        ? "there are no " + plural
                        : "the " + plural + " are " + MessageText.list(candidates));
    }

    public static String didYouMean(String name) {
        return "did you mean " + quote(name) + "?";
    }

    /** Returns the edit distance between two strings, counting a swap of adjacent characters as one edit. */
    private static int distance(String a, String b) {
        int[] twoBack = new int[b.length() + 1];
        int[] previous = new int[b.length() + 1];
        int[] current = new int[b.length() + 1];
        Arrays.setAll(current, j -> j);
        for (int i = 1; i <= a.length(); i++) {
            int[] spare = twoBack;
            twoBack = previous;
            previous = current;
            current = spare;
            current[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replace = previous[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                current[j] = Math.min(replace, Math.min(previous[j], current[j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    current[j] = Math.min(current[j], twoBack[j - 2] + 1);
                }
            }
        }
        return current[b.length()];
    }
}
