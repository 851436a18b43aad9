package dev.detent.internal.verify.diff;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Field;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.search.JavaCall;
import dev.detent.internal.verify.search.Observation;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Describes the difference between what one stimulus did to an instance of the old workflow and what it did to an
 * instance of the new workflow.
 */
final class ObservationDiff {
    /** What a stimulus did to one of the two instances, and a function that reads the instance's data afterwards. */
    record Side(Observation observation, Function<Field, Object> data) {}

    private final Table before;
    private final Table after;
    private final StateNameMapping names;
    private final JavaCallDiff javaCalls;

    /** The new workflow's states that some old state has become. */
    private final Set<Integer> successors = new HashSet<>();

    // The end configurations that have been paired so far, in both directions. The pairing begins with the states that
    // keep their names.
    private final Map<Set<String>, Set<String>> oldEnds = new HashMap<>();
    private final Map<Set<String>, Set<String>> newEnds = new HashMap<>();

    ObservationDiff(Table before, Table after) {
        before.states().stream()
                .filter(Set.copyOf(after.states())::contains)
                .map(Set::of)
                .forEach(end -> newEnds.put(end, end));
        this.before = before;
        this.after = after;
        names = new StateNameMapping(before, after);
        javaCalls = new JavaCallDiff(before, after, names);
        IntStream.range(0, before.states().size())
                .forEach(state -> successorOf(state).ifPresent(successors::add));
    }

    StateNameMapping names() {
        return names;
    }

    /** Returns a sentence on the first difference that a caller could observe, if there is one. */
    Optional<String> forCallers(Side old, Side next, boolean atStart) {
        Optional<String> verdicts =
                differ(old.observation().verdict(), next.observation().verdict());
        if (verdicts.isPresent() || old.observation().verdict().equals(Observation.FAILED)) {
            return verdicts;
        }
        return inActions(old, next)
                .or(() -> differ("emits", messages(old), messages(next)))
                .or(() -> differ(
                        "drops", old.observation().dropped(), next.observation().dropped()))
                .or(() -> ScheduleDiff.between(before, old.observation(), after, next.observation()))
                .or(() -> inData(old, next, atStart))
                .or(() -> inRows(old.observation().row(), next.observation().row()));
    }

    /**
     * Returns a sentence on the first difference that a caller or the user's Java could observe, if there is one. If
     * both steps failed, only their actions are compared.
     */
    Optional<String> forCallersAndJava(Side old, Side next, boolean atStart) {
        return forCallers(old, next, atStart)
                .or(() -> old.observation().verdict().equals(Observation.FAILED)
                        ? inActions(old, next)
                                .map(sentence -> "both fail, and before that " + sentence)
                                .or(() -> javaCalls.between(actionCalls(old), actionCalls(next)))
                        : javaCalls.between(
                                old.observation().calls(), next.observation().calls()));
    }

    private static Optional<String> inActions(Side old, Side next) {
        return differ("runs", old.observation().actions(), next.observation().actions());
    }

    private static List<JavaCall> actionCalls(Side side) {
        return side.observation().calls().stream().filter(JavaCall::isAction).toList();
    }

    /**
     * Returns a sentence on a difference between two rows that is visible without a further stimulus, if there is one.
     */
    Optional<String> inRows(int oldRow, int newRow) {
        Row old = before.row(oldRow);
        Row next = after.row(newRow);
        if (old.done() == next.done()
                && old.accepting() == next.accepting()
                && old.tags().equals(next.tags())
                && !areDifferentEnds(old, next)) {
            return Optional.empty();
        }
        return Optional.of(sentence(describeRow(before, oldRow), describeRow(after, newRow)));
    }

    /**
     * Returns whether two rows are end configurations that do not correspond. The end that a run reaches is its result,
     * so ends must pair one to one, and by their names or former names where the workflows share those.
     */
    private boolean areDifferentEnds(Row old, Row next) {
        if (!old.hasNoEdges()
                || !next.hasNoEdges()
                || before.fingerprint() != null
                || after.fingerprint() != null
                || old.configuration().states().size()
                        != next.configuration().states().size()) {
            return false;
        }
        Set<Integer> became = old.configuration().states().stream()
                .flatMap(state -> successorOf(state).stream())
                .collect(Collectors.toSet());
        Set<Integer> known = next.configuration().states().stream()
                .filter(successors::contains)
                .collect(Collectors.toSet());
        Set<String> oldEnd = Set.copyOf(before.names(old.configuration()));
        Set<String> newEnd = Set.copyOf(after.names(next.configuration()));
        return !became.equals(known)
                || !oldEnds.computeIfAbsent(oldEnd, first -> newEnd).equals(newEnd)
                || !newEnds.computeIfAbsent(newEnd, first -> oldEnd).equals(oldEnd);
    }

    private Optional<Integer> successorOf(int state) {
        return Optional.ofNullable(after.stateNumbers().get(before.states().get(state)))
                .map(after::representativeOf);
    }

    private static String describeRow(Table table, int number) {
        Row row = table.row(number);
        return "is in " + quote(table.describe(number))
                + (row.done() ? " (final)" : row.accepting() ? " (accepting)" : "")
                + (row.tags().isEmpty() ? "" : ", tagged " + MessageText.list(row.tags()));
    }

    /**
     * Compares the data fields that either instance has set and, at the start, the fields that have been removed or are
     * declared differently.
     */
    private Optional<String> inData(Side old, Side next, boolean atStart) {
        Set<String> fields = new LinkedHashSet<>();
        Stream.of(old, next)
                .flatMap(side -> side.observation().operations(Operation.Kind.SET))
                .flatMap(set -> set.assignments().stream())
                .forEach(entry -> fields.add(entry.target().field().name()));
        before.fields().data().stream()
                .filter(field -> atStart && !isDeclaredAlike(after, field))
                .forEach(field -> fields.add(field.name()));
        return fields.stream()
                .flatMap(name -> differ(describeField(before, old, name), describeField(after, next, name)).stream())
                .findFirst();
    }

    private static String describeField(Table table, Side side, String name) {
        return field(table, name)
                .map(side.data())
                .map(value -> value instanceof BigDecimal number ? number.stripTrailingZeros() : value)
                .map(value -> "has " + MessageText.flowYaml(Map.of(name, value)))
                .orElse("has no field " + quote(name));
    }

    /** Returns whether the table has a data field that behaves as the given field does. */
    static boolean isDeclaredAlike(Table table, Field field) {
        return field(table, field.name()).map(Field::behaviour).equals(Optional.of(field.behaviour()));
    }

    static Optional<Field> field(Table table, String name) {
        return table.fields().data().stream()
                .filter(field -> field.name().equals(name))
                .findFirst();
    }

    private static List<String> messages(Side side) {
        return side.observation()
                .operations(Operation.Kind.EMIT)
                .map(Operation::name)
                .toList();
    }

    static Optional<String> differ(String verb, List<String> old, List<String> next) {
        return old.equals(next)
                ? Optional.empty()
                : Optional.of(sentence(verb + " " + listed(old), verb + " " + listed(next)));
    }

    private static String listed(List<String> names) {
        return names.isEmpty() ? "nothing" : MessageText.list(names);
    }

    private static Optional<String> differ(String old, String next) {
        return old.equals(next) ? Optional.empty() : Optional.of(sentence(old, next));
    }

    static String sentence(String old, String next) {
        return "the old " + old + ", but the new " + next;
    }
}
