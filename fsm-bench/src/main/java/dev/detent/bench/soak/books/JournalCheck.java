package dev.detent.bench.soak.books;

import dev.detent.bench.soak.books.Difference.Kind;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Checks that each journal is a run of its workflow, with the workflow's messages. The other checks trust the journal,
 * so they cannot see a step that it has twice or lacks, or one that was taken from a stale state.
 */
final class JournalCheck {
    /** A step that the workflows allow. The event is empty if a timer, a task or the lines have caused the step. */
    private record AllowedStep(String from, String event, String to, List<String> emitted) {
        AllowedStep(String from, String event, String to, String... emitted) {
            this(from, event, to, List.of(emitted));
        }
    }

    private static final String UNSTARTED = "no state";

    /**
     * The steps of {@code order-saga.yaml} and {@code order-line.yaml}, which are written out so that the check does
     * not depend on the engine. A step passes through a state that compensates if there is nothing to undo.
     */
    private static final Set<AllowedStep> STEPS = Set.of(
            new AllowedStep(UNSTARTED, ClientCall.START, "Open", "opened"),
            new AllowedStep("Open", "note", "Open", "noted"),
            new AllowedStep("Open", "confirm", "Charging"),
            new AllowedStep("Open", "", "Charging"),
            new AllowedStep("Open", "cancel", "Canceled", "finished"),
            new AllowedStep("Charging", "note", "Charging", "noted"),
            new AllowedStep("Charging", "", "Reserving", "charged"),
            new AllowedStep("Charging", "", "Undoing"),
            new AllowedStep("Charging", "", "Canceled", "finished"),
            new AllowedStep("Charging", "cancel", "Undoing"),
            new AllowedStep("Charging", "cancel", "Canceled", "finished"),
            new AllowedStep("Reserving", "note", "Reserving", "noted"),
            new AllowedStep("Reserving", "", "Fulfilling"),
            new AllowedStep("Reserving", "", "Undoing"),
            new AllowedStep("Reserving", "cancel", "Undoing"),
            new AllowedStep("Fulfilling", "note", "Fulfilling", "noted"),
            new AllowedStep("Fulfilling", "", "Completed", "invoiced", "finished"),
            new AllowedStep("Fulfilling", "", "Undoing"),
            new AllowedStep("Fulfilling", "cancel", "Undoing"),
            new AllowedStep("Undoing", "note", "Undoing", "noted"),
            new AllowedStep("Undoing", "", "Canceled", "finished"),
            new AllowedStep(UNSTARTED, ClientCall.START, "Picking"),
            new AllowedStep("Picking", "", "Packing"),
            new AllowedStep("Picking", "", "Returning"),
            new AllowedStep("Picking", "", "Lost"),
            new AllowedStep("Packing", "", "Packed", "packed"),
            new AllowedStep("Packing", "", "Returning"),
            new AllowedStep("Returning", "", "Lost"));

    private JournalCheck() {}

    static void run(Books books, Consumer<Difference> found) {
        books.instances().forEach(instance -> check(instance, found));
    }

    /** Reports only the first wrong entry, since the later ones may follow from it. */
    private static void check(InstanceRecord instance, Consumer<Difference> found) {
        String state = UNSTARTED;
        for (JournalEntry entry : instance.journal()) {
            if (!isAllowed(state, entry)) {
                found.accept(new Difference(
                        Kind.WRONG_STEP, instance.id(), "it was in " + state + ", and then has " + entry));
                return;
            }
            if (entry.kind() == JournalEntry.Kind.APPLIED) {
                state = entry.state();
            }
        }
    }

    private static boolean isAllowed(String state, JournalEntry entry) {
        boolean stays = entry.state().equals(state);
        boolean hasNoEventOrMessage = entry.event().isEmpty() && entry.emitted().isEmpty();
        return switch (entry.kind()) {
            // The end of an undo can be a step that stays in its state.
            case APPLIED ->
                STEPS.contains(new AllowedStep(state, entry.event(), entry.state(), entry.emitted()))
                        || (stays && hasNoEventOrMessage);
            case REFUSED -> stays && entry.emitted().isEmpty() && !takes(state, entry.event());
            case OTHER -> hasNoEventOrMessage;
        };
    }

    private static boolean takes(String state, String event) {
        return STEPS.stream()
                .anyMatch(step -> step.from().equals(state) && step.event().equals(event));
    }
}
