package dev.detent.kafka;

import dev.detent.Outcome;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.kafka.common.serialization.Serde;

/**
 * An {@link Outcome} in names alone, so that it can be read without the workflow. {@code toString} gives its JSON.
 *
 * <pre>{@code
 * orders.outcomes().filter((id, outcome) -> outcome.kind() == Kind.REFUSED).mapValues(StepOutcome::reason)
 * }</pre>
 */
public final class StepOutcome {
    /** What happened. */
    public enum Kind {
        STARTED,
        RESTORED,
        APPLIED,
        DEFERRED,
        REFUSED,
        /** A task succeeded after its state was left, or after it had ended. Nothing changed. */
        LATE,
        PURGED;

        String code() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Fields fields;

    StepOutcome(Fields fields) {
        this.fields = fields;
    }

    public static Serde<StepOutcome> serde() {
        return Utf8.serde(StepOutcome::new);
    }

    public Kind kind() {
        return Kind.valueOf(fields.text("outcome").toUpperCase(Locale.ROOT));
    }

    /** The instance's revision afterwards. */
    public long revision() {
        return fields.number("revision");
    }

    /** The state afterwards, as {@link dev.detent.InstanceView#state()} gives it. */
    public String state() {
        return fields.text("state");
    }

    /** The active leaves afterwards. */
    public List<String> states() {
        return fields.names("states");
    }

    /** Empty if no event began the step. */
    public Optional<String> event() {
        return fields.optionalText("event");
    }

    /** Of an applied step, as {@link Outcome.Applied#trigger()}; of a late result, {@code done:TASK}. */
    public Optional<String> trigger() {
        return fields.optionalText("trigger");
    }

    /** The state before an applied step. */
    public Optional<String> from() {
        return fields.optionalText("from");
    }

    public List<String> emitted() {
        return fields.names("emitted");
    }

    /** The held events that the step let go of. */
    public List<String> dropped() {
        return fields.names("dropped");
    }

    /** Of a refusal, as are {@link #reason()}, {@link #guard()} and {@link #allowed()}. */
    public Optional<Outcome.Why> why() {
        return fields.optionalText("why")
                .map(code -> Outcome.Why.valueOf(code.toUpperCase(Locale.ROOT).replace('-', '_')));
    }

    public Optional<String> reason() {
        return fields.optionalText("reason");
    }

    public Optional<String> guard() {
        return fields.optionalText("guard");
    }

    public List<String> allowed() {
        return fields.names("allowed");
    }

    /** The key of the task whose result was late. */
    public Optional<String> taskKey() {
        return fields.optionalText("key");
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
