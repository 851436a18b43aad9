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
 * Holds one reading of a file to a number of parts: values, elements, names, and the tokens of expressions. A part can
 * be written in two bytes and takes over a hundred in memory, so the size of the file alone does not bound that.
 */
public final class ReadingBudget {
    /** Later passes recurse, and this is what a thread's stack holds, whatever the limit on nesting. */
    public static final int MAX_DEPTH = 500;

    /** Workflows that people write or generate take more bytes than this for each part. */
    private static final int BYTES_FOR_A_PART = 8;

    private static final class SpentException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        SpentException() {
            super(null, null, false, false);
        }
    }

    private final Limits limits;
    private final Findings findings;
    private final int most;
    private long spent;

    private ReadingBudget(Limits limits, Findings findings) {
        this.limits = limits;
        this.findings = findings;
        // A lowered limit bounds the parts by itself, and stays exact for a file that is written tightly.
        most = Math.max(limits.get(Limit.FILE_SIZE), Limit.FILE_SIZE.defaultValue()) / BYTES_FOR_A_PART;
    }

    /** Runs a reading, which ends with a finding where its quota does. */
    public static <T> Optional<T> within(
            Limits limits, Findings findings, Function<ReadingBudget, Optional<T>> reading) {
        try {
            return reading.apply(new ReadingBudget(limits, findings));
        } catch (SpentException reported) {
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
        if (spent > most) {
            String message =
                    "the file has more than " + MessageText.count(most, "part") + " (values, names and operators),"
                            + " which is one for every " + BYTES_FOR_A_PART + " bytes that it may have";
            limits.report(Limit.FILE_SIZE, place, message, findings);
            throw new SpentException();
        }
    }

    /** Parses an expression, at a part for each token; empty after reporting why it is none. */
    public Optional<ParsedExpression> parse(SourceExcerpt text) {
        SourceSpan start = text.placeAt().apply(0);
        return ParsedExpression.parse(text, () -> spend(1, start), limits, findings);
    }

    /** Reports nesting past {@link #MAX_DEPTH}, of these things. */
    public void reportTooDeep(String things, SourceSpan place) {
        findings.add(
                DiagnosticCode.TOO_LARGE,
                place,
                things + " are nested more than " + MAX_DEPTH + " deep",
                "no setting raises this limit: nest them less deeply");
    }
}
