package dev.detent.internal.expr;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.time.Durations;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values of some sensitive fields, which this class removes from text that Detent did not write, such as the
 * message of a user's exception. This class is immutable.
 *
 * <p>A value is found as Java, JSON and Detent's own messages spell it, in either case. A value that has been changed
 * in another way, such as the last four digits of a card, is not found.
 */
public final class SensitiveValues {
    /** The text that is shown in place of a sensitive value. */
    public static final String MASK = "***";

    public static final SensitiveValues NONE = new SensitiveValues(Set.of());

    /**
     * A shorter spelling is masked only where it stands alone. Otherwise the value 1 or "a" would make any text
     * unreadable, and the places of the masks would give the value away.
     */
    private static final int MIN_LENGTH_WITHIN_WORDS = 4;

    private final Set<String> spellings;

    private SensitiveValues(Set<String> spellings) {
        this.spellings = spellings;
    }

    /**
     * Returns the values under the same keys, with the mask in place of each value of a sensitive field. A value under
     * a former name of such a field is masked too.
     */
    public static Map<String, Object> masked(List<Field> fields, Map<String, ?> values) {
        Map<String, Object> shown = new LinkedHashMap<>(values);
        sensitiveNames(fields).forEach(name -> shown.replace(name, MASK));
        return Collections.unmodifiableMap(shown);
    }

    /** Returns the values that the map has for the sensitive fields among the given fields. */
    public static SensitiveValues of(List<Field> fields, Map<String, ?> values) {
        return NONE.and(fields, values);
    }

    /** Returns these values, and those that the map has for the sensitive fields among the given fields. */
    public SensitiveValues and(List<Field> fields, Map<?, ?> values) {
        return with(fields.stream()
                .filter(Field::sensitive)
                .flatMap(field -> namesOf(field).flatMap(name -> spellingsOf(field, values.get(name)))));
    }

    /**
     * Returns these values, and the whole message of each exception in the failure. This is for a failure to read a
     * sensitive field, whose value is therefore unknown and may be anywhere in those messages.
     */
    public SensitiveValues andMessagesOf(Throwable failure) {
        return with(RedactedCopyException.allWithin(failure).stream()
                .flatMap(each -> Stream.ofNullable(each.getMessage())));
    }

    private SensitiveValues with(Stream<String> more) {
        Set<String> all = new HashSet<>(spellings);
        more.filter(spelling -> !spelling.isBlank()).forEach(all::add);
        return all.size() == spellings.size() ? this : new SensitiveValues(all);
    }

    private static Stream<String> sensitiveNames(List<Field> fields) {
        return fields.stream().filter(Field::sensitive).flatMap(SensitiveValues::namesOf);
    }

    private static Stream<String> namesOf(Field field) {
        return Stream.concat(Stream.of(field.name()), field.formerNames().stream());
    }

    /**
     * Returns the spellings of a value as it was given, and as its field reads it. The two differ for the user's own
     * objects in a list, and for a number, a timestamp or a duration that is given as text.
     */
    private static Stream<String> spellingsOf(Field field, @Nullable Object given) {
        try {
            return given == null || Optional.empty().equals(given)
                    ? Stream.empty()
                    : Stream.concat(spellingsOf(given), spellingsOf(field.accept(given)));
        } catch (RuntimeException misfit) {
            return spellingsOf(given);
        }
    }

    private static Stream<String> spellingsOf(@Nullable Object value) {
        if (value == null || Field.NO_VALUE.equals(value)) {
            return Stream.empty();
        }
        if (value instanceof Optional<?> wrapped) {
            return spellingsOf(wrapped.orElse(null));
        }
        if (value instanceof Collection<?> items) {
            return items.stream().flatMap(SensitiveValues::spellingsOf);
        }
        if (value instanceof Map<?, ?> components) {
            return spellingsOf(components.values());
        }
        if (value instanceof Duration length) {
            return Stream.of(length.toString(), Durations.format(length));
        }
        if (value instanceof BigDecimal number && ValueConversion.bounded(number) != null) {
            return Stream.of(
                    number.toString(),
                    number.toPlainString(),
                    number.stripTrailingZeros().toPlainString());
        }
        String text = value.toString();
        return Stream.of(
                text,
                text.strip(),
                MessageText.printable(text),
                unquoted(MessageText.quote(text)),
                unquoted(StringLiterals.write(text)));
    }

    private static String unquoted(String text) {
        return text.substring(1, text.length() - 1);
    }

    /** Returns the text with the mask in place of each of these values. Values that overlap share one mask. */
    public String redact(String text) {
        BitSet hidden = new BitSet();
        for (String spelling : spellings) {
            Matcher found = Pattern.compile(spelling, Pattern.LITERAL | Pattern.CASE_INSENSITIVE)
                    .matcher(text);
            while (found.find()) {
                if (spelling.length() >= MIN_LENGTH_WITHIN_WORDS
                        || !(continuesWord(text, found.start() - 1) || continuesWord(text, found.end()))) {
                    hidden.set(found.start(), found.end());
                }
            }
        }
        StringBuilder redacted = new StringBuilder();
        int shownFrom = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(shownFrom)) {
            redacted.append(text, shownFrom, start).append(MASK);
            shownFrom = hidden.nextClearBit(start);
        }
        return redacted.append(text, shownFrom, text.length()).toString();
    }

    private static boolean continuesWord(String text, int index) {
        return index >= 0 && index < text.length() && Character.isLetterOrDigit(text.charAt(index));
    }

    /**
     * Returns the failure itself if none of its messages contains one of these values, and otherwise a redacted copy to
     * log in its place. Causes and suppressed exceptions count, and so do the values that have been {@linkplain
     * #attachTo attached} to any of them.
     */
    public Throwable redact(Throwable failure) {
        List<Throwable> all = RedactedCopyException.allWithin(failure);
        SensitiveValues values = with(all.stream()
                .flatMap(each -> each instanceof QuotedValues quoted ? quoted.spellings() : Stream.empty()));
        return values.areQuotedBy(all)
                ? RedactedCopyException.copyOf(
                        all.stream()
                                .filter(each -> !(each instanceof QuotedValues))
                                .toList(),
                        values::redact)
                : failure;
    }

    /**
     * Attaches these values to a failure whose causes quote one of them. Whoever logs the failure later can then redact
     * it, although a failed step has by then discarded its payload and the data that it set.
     */
    public <T extends Throwable> T attachTo(T failure) {
        if (areQuotedBy(RedactedCopyException.allWithin(failure))) {
            failure.addSuppressed(new QuotedValues(spellings));
        }
        return failure;
    }

    private boolean areQuotedBy(List<Throwable> failures) {
        return !spellings.isEmpty()
                && failures.stream()
                        .flatMap(RedactedCopyException::textsOf)
                        .anyMatch(text -> !redact(text).equals(text));
    }

    /** Carries values as a suppressed exception. The values are neither printed nor serialized. */
    private static final class QuotedValues extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient @Nullable Set<String> spellings;

        QuotedValues(Set<String> spellings) {
            super("the cause quotes a sensitive value, which Detent masks in its own logs", null, false, false);
            this.spellings = spellings;
        }

        Stream<String> spellings() {
            return spellings == null ? Stream.empty() : spellings.stream();
        }
    }
}
