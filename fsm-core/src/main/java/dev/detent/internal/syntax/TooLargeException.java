package dev.detent.internal.syntax;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceSpan;
import java.util.Locale;

/** Thrown when a {@link Budget} runs out, which means that a limit has been exceeded. */
public final class TooLargeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Limit limit;
    private final String template;

    /** Creates the exception from a message template, which has {@code %,d} where the limit's value goes. */
    public TooLargeException(Limit limit, Limits limits, String template) {
        super(String.format(Locale.ROOT, template, limits.get(limit)));
        this.limit = limit;
        this.template = template;
    }

    public void report(Limits limits, SourceSpan place, Findings findings) {
        limits.report(limit, place, template, findings);
    }
}
