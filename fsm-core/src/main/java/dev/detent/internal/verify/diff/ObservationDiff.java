package dev.detent.internal.verify.diff;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.ValueConversion;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.search.JavaCall;
import dev.detent.internal.verify.search.Observation;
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

    private final Table oldTable;
    private final Table newTable;
    private final StateNameMapping names;
    private final JavaCallDiff javaCalls;

    /** The new workflow's states that some old state has become. */
    private final Set<Integer> successors = new HashSet<>();

    // The end configurations that have been paired so far, in both directions. The pairing begins with the states that
    // keep their names.
    private final Map<Set<String>, Set<String>> newEndByOldEnd = new HashMap<>();
    private final Map<Set<String>, Set<String>> oldEndByNewEnd = new HashMap<>();

    ObservationDiff(Table oldTable, Table newTable) {
        oldTable.states().stream()
                .filter(Set.copyOf(newTable.states())::contains)
                .map(Set::of)
                .forEach(end -> oldEndByNewEnd.put(end, end));
        this.oldTable = oldTable;
        this.newTable = newTable;
        names = new StateNameMapping(oldTable, newTable);
        javaCalls = new JavaCallDiff(oldTable, newTable, names);
        IntStream.range(0, oldTable.states().size())
                .forEach(state -> successorOf(state).ifPresent(successors::add));
    }

    StateNameMapping names() {
        return names;
    }

    /** Returns a sentence on the first difference that a caller could observe, if there is one. */
    Optional<String> forCallers(Side inOld, Side inNew, boolean atStart) {
        Optional<String> verdicts =
                differ(inOld.observation().verdict(), inNew.observation().verdict());
        if (verdicts.isPresent() || inOld.observation().verdict().equals(Observation.FAILED)) {
            return verdicts;
        }
        return differenceInActions(inOld, inNew)
                .or(() -> differ(
                        "emits",
                        inOld.observation().messages(),
                        inNew.observation().messages()))
                .or(() -> differ(
                        "drops",
                        inOld.observation().dropped(),
                        inNew.observation().dropped()))
                .or(() -> ScheduleDiff.between(oldTable, inOld.observation(), newTable, inNew.observation()))
                .or(() -> differenceInData(inOld, inNew, atStart))
                .or(() -> differenceInRows(
                        inOld.observation().row(), inNew.observation().row()));
    }

    /**
     * Returns a sentence on the first difference that a caller or the user's Java could observe, if there is one. If
     * both steps failed, only their actions are compared.
     */
    Optional<String> forCallersAndJava(Side inOld, Side inNew, boolean atStart) {
        return forCallers(inOld, inNew, atStart)
                .or(() -> inOld.observation().verdict().equals(Observation.FAILED)
                        ? differenceInActions(inOld, inNew)
                                .map(sentence -> "both fail, and before that " + sentence)
                                .or(() -> javaCalls.between(actionCalls(inOld), actionCalls(inNew)))
                        : javaCalls.between(
                                inOld.observation().calls(), inNew.observation().calls()));
    }

    private static Optional<String> differenceInActions(Side inOld, Side inNew) {
        return differ("runs", inOld.observation().actions(), inNew.observation().actions());
    }

    private static List<JavaCall> actionCalls(Side side) {
        return side.observation().calls().stream().filter(JavaCall::isAction).toList();
    }

    /**
     * Returns a sentence on a difference between two rows that is visible without a further stimulus, if there is one.
     */
    Optional<String> differenceInRows(int oldRow, int newRow) {
        Row inOld = oldTable.row(oldRow);
        Row inNew = newTable.row(newRow);
        if (inOld.done() == inNew.done()
                && inOld.accepting() == inNew.accepting()
                && inOld.tags().equals(inNew.tags())
                && !areDifferentEnds(inOld, inNew)) {
            return Optional.empty();
        }
        return Optional.of(sentence(describeRow(oldTable, oldRow), describeRow(newTable, newRow)));
    }

    /**
     * Returns whether two rows are end configurations that do not correspond. The end that a run reaches is its result,
     * so ends must pair one to one, and by their names or former names where the workflows share those.
     */
    private boolean areDifferentEnds(Row inOld, Row inNew) {
        if (!inOld.hasNoEdges()
                || !inNew.hasNoEdges()
                || oldTable.fingerprint() != null
                || newTable.fingerprint() != null
                || inOld.configuration().states().size()
                        != inNew.configuration().states().size()) {
            return false;
        }
        Set<Integer> became = inOld.configuration().states().stream()
                .flatMap(state -> successorOf(state).stream())
                .collect(Collectors.toSet());
        Set<Integer> known = inNew.configuration().states().stream()
                .filter(successors::contains)
                .collect(Collectors.toSet());
        Set<String> oldEnd = Set.copyOf(oldTable.names(inOld.configuration()));
        Set<String> newEnd = Set.copyOf(newTable.names(inNew.configuration()));
        return !became.equals(known)
                || !newEndByOldEnd.computeIfAbsent(oldEnd, first -> newEnd).equals(newEnd)
                || !oldEndByNewEnd.computeIfAbsent(newEnd, first -> oldEnd).equals(oldEnd);
    }

    private Optional<Integer> successorOf(int state) {
        return Optional.ofNullable(newTable.stateNumbers().get(oldTable.states().get(state)))
                .map(newTable::representativeOf);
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
    private Optional<String> differenceInData(Side inOld, Side inNew, boolean atStart) {
        Set<String> fields = new LinkedHashSet<>();
        Stream.of(inOld, inNew)
                .flatMap(side -> side.observation().operations(Operation.Kind.SET))
                .flatMap(set -> set.assignments().stream())
                .forEach(entry -> fields.add(entry.target().field().name()));
        oldTable.fields().data().stream()
                .filter(field -> atStart && !isDeclaredAlike(newTable, field))
                .forEach(field -> fields.add(field.name()));
        return fields.stream()
                .flatMap(name ->
                        differ(describeField(oldTable, inOld, name), describeField(newTable, inNew, name)).stream())
                .findFirst();
    }

    private static String describeField(Table table, Side side, String name) {
        return field(table, name)
                .map(side.data())
                .map(ValueConversion::canonical)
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

    static Optional<String> differ(String verb, List<String> inOld, List<String> inNew) {
        return inOld.equals(inNew)
                ? Optional.empty()
                : Optional.of(sentence(verb + " " + listed(inOld), verb + " " + listed(inNew)));
    }

    private static String listed(List<String> names) {
        return names.isEmpty() ? "nothing" : MessageText.list(names);
    }

    private static Optional<String> differ(String inOld, String inNew) {
        return inOld.equals(inNew) ? Optional.empty() : Optional.of(sentence(inOld, inNew));
    }

    static String sentence(String inOld, String inNew) {
        return "the old " + inOld + ", but the new " + inNew;
    }
}
