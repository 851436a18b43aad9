package dev.detent.internal.definition;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.StringLiterals;
import dev.detent.internal.time.Delay;
import dev.detent.internal.time.Durations;
import dev.detent.internal.time.Timestamps;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The timer that a transition waits for, as it was written. It has either a delay or an expression.
 *
 * @param calendar the name of the working calendar that the timer follows, if any
 */
public record TimerDeclaration(
        Kind kind,
        @Nullable Delay delay,
        @Nullable ParsedExpression expression,
        @Nullable Name calendar) {
    /** Matches text that can only be meant as a duration, because no expression looks like it. */
    private static final Pattern LIKE_A_DURATION = Pattern.compile("[-+]?(?:[0-9.][\\w.,: ]*|PT?[0-9][\\w.]*)|");

    /** Matches text that can only be meant as a date or a time of day, even if there is no such date or time. */
    private static final Pattern LIKE_A_TIMESTAMP =
            Pattern.compile("(?i)[0-9]+-[0-9]+-[0-9][-+:.0-9TZ ]*|[0-9]{1,2}:[0-9]{2}[-+:.0-9Z ]*");

    private static final Pattern FRACTION_OF_A_DAY = Pattern.compile("\\.[0-9]*[1-9][0-9]* *[wd]");

    /** The keys that declare a timer. */
    public enum Kind {
        AFTER,
        AT,
        EVERY
    }

    /** Returns the timer that a text describes, or empty after a mistake in the text has been reported. */
    public static Optional<TimerDeclaration> read(
            Kind kind,
            SourceExcerpt written,
            @Nullable Name calendar,
            Function<SourceExcerpt, Optional<ParsedExpression>> parser,
            Findings findings) {
        String text = written.text().strip();
        SourceSpan place = written.place(0, written.text().length());
        boolean isLikeATimestamp = LIKE_A_TIMESTAMP.matcher(text).matches();
        if (kind == Kind.AT ? Durations.parseDelay(text).isPresent() : isLikeATimestamp && text.contains("-")) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    place,
                    quote(MessageText.kebabCase(kind)) + " must be a " + (kind == Kind.AT ? "timestamp" : "duration")
                            + ", but is " + quote(text),
                    kind == Kind.AT ? "write 'after' for a delay" : "write 'at' for a point in time");
            return Optional.empty();
        }
        if (kind == Kind.AT) {
            boolean isConstant = isLikeATimestamp || Timestamps.parse(text).isPresent();
            SourceExcerpt call = new SourceExcerpt("timestamp(" + StringLiterals.write(text) + ")", offset -> place);
            return parser.apply(isConstant ? call : written)
                    .map(time -> new TimerDeclaration(kind, null, time, calendar));
        }
        Optional<Delay> delay = Durations.parseDelay(text).filter(length -> !length.isZero());
        if (delay.isEmpty() && !LIKE_A_DURATION.matcher(text).matches()) {
            return parser.apply(written).map(length -> new TimerDeclaration(kind, null, length, calendar));
        }
        if (delay.isEmpty()) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    place,
                    quote(MessageText.kebabCase(kind)) + " must be a positive duration, but is "
                            + (text.isEmpty() ? "empty" : quote(text)),
                    Durations.FORMS + "; a timer also takes 2w and 1mo");
        } else if (calendar != null && FRACTION_OF_A_DAY.matcher(text).find()) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    place,
                    "a calendar counts only whole days and weeks, so " + quote(text) + " is ambiguous",
                    "write the rest in working hours, as in 1d4h");
            return Optional.empty();
        }
        return delay.map(
                length -> new TimerDeclaration(kind, calendar == null ? length.normalized() : length, null, calendar));
    }

    /** Returns the delay in its short form, or the text of the expression. */
    public String text() {
        return expression != null ? expression.text() : String.valueOf(delay);
    }

    /** Returns the length of a delay that is the same whenever it begins. */
    public Optional<Duration> fixedDelay() {
        return Optional.ofNullable(delay)
                .filter(length -> calendar == null && length.months() == 0)
                .map(Delay::withoutMonths);
    }
}
