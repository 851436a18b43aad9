package dev.detent.internal.diagnostic;

import static dev.detent.internal.diagnostic.MessageText.quote;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a misspelt one most likely meant. */
public final class NameSuggester {
    private static final int MAX_EDITS = 3;
    private static final int MAX_NAME_LENGTH = 200;

    private NameSuggester() {}

    /** The first nearest candidate within one edit for every three letters, ignoring case. */
    public static Optional<String> nearest(String typed, Collection<String> candidates) {
        if (typed.length() > MAX_NAME_LENGTH) {
            return Optional.empty();
        }
        String wanted = typed.toLowerCase(Locale.ROOT);
        int allowed = Math.min(MAX_EDITS, wanted.length() / 3);
        String best = null;
        for (String candidate : candidates) {
            int longer = candidate.length() - wanted.length();
            // Short names get one edit only for a dropped letter: "pa" suggests "pay", but "B" does not suggest "A".
            int reach = best == null && wanted.length() == 2 && longer == 1 ? 1 : allowed;
            if (Math.abs(longer) <= reach) {
                int edits = distance(wanted, candidate.toLowerCase(Locale.ROOT));
                if (edits <= reach) {
                    best = candidate;
                    allowed = edits - 1;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** A line of help: the near name if there is one, else the choices, introduced by {@code plural}. */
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

    /** Edit distance, with a swap of neighbours counted as one edit. */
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
