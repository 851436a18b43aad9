package dev.detent.bench.soak.books;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.detent.bench.soak.books.Difference.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Checks the books of the payment provider and of the warehouse. No task takes effect twice. Each task of an instance
 * that has succeeded stands, and each task of one that has failed is undone, if it has an undo.
 */
final class EffectCheck {
    private EffectCheck() {}

    static void run(Books books, Consumer<Difference> found) {
        Map<String, List<Effect>> unmatched =
                new HashMap<>(books.effects().stream().collect(groupingBy(Effect::id)));
        for (InstanceRecord instance : books.instances()) {
            List<Effect> effects = requireNonNullElse(unmatched.remove(instance.id()), List.of());
            for (String task : instance.isOrder() ? List.of("charge", "reserve") : List.of("pick", "pack")) {
                check(
                        instance,
                        task,
                        effects.stream()
                                .filter(effect -> effect.task().equals(task))
                                .toList(),
                        found);
            }
        }
        unmatched.forEach((id, effects) -> found.accept(
                new Difference(Kind.NEVER_SENT, id, "there is no such instance, but the services have " + effects)));
        checkKeys(books.effects(), found);
    }

    /** A real service knows only the key, so it would take the second of two tasks with one key for a repeat. */
    private static void checkKeys(List<Effect> effects, Consumer<Difference> found) {
        Map<String, Effect> firstByKey = new HashMap<>();
        for (Effect effect : effects) {
            Effect first = firstByKey.putIfAbsent(effect.key(), effect);
            if (first != null) {
                found.accept(new Difference(Kind.SHARED_KEY, effect.id(), effect + " has the key of " + first));
            }
        }
    }

    private static void check(InstanceRecord instance, String task, List<Effect> effects, Consumer<Difference> found) {
        Consumer<Kind> report = kind -> found.accept(new Difference(
                kind, instance.id(), "it is in " + instance.state() + ", and " + task + " has " + effects));
        boolean stands = effects.stream().anyMatch(Effect::stands);
        if (effects.stream().filter(Effect::isTaken).count() > 1) {
            report.accept(Kind.DOUBLED_EFFECT);
        } else if (instance.hasSucceeded() && !stands) {
            report.accept(Kind.MISSING_EFFECT);
        } else if (instance.hasFailed() && stands && Services.TASK_BY_UNDO.containsValue(task)) {
            report.accept(Kind.NOT_UNDONE);
        }
    }
}
