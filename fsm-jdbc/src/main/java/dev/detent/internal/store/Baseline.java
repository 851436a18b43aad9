package dev.detent.internal.store;

import dev.detent.internal.sql.Change;
import dev.detent.internal.sql.Chore;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.sql.Texts;
import dev.detent.internal.step.Agenda;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.Job;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * An instance as it is stored, from which the next write is worked out.
 *
 * @param row null if it is not stored yet
 * @param agenda that of the row, as this version of the workflow reads it
 * @param upgrades whether reading the row has changed it
 */
record Baseline(@Nullable InstanceRow row, Agenda agenda, boolean upgrades) {
    /** A state may also have gained a timer or a task without the version being raised. */
    static Baseline ofLoaded(Interpreter<?, ?, ?> instance, @Nullable InstanceRow row, Table table) {
        boolean upgrades = row != null
                && (row.version() != table.version()
                        || (instance.hasAgenda() && !row.snapshot().equals(Texts.escaped(instance.snapshot()))));
        return new Baseline(row, instance.agenda(), upgrades);
    }

    boolean describes(Interpreter<?, ?, ?> instance) {
        return row != null && row.revision() == instance.revision() && !upgrades;
    }

    /** Returns when the stored instance entered the state. */
    Optional<Long> enteredAt(String state) {
        return Optional.ofNullable(row).map(stored -> stored.entered().get(state));
    }

    <S, E, C> Change changeTo(Interpreter<S, E, C> instance, Cause<S, E> cause, Engine<S, E, C> engine) {
        Table table = engine.table;
        InstanceRow after = new InstanceRow(
                instance.id(),
                table.version(),
                instance.revision(),
                ThreadLocalRandom.current().nextLong(),
                Texts.escaped(instance.snapshot()),
                entered(instance, cause.time(), engine));
        boolean isNewRevision = row == null || row.revision() != after.revision();
        // After an upgrade the stored chores are those of another version, so all of today's are written.
        Agenda stored = row == null || upgrades ? Agenda.NONE : agenda;
        boolean deadlineMoves = stored.nextStep() != instance.agenda().nextStep();

        List<Chore> added = new ArrayList<>();
        if (deadlineMoves && instance.agenda().nextStep() != Agenda.NEVER) {
            added.add(Chore.deadline(
                    after.id(), instance.dueTrigger(), instance.agenda().nextStep()));
        }
        for (Job job : waitingOnlyIn(instance.agenda(), stored)) {
            added.add(Chore.attempt(
                    after.id(), table.schedule().taskOf(job.state()).name(), job, after.snapshot()));
        }
        List<String> emitted = cause.emitted();
        for (int i = 0; i < emitted.size(); i++) {
            added.add(Chore.message(after.id(), after.revision(), i, emitted.get(i), after.snapshot(), cause.time()));
        }
        return new Change(
                row,
                after,
                instance.isDone() ? after.enteredAt() : null,
                isNewRevision ? cause.entry(after.revision(), instance.leafNames(), engine.program) : null,
                cause.keyed(),
                upgrades || (deadlineMoves && stored.nextStep() != Agenda.NEVER),
                droppedAttempts(instance.agenda()),
                added);
    }

    /** A task runs at least once, so a first attempt stays even when its state is left. Its result is then late. */
    private List<String> droppedAttempts(Agenda next) {
        return waitingOnlyIn(agenda, next).stream()
                .filter(job -> job.attempt() > 1 || next.job(job.key()).isPresent())
                .map(Chore::itemOf)
                .toList();
    }

    private static List<Job> waitingOnlyIn(Agenda one, Agenda other) {
        return one.jobs().stream()
                .filter(job -> job.isWaiting() && !other.jobs().contains(job))
                .toList();
    }

    /** A state that was active keeps its time, also under a new name. */
    private Map<String, Long> entered(Interpreter<?, ?, ?> instance, long time, Engine<?, ?, ?> engine) {
        Map<String, Long> before = new HashMap<>();
        if (row != null) {
            row.entered().forEach((state, since) -> before.merge(engine.currentName(state), since, Math::min));
        }
        Map<String, Long> entered = new LinkedHashMap<>();
        for (String name : instance.activeStateNames()) {
            entered.put(name, before.getOrDefault(name, time));
        }
        return entered;
    }
}
