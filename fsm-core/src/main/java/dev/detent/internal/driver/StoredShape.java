package dev.detent.internal.driver;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.joining;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Field;
import dev.detent.internal.step.LinkedWorkflow;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What the snapshots of one version depend on: its states, data, timers, tasks and deferred events. Transitions, guards
 * and actions are not part of the shape, so they can change under the same version.
 *
 * @param parts a phrase for each of those things, in sorted order
 */
public record StoredShape(List<String> parts) {
    public static <S> StoredShape of(LinkedWorkflow<S, ?, ?> linked) {
        Table table = linked.table();
        // The same workflow spells its states differently in YAML and in the builder, and its enum has one spelling.
        List<String> names = Lists.map(
                linked.states(),
                state -> quote(state instanceof Enum<?> constant ? constant.name() : state.toString()));
        List<String> parts = new ArrayList<>();
        for (int state = 0; state < names.size(); state++) {
            String name = names.get(state);
            int parent = table.hierarchy().parent(state);
            parts.add("the "
                    + (table.hierarchy().isParallel(state)
                            ? "parallel "
                            : table.hierarchy().isHistory(state) ? "history " : "")
                    + "state " + name + (parent == StateHierarchy.ROOT ? "" : " in " + names.get(parent)));
            StateSchedule schedule = table.schedule().of(state);
            schedule.timers()
                    .forEach(timer -> parts.add("the timer " + quote(table.triggerName(timer)) + " of " + name));
            TaskPlan task = schedule.task();
            if (task != null && !task.isJava()) {
                parts.add(task.phrase() + " of " + name);
            } else if (task != null) {
                parts.add("the task " + quote(task.name()) + " of " + name);
                Optional.ofNullable(task.undo())
                        .ifPresent(undo -> parts.add("the undo " + quote(undo.name()) + " of " + name));
                if (task.key() != null) {
                    // The work items of a task that has a key are named differently.
                    parts.add("the key of the task " + quote(task.name()) + " of " + name);
                }
                task.result().forEach(field -> parts.add("the result field " + describe(field) + " of " + name));
            }
        }
        table.fields().data().forEach(field -> parts.add("the data field " + describe(field)));
        table.deferrableEvents().forEach(event -> {
            Object value = linked.events().get(event);
            String name = "the deferred event "
                    + quote(value instanceof Enum<?> constant ? constant.name() : value.toString());
            parts.add(name);
            table.payloadOf(event).forEach(field -> parts.add("the field " + describe(field) + " of " + name));
        });
        Optional.ofNullable(table.fingerprint()).ifPresent(digest -> parts.add("the pattern " + digest));
        return new StoredShape(
                parts.stream().map(MessageText::printable).sorted().toList());
    }

    private static String describe(Field field) {
        return quote(field.name()) + " (" + (field.optional() ? "optional " : "") + field.type()
                + (field.scale() == null ? "" : ", scale " + field.scale()) + ")";
    }

    public static StoredShape read(String text) {
        return new StoredShape(text.lines().toList());
    }

    public String text() {
        return String.join("\n", parts);
    }

    public String fingerprint() {
        return UUID.nameUUIDFromBytes(text().getBytes(StandardCharsets.UTF_8)).toString();
    }

    /** Returns the message for a version that was deployed before with the earlier shape, and now has this one. */
    public String refusalOfChangeFrom(StoredShape earlier, String workflow, int version) {
        return "version " + version + " of " + quote(workflow) + " has been deployed before, and since then it "
                + Stream.of(describe("has gained ", parts, earlier.parts), describe("has lost ", earlier.parts, parts))
                        .flatMap(Optional::stream)
                        .collect(joining(", and "))
                + "; raise 'version', so that the stored instances are upgraded";
    }

    private static Optional<String> describe(String verb, List<String> present, List<String> absent) {
        int maxShown = 5;
        Set<String> others = new HashSet<>(absent);
        List<String> only =
                present.stream().filter(part -> !others.contains(part)).toList();
        return only.isEmpty()
                ? Optional.empty()
                : Optional.of(verb
                        + only.stream().limit(maxShown).collect(joining(", "))
                        + (only.size() > maxShown ? " and " + (only.size() - maxShown) + " more" : ""));
    }
}
