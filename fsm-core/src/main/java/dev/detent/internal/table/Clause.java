package dev.detent.internal.table;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.definition.Requirement;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.ParsedTemplate;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.expr.logic.GuardSemantics;
import dev.detent.internal.time.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One checked condition of a guard: the guard's {@code if}, or an entry of its {@code require}.
 *
 * @param reasonValues the checked expressions of the reason
 */
public record Clause(Expr condition, GuardSemantics.Denotation meaning, Requirement written, List<Expr> reasonValues) {
    /** A key that is equal for clauses that behave alike. The texts are empty if there is no reason. */
    public record Behaviour(GuardSemantics.Denotation meaning, List<String> reasonTexts, List<Expr> reasonValues) {}

    public Behaviour behaviour() {
        return new Behaviour(meaning, reasonTexts(), reasonValues);
    }

    public boolean hasReason() {
        return written.reason() != null;
    }

    private List<String> reasonTexts() {
        ParsedTemplate reason = written.reason();
        return reason == null ? List.of() : reason.texts();
    }

    /**
     * Returns the reason, or null if there is none. A value that comes from a sensitive field is masked. An expression
     * that fails is shown as it was written, because the event is refused all the same.
     *
     * @param valueOf gives the value of the expression at a position of {@link #reasonValues}
     */
    public @Nullable String reason(IntFunction<Object> valueOf) {
        ParsedTemplate reason = written.reason();
        if (reason == null) {
            return null;
        }
        StringBuilder text = new StringBuilder(reason.texts().get(0));
        for (int i = 0; i < reasonValues.size(); i++) {
            try {
                text.append(reasonValues.get(i).readsSensitiveField() ? SensitiveValues.MASK : shown(valueOf.apply(i)));
            } catch (ArithmeticException | BadValueException noValue) {
                text.append("${").append(reason.expressions().get(i)).append('}');
            }
            text.append(reason.texts().get(i + 1));
        }
        return text.toString();
    }

    private static String shown(Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(Clause::shown).collect(joining(", "));
        }
        if (value instanceof Duration length) {
            return Durations.format(length);
        }
        return value instanceof String || value instanceof Instant ? value.toString() : MessageText.flowValue(value);
    }

    /** Returns the name of the Java guard if the condition is only a call of that guard, or else its text. */
    public String name() {
        return written.condition().loneJavaGuard().orElseGet(written.condition()::text);
    }

    @Override
    public String toString() {
        return written.condition().text();
    }
}
