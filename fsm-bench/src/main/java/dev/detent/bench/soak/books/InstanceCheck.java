package dev.detent.bench.soak.books;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.detent.bench.soak.books.Difference.Kind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Checks that each instance has finished, agrees with its journal, and has the lines that were ordered. */
final class InstanceCheck {
    private InstanceCheck() {}

    static void run(Books books, Consumer<Difference> found) {
        for (InstanceRecord instance : books.instances()) {
            if (!instance.hasSucceeded() && !instance.hasFailed()) {
                found.accept(new Difference(Kind.UNFINISHED, instance.id(), "it is in " + instance.state()));
            }
            if (hasRightRevisions(instance, books.promises())) {
                checkSnapshot(instance, found);
            } else {
                List<Long> revisions =
                        instance.journal().stream().map(JournalEntry::revision).toList();
                found.accept(new Difference(
                        Kind.WRONG_REVISIONS,
                        instance.id(),
                        "it is at " + instance.revision() + ", and its journal has " + revisions));
            }
        }
        checkLines(books, found);
    }

    /** An applied step makes a new revision. Any other entry may share the revision of the one before it. */
    private static boolean hasRightRevisions(InstanceRecord instance, Books.Promises promises) {
        long last = -1;
        for (JournalEntry entry : instance.journal()) {
            long rise = entry.revision() - last;
            if (rise < (entry.kind() == JournalEntry.Kind.APPLIED ? 1 : 0)
                    || (rise > 1 && promises == Books.Promises.STORE)) {
                return false;
            }
            last = entry.revision();
        }
        return last == instance.revision();
    }

    private static void checkSnapshot(InstanceRecord instance, Consumer<Difference> found) {
        List<JournalEntry> steps = instance.journal().stream()
                .filter(entry -> entry.kind() == JournalEntry.Kind.APPLIED)
                .toList();
        if (steps.isEmpty() && instance.isCanceled()) {
            // A line that is canceled before its start takes no step.
            return;
        }
        String state =
                steps.isEmpty() ? "no state" : steps.get(steps.size() - 1).state();
        long notes = steps.stream().filter(step -> step.event().equals("note")).count();
        if (notes != instance.notes() || !state.equals(instance.state())) {
            found.accept(new Difference(
                    Kind.WRONG_SNAPSHOT,
                    instance.id(),
                    "it is in %s with %d notes, and its journal leads to %s with %d"
                            .formatted(instance.state(), instance.notes(), state, notes)));
        }
    }

    private static void checkLines(Books books, Consumer<Difference> found) {
        Map<String, List<String>> ordered = books.calls().keySet().stream()
                .filter(ClientCall::isStart)
                .collect(toMap(ClientCall::order, ClientCall::skus));
        Set<String> completed = books.instances().stream()
                .filter(instance -> instance.isOrder() && instance.hasSucceeded())
                .map(InstanceRecord::id)
                .collect(toSet());
        books.instances().stream()
                .collect(groupingBy(instance -> InstanceRecord.orderOf(instance.id())))
                .forEach((order, family) -> {
                    List<InstanceRecord> lines =
                            family.stream().filter(member -> !member.isOrder()).toList();
                    List<String> skus = lines.stream().map(InstanceRecord::sku).toList();
                    List<String> wanted = ordered.getOrDefault(order, List.of());
                    boolean areOrdered =
                            wanted.containsAll(skus) && Set.copyOf(skus).size() == skus.size();
                    boolean arePacked =
                            skus.containsAll(wanted) && lines.stream().allMatch(InstanceRecord::hasSucceeded);
                    if (!areOrdered || (completed.contains(order) && !arePacked)) {
                        found.accept(new Difference(
                                Kind.WRONG_LINES,
                                order,
                                "it was for " + wanted + ", and has "
                                        + lines.stream()
                                                .map(line -> line.sku() + " " + line.state())
                                                .toList()));
                    }
                });
    }
}
