package dev.detent.internal.input;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import java.util.Optional;
import java.util.function.Function;

/**
 * Limits the number of parts that one reading of a file may produce. A part is a value, an element, a name or a token
 * of an expression. A part can be written in two bytes but takes over a hundred bytes of memory, so a limit on the size
 * of the file does not bound memory well enough.
 */
public final class ReadingBudget {
    /**
     * The deepest nesting that is read, whatever the configured limit on nesting. Later passes are recursive, and this
     * depth fits on a thread's stack.
     */
    public static final int MAX_DEPTH = 500;

    /**
     * The budget is one part for this many bytes of the limit on file size. Real workflows, whether written by hand or
     * generated, take more bytes than this for each part.
     */
    private static final int BYTES_PER_PART = 8;

    private static final class ReadingBudgetExceededException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        ReadingBudgetExceededException() {
            super(null, null, false, false);
        }
    }

    private final Limits limits;
    private final Findings findings;
    private final int maxParts;
    private long spent;

    private ReadingBudget(Limits limits, Findings findings) {
        this.limits = limits;
        this.findings = findings;
        // The budget never falls below its default. A lowered limit on file size already bounds the parts, and a
        // smaller budget would reject a densely written file that is within that limit.
        maxParts = Math.max(limits.get(Limit.FILE_SIZE), Limit.FILE_SIZE.defaultValue()) / BYTES_PER_PART;
    }

    /**
     * Runs {@code reading} with a new budget, and returns its result. If the budget runs out, the reading is stopped,
     * an error is reported, and the result is empty.
     */
    public static <T> Optional<T> within(
            Limits limits, Findings findings, Function<ReadingBudget, Optional<T>> reading) {
        try {
            return reading.apply(new ReadingBudget(limits, findings));
        } catch (ReadingBudgetExceededException reported) {
            return Optional.empty();
        }
    }

    public Limits limits() {
        return limits;
    }

    public long spent() {
        return spent;
    }

    public void spend(long parts, SourceSpan place) {
        spent += parts;
        if (spent > maxParts) {
            String message =
                    "the file has more than " + MessageText.count(maxParts, "part") + " (values, names and operators),"
                            + " which is one for every " + BYTES_PER_PART + " bytes of the file-size limit";
            limits.report(Limit.FILE_SIZE, place, message, findings);
            throw new ReadingBudgetExceededException();
        }
    }

    /**
     * Parses an expression, spending one part for each token. Reports an error and returns empty if the text is not a
     * valid expression.
     */
    public Optional<ParsedExpression> parse(SourceExcerpt text) {
        SourceSpan start = text.placeAt().apply(0);
        return ParsedExpression.parse(text, () -> spend(1, start), limits, findings);
    }

    /** Reports that {@code things}, such as "elements", are nested more than {@link #MAX_DEPTH} deep. */
    public void reportTooDeep(String things, SourceSpan place) {
        findings.add(
                DiagnosticCode.TOO_LARGE,
                place,
                things + " are nested more than " + MAX_DEPTH + " deep",
                "no setting raises this limit: nest them less deeply");
    }
}
