package dev.detent.internal.verify.search;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What one stimulus did to one instance.
 *
 * @param verdict in words, the outcome of an event, or that the step failed
 * @param row the row that the instance is in afterwards
 * @param calls the calls of the user's Java, including those in a step that failed
 */
public record Observation(String verdict, List<Macrostep> steps, List<String> dropped, int row, List<JavaCall> calls) {
    static final String TAKEN = "takes it";
    static final String DEFERRED = "defers it";
    static final String BAD_PAYLOAD = "refuses its payload";
    public static final String FAILED = "fails";

    /** Returns the verdict for an event that the row refuses. The event's number is negative if it is unknown. */
    public static String refusal(Row row, int event) {
        List<Edge> edges = event < 0 ? List.of() : row.edgesOn(event);
        return edges.isEmpty()
                ? "refuses it"
                : edges.stream()
                        .map(edge -> edge.label().guards())
                        .filter(guards -> guards.size() == 1)
                        .map(guards -> guards.get(0).reason())
                        .filter(Objects::nonNull)
                        .findFirst()
                        .map(reason -> "refuses it because " + quote(reason))
                        .orElse("refuses it by a guard");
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
