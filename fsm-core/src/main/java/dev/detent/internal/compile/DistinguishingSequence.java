package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.joining;

import dev.detent.internal.automata.Dfa;
import dev.detent.internal.automata.HopcroftKarp;
import dev.detent.internal.compile.check.RunGraph;
import dev.detent.internal.compile.check.TraceWriter;
import dev.detent.internal.compile.minimize.RowObservation;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.table.DenseNumbering;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskKey;
import dev.detent.internal.table.TaskPlan;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The steps that tell two states apart, or the result that the states are equivalent.
 *
 * @param steps the shortest sequence of steps that shows the difference; empty if the difference shows without any
 *     step, or if the states are equivalent
 * @param routes the route that the steps take from each of the two states; empty if the states are equivalent
 * @param difference one sentence that says what differs after the steps, or that nothing does
 */
record DistinguishingSequence(boolean equivalent, List<String> steps, List<String> routes, String difference) {
    /**
     * Returns the sequence that tells apart the first pair of rows that differ. If no pair differs, the result is
     * {@code equivalent}.
     */
    static DistinguishingSequence between(Table table, List<List<Integer>> pairs) {
        RunGraph graph = new RunGraph(table);
        DenseNumbering<Optional<RowObservation>> observations = new DenseNumbering<>();
        int[] classes = IntStream.range(0, graph.dfa().states())
                .map(node -> observations.numberOf(
                        graph.isAtRest(node) ? Optional.of(RowObservation.of(table.row(node))) : Optional.empty()))
                .toArray();
        return pairs.stream()
                .flatMap(pair ->
                        HopcroftKarp.separatingWord(graph.dfa(), classes, pair.get(0), pair.get(1), graph::isSilent)
                                .map(word -> describe(table, graph, pair.get(0), pair.get(1), word))
                                .stream())
                .findFirst()
                .orElseGet(() -> new DistinguishingSequence(true, List.of(), List.of(), "no steps tell them apart"));
    }

    private static DistinguishingSequence describe(Table table, RunGraph graph, int leftRow, int rightRow, int[] word) {
        // Both rows can follow the word up to its last symbol. One of them may have no edge for that symbol.
        int[] prefix = Arrays.copyOf(word, Math.max(word.length - 1, 0));
        int last = word.length == 0 ? Dfa.NONE : word[word.length - 1];
        boolean bothTakeIt = word.length == 0
                || IntStream.of(leftRow, rightRow)
                        .allMatch(row -> graph.dfa().next(graph.follow(row, prefix), last) != Dfa.NONE);
        int[] shared = bothTakeIt ? word : prefix;
        int left = graph.follow(leftRow, shared);
        int right = graph.follow(rightRow, shared);
        Trace trace = graph.trace(leftRow, shared);
        List<String> routes =
                List.of(trace.route(), graph.trace(rightRow, shared).route());
        if (!graph.isKnown(left) || !graph.isKnown(right)) {
            return new DistinguishingSequence(
                    false,
                    trace.steps(),
                    routes,
                    "from here on, too many raised events are waiting for the search to follow them all");
        }
        if (bothTakeIt
                && table.row(graph.rowOf(left)).done()
                && table.row(graph.rowOf(right)).done()) {
            return new DistinguishingSequence(
                    false,
                    trace.steps(),
                    routes,
                    "one run ends in " + quote(table.describe(graph.rowOf(left))) + ", but the other in "
                            + quote(table.describe(graph.rowOf(right))));
        }
        if (bothTakeIt) {
            return new DistinguishingSequence(
                    false,
                    trace.steps(),
                    routes,
                    describeNode(table, graph, left) + ", but " + describeNode(table, graph, right));
        }
        RunGraph.Symbol symbol = graph.symbol(last);
        boolean leftTakesIt = graph.dfa().next(left, last) != Dfa.NONE;
        TraceWriter writer = graph.write(leftTakesIt ? leftRow : rightRow, shared);
        if (symbol.sent()) {
            writer.send(graph.triggerIn(leftTakesIt ? left : right, symbol));
        }
        List<String> steps = writer.trace().steps();
        int taker = leftTakesIt ? left : right;
        String difference = inSchedule(
                        table,
                        graph.rowOf(taker),
                        graph.triggerIn(taker, symbol),
                        graph.rowOf(leftTakesIt ? right : left))
                .orElseGet(() -> describeResponse(table, graph.rowOf(left), graph.triggerIn(left, symbol)) + ", but "
                        + describeResponse(table, graph.rowOf(right), graph.triggerIn(right, symbol)));
        return new DistinguishingSequence(false, steps, routes, difference);
    }

    /**
     * Returns a sentence on the difference if the other row also waits for a trigger of this name, but with another
     * {@code catchUp} or other settings of its task.
     */
    private static Optional<String> inSchedule(Table table, int row, int trigger, int otherRow) {
        Schedule schedule = table.schedule();
        return IntStream.of(table.row(otherRow).triggers())
                .filter(other -> schedule.isInternal(trigger)
                        && schedule.isInternal(other)
                        && table.triggerName(other).equals(table.triggerName(trigger)))
                .filter(other -> schedule.internalTrigger(other).catchesUp()
                                != schedule.internalTrigger(trigger).catchesUp()
                        || !taskOf(schedule, other).equals(taskOf(schedule, trigger)))
                .mapToObj(other ->
                        describeSchedule(table, row, trigger) + ", but " + describeSchedule(table, otherRow, other)
                                + (keyOf(schedule, other).equals(keyOf(schedule, trigger))
                                                && !taskOf(schedule, other).equals(taskOf(schedule, trigger))
                                        ? " with other settings"
                                        : ""))
                .findFirst();
    }

    private static Optional<TaskPlan> taskOf(Schedule schedule, int trigger) {
        return Optional.ofNullable(
                schedule.of(schedule.internalTrigger(trigger).state()).task());
    }

    private static Optional<TaskKey> keyOf(Schedule schedule, int trigger) {
        return taskOf(schedule, trigger).map(TaskPlan::key);
    }

    private static String describeSchedule(Table table, int row, int trigger) {
        return quote(table.describe(row)) + " waits for " + quote(table.triggerName(trigger))
                + (table.schedule().internalTrigger(trigger).catchesUp() ? " with 'catchUp'" : "")
                + keyOf(table.schedule(), trigger)
                        .map(key -> " and gives its task the key " + quote(key.text()))
                        .orElse("");
    }

    private static String describeNode(Table table, RunGraph graph, int node) {
        Row row = table.row(graph.rowOf(node));
        String name = quote(table.describe(graph.rowOf(node)));
        if (!graph.isAtRest(node)) {
            return name + " moves on by itself";
        }
        String kind = row.done() ? "final" : row.accepting() ? "accepting" : "not accepting";
        return name + " is " + kind + (row.hasNoEdges() && !row.done() ? " and ends the run" : "")
                + (row.tags().isEmpty() ? "" : ", tagged " + MessageText.list(row.tags()))
                + (row.defers().isEmpty()
                        ? ""
                        : ", and defers "
                                + MessageText.list(row.defers().stream()
                                        .sorted()
                                        .map(table::triggerName)
                                        .toList()));
    }

    private static String describeResponse(Table table, int row, int trigger) {
        String name = quote(table.describe(row));
        List<Edge> edges = table.row(row).edgesOn(trigger);
        if (edges.isEmpty()) {
            return name
                    + (trigger == Edge.ALWAYS
                            ? " stays"
                            : (table.schedule().isInternal(trigger) ? " does not wait for " : " refuses ")
                                    + quote(table.triggerName(trigger)));
        }
        return name
                + (trigger == Edge.ALWAYS ? " moves on" : " takes " + quote(table.triggerName(trigger)))
                + edges.stream().map(edge -> describe(edge.label())).collect(joining(", else"));
    }

    private static String describe(Label label) {
        List<Operation> effects = Operation.withoutLogs(label.operations());
        return (label.isGuarded() ? " if " + label.condition() : "")
                + label.guards().stream()
                        .flatMap(guard -> guard.clauses().stream())
                        .flatMap(clause -> Stream.ofNullable(clause.written().reason()))
                        .map(reason -> " (reason: " + quote(reason.written()) + ")")
                        .collect(joining())
                + " with " + (effects.isEmpty() ? "no effects" : effects);
    }
}
