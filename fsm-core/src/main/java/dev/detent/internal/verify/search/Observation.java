package dev.detent.internal.verify.search;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.Operation;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one stimulus did to one instance.
 *
 * @param verdict in words, the outcome of an event, or that the step failed
 * @param messages each emitted message, as {@link #message} writes it
 * @param row the row that the instance is in afterwards
 * @param calls the calls of the user's Java, including those in a step that failed
 */
public record Observation(
        String verdict,
        List<Macrostep> steps,
        List<String> messages,
        List<String> dropped,
        int row,
        List<JavaCall> calls) {
    static final String TAKEN = "takes it";
    static final String DEFERRED = "defers it";
    static final String REFUSED = "refuses it";
    static final String BAD_PAYLOAD = "refuses its payload";
    public static final String FAILED = "fails";

    /** Returns the verdict for an event that guards refuse, with the reason that one of them gives, if any. */
    static String refusalByGuard(@Nullable String reason) {
        return REFUSED + (reason == null ? " by a guard" : " because '" + reason + "'");
    }

    /** Returns a message as text, with its fields in alphabetical order. */
    static String message(String name, Map<String, Object> payload) {
        return payload.isEmpty() ? name : name + " " + MessageText.flowYaml(new TreeMap<>(payload));
    }

    /** Returns the names of the actions that ran, in order. */
    public List<String> actions() {
        return calls.stream()
                .filter(JavaCall::isAction)
                .map(call -> call.code().name())
                .toList();
    }

    public boolean isAccepted() {
        return verdict.equals(TAKEN) || verdict.equals(DEFERRED);
    }

    public Stream<Operation> operations(Operation.Kind kind) {
        return steps.stream().flatMap(step -> step.operations(kind));
    }
}
