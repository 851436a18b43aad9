package dev.detent.internal.console.operate;

import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.RequestException;
import dev.detent.internal.console.view.Words;
import dev.detent.jdbc.InstanceQuery;
import dev.detent.jdbc.Operator;
import dev.detent.jdbc.OperatorResult;
import dev.detent.jdbc.StoredInstance;
import dev.detent.model.WorkflowModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An operator's action, with the words in which the pages speak of it. */
public enum Repair {
    RETRY("retried", "Parked work becomes due at once. A task keeps its key."),
    MOVE(
            "moved",
            "The instance is put in other states, and no guard or action runs. Timers, tasks and children stop and"
                    + " begin as in a step."),
    SET("changed", "Data fields get new values. Deadlines follow the fields that they read."),
    PAUSE("paused", "Events are refused, and no timer or task runs, until the instance is resumed."),
    RESUME("resumed", "Whatever became due during the pause runs, in order of time."),
    CANCEL(
            "canceled",
            "The instance ends where it is. Its work stops, its children are canceled, and its tasks are undone."
                    + " This cannot be taken back.");

    private final String participle;
    private final String effect;

    Repair(String participle, String effect) {
        this.participle = participle;
        this.effect = effect;
    }

    static Optional<Repair> named(String word) {
        return Stream.of(values()).filter(repair -> repair.word().equals(word)).findFirst();
    }

    static Repair of(Request request) {
        return named(request.required("action")).orElseThrow(() -> RequestException.malformed("It names no action."));
    }

    public String word() {
        return Words.lowerCase(this);
    }

    public String label() {
        return this == SET ? "Change data" : Words.capitalized(this);
    }

    public String participle() {
        return participle;
    }

    public String effect() {
        return effect;
    }

    /** Returns whether the action needs nothing but an id, and so can be taken on many instances. */
    boolean isForMany() {
        return this != MOVE && this != SET;
    }

    OperatorResult take(
            Operator<String> operator, String id, List<String> states, Map<String, @Nullable Object> values) {
        return switch (this) {
            case RETRY -> operator.retry(id);
            case MOVE -> operator.move(id, states);
            case SET -> operator.set(id, values);
            case PAUSE -> operator.pause(id);
            case RESUME -> operator.resume(id);
            case CANCEL -> operator.cancel(id);
        };
    }

    /** Returns whether the action is not bound to be refused for an instance of a query that it has narrowed. */
    boolean suits(StoredInstance instance, WorkflowModel model) {
        boolean isDone = instance.isCanceled()
                || instance.states().stream()
                        .allMatch(name -> model.state(name)
                                .filter(state ->
                                        state.isFinal() && state.parent().isEmpty())
                                .isPresent());
        return switch (this) {
            case PAUSE -> !isDone && !instance.isPaused();
            case CANCEL -> !isDone;
            default -> true;
        };
    }

    InstanceQuery<String> narrow(InstanceQuery<String> query) {
        return this == RETRY ? query.parked() : this == RESUME ? query.paused() : query;
    }
}
