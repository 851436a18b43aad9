package dev.detent.internal.diagnostic;

import dev.detent.Limit;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The value in force for each {@link Limit}. */
public record Limits(Map<Limit, Integer> changed) {
    public static final Limits DEFAULT = new Limits(Map.of());

    public int get(Limit limit) {
        return changed.getOrDefault(limit, limit.defaultValue());
    }

    public Limits with(Limit limit, int value) {
        if (value < 1) {
            throw new IllegalArgumentException(
                    "the limit " + MessageText.kebabCase(limit) + " must be positive, not " + value);
        }
        Map<Limit, Integer> next = new HashMap<>(changed);
        next.put(limit, value);
        return new Limits(Map.copyOf(next));
    }

    /**
     * Reports that a limit was exceeded.
     *
     * @param message what was too large, with {@code %,d} where the limit's value goes
     */
    public void report(Limit limit, SourceSpan place, String message, Findings findings) {
        findings.add(
                DiagnosticCode.TOO_LARGE,
                place,
                String.format(Locale.ROOT, message, get(limit)),
                "raise the limit with --limit " + MessageText.kebabCase(limit) + "=N, or in Java with .limit(Limit."
                        + limit + ", n)");
    }

    /** Returns these limits with a part of the limit on work. */
    public Limits dividedBy(int parts) {
        return with(Limit.WORK, Math.max(1, get(Limit.WORK) / parts));
    }
}
