package dev.detent.internal.expr;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Matches the name of an enum constant with an allowed value of a field, in either direction.
 *
 * <p>Two spellings match if they differ only in case and in what separates their words, so {@code VERY_FAST} matches
 * {@code very fast}. A symbol at either end is part of the value, and so is a break between two digits: {@code A} does
 * not match {@code A+}, and {@code V15} does not match {@code v1.5}.
 */
public final class EnumSpelling {
    /**
     * Matches leading and trailing underscores. A Java name cannot begin with a digit, so {@code _1} is the usual
     * constant for {@code 1}.
     */
    private static final Pattern OUTER_UNDERSCORES = Pattern.compile("^_++|(?<!_)_++$");

    private static final Pattern INNER_SEPARATORS =
            Pattern.compile("(?<=[\\p{L}\\p{M}\\p{N}])[^\\p{L}\\p{M}\\p{N}]++(?=[\\p{L}\\p{M}\\p{N}])");
    private static final Pattern SPACE_BESIDE_A_LETTER =
            Pattern.compile("(?<=[\\p{L}\\p{M}]) (?=[\\p{L}\\p{M}\\p{N}])|(?<=\\p{N}) (?=[\\p{L}\\p{M}])");

    private EnumSpelling() {}

    /** Returns the candidate that equals the name, or else the only one that matches it. */
    public static Optional<String> find(String name, Collection<String> candidates) {
        if (candidates.contains(name)) {
            return Optional.of(name);
        }
        String wanted = normalize(name);
        List<String> matches = candidates.stream()
                .filter(candidate -> normalize(candidate).equals(wanted))
                .toList();
        return matches.size() == 1 && !wanted.isEmpty() ? Optional.of(matches.get(0)) : Optional.empty();
    }

    private static String normalize(String name) {
        String words = INNER_SEPARATORS
                .matcher(OUTER_UNDERSCORES.matcher(name).replaceAll(""))
                .replaceAll(" ");
        return SPACE_BESIDE_A_LETTER.matcher(words).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
