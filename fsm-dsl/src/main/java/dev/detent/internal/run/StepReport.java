package dev.detent.internal.run;

import dev.detent.EmittedMessage;
import dev.detent.Outcome;
import dev.detent.testing.SimulatedStep;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one simulated step did.
 *
 * @param before the leaves that were active before the step
 * @param tasks the tasks and the undos that are running
 */
public record StepReport(
        Optional<String> name,
        Map<String, Object> payload,
        Instant now,
        Verdict verdict,
        List<String> before,
        List<String> states,
        List<String> actions,
        List<EmittedMessage> messages,
        List<String> dropped,
        Map<String, Object> data,
        List<String> tasks,
        List<String> parked,
        Map<String, List<String>> children,
        boolean isAccepting,
        boolean isDone)
        implements SimulatedStep {
    /**
     * The kind of outcome, with the cause of a refusal or a failure.
     *
     * @param allowed for a refusal, the events that the instance would have accepted
     */
    public record Verdict(
            Kind kind, Outcome.@Nullable Why why, @Nullable String reason, List<String> allowed) {
        static Verdict of(Kind kind) {
            return new Verdict(kind, null, null, List.of());
        }

        static Verdict refused(Outcome.Why why, @Nullable String reason, List<?> allowed) {
            return new Verdict(
                    Kind.REFUSED,
                    why,
                    reason,
                    allowed.stream().map(String::valueOf).toList());
        }
    }

    @Override
    public Kind kind() {
        return verdict.kind();
    }

    @Override
    public Optional<String> reason() {
        return Optional.ofNullable(verdict.reason());
    }
}
