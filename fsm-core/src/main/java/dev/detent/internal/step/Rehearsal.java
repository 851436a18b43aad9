package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.Outcome;
import dev.detent.PermanentFailureException;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.table.TaskPlan;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An instance for which time passes, and tasks end, only on cue. */
public final class Rehearsal<S, E, C> extends Interpreter<S, E, C> {
    private final Consumer<Duration> clock;
    private final Consumer<Outcome.Applied<S, E>> applied;

    /**
     * @param clock moves the program's clock on
     * @param applied hears of each step, the start too
     */
    public Rehearsal(
            Program<S, E, C> program,
            @Nullable C context,
            Position position,
            Consumer<Duration> clock,
            Consumer<Outcome.Applied<S, E>> applied) {
        super(program, context, position);
        this.clock = clock;
        this.applied = applied;
    }

    public void start() {
        applied.accept(requireNonNull(stepStart()));
    }

    public Outcome<S, E> send(E event, @Nullable Object payload) {
        catchUp();
        Outcome<S, E> outcome = requireNonNull(stepEvent(event, payload));
        if (outcome instanceof Outcome.Applied<S, E> step) {
            applied.accept(step);
        }
        return outcome;
    }

    public void pass(Duration time) {
        clock.accept(time);
        catchUp();
    }

    /** The tasks that are running, by their states' written order. */
    public List<Launch<C>> running() {
        return agenda().jobs().stream()
                .filter(Job::isWaiting)
                .sorted(Comparator.comparingInt(Job::state))
                .map(job -> new Launch<>(this, job))
                .toList();
    }

    /**
     * Ends the first running task of the cue's name; a failure is for good. Returns false if none is running.
     *
     * @throws BadValueException if a result does not fit; the task then goes on
     */
    public boolean end(Cue cue) {
        catchUp();
        Launch<C> launch = running().stream()
                .filter(attempt -> attempt.task().equals(cue.name()))
                .findFirst()
                .orElse(null);
        if (launch == null) {
            return false;
        }
        Map<String, Object> given = requireNonNullElse(cue.payload(), Map.of());
        if (cue.kind() == Cue.Kind.DONE) {
            int state = agenda().job(launch.key()).orElseThrow().state();
            receive(
                    launch.succeeded(Payloads.fields(
                            program.table.schedule().taskOf(state).result(), given)),
                    now());
        } else {
            String error = (String) TaskPlan.ERROR.accept(given.getOrDefault(TaskPlan.ERROR.name(), "failed"));
            receive(launch.failed(new PermanentFailureException(error)), now());
        }
        catchUp();
        return true;
    }

    private void catchUp() {
        while (agenda().nextStep() <= now()) {
            Optional.ofNullable(stepDue()).ifPresent(applied);
        }
    }

    @Override
    protected String idOrNull() {
        return "rehearsal";
    }
}
