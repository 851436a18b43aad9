package dev.detent.internal.verify.proof;

import static java.util.Objects.requireNonNull;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Type;
import dev.detent.internal.table.DenseNumbering;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.search.ChoiceEnumerator;
import dev.detent.internal.verify.search.FieldUsage;
import dev.detent.internal.verify.search.LookaheadPhase;
import dev.detent.internal.verify.search.RuleMonitor;
import dev.detent.internal.verify.search.ValuePartition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The product of a table and a monitor without any data. It has a node for each {@link ProofState} that knows no field,
 * and an arc for each outcome that guards can have, so its paths cover every real run. Node 0 comes before the start.
 */
public final class ControlGraph {
    /** The target of an arc on which an event is refused. */
    public static final int REFUSED = -1;

    private static final int MAX_QUEUE_LENGTH = 32;

    /**
     * One selection on an arc.
     *
     * @param edge the edge that the guards select, or null for none
     * @param isFree whether the caller or Java can bring about this outcome, whatever the data is
     */
    public record Choice(int row, int trigger, @Nullable Edge edge, boolean isFree, boolean mayFail) {}

    /**
     * A microstep, or the end of a step.
     *
     * @param edge the edge that is taken, or null if none is
     */
    public record Arc(
            int from,
            int to,
            List<Choice> choices,
            @Nullable Edge edge) {}

    private final Table table;
    private final RuleMonitor monitor;
    private final DenseNumbering<ProofState> nodes = new DenseNumbering<>();
    private final List<List<Arc>> arcs = new ArrayList<>();
    private final Map<List<Integer>, SelectionOutcomes> outcomes = new HashMap<>();
    private final AbstractValuation.ProofParameters terms;
    private boolean hasOverflowed;

    /** Explores the graph as far as the budget allows. */
    public ControlGraph(Table table, RuleMonitor monitor, FieldUsage uses, ChoiceEnumerator budget) {
        this.table = table;
        this.monitor = monitor;
        terms = new AbstractValuation.ProofParameters(uses, new ValuePartition(uses, 0), field -> false, budget);
        ProofSuccessors successors = new ProofSuccessors(table, monitor, budget, false);
        nodes.numberOf(ProofState.BEFORE_START);
        for (int node = 0; node < nodes.size(); node++) {
            List<Arc> own = new ArrayList<>();
            int from = node;
            if (!state(node).isBroken() && state(node).monitorState() != RuleMonitor.SAFE) {
                budget.forEachPath(() -> follow(from, successors).ifPresent(own::add));
            }
            arcs.add(own);
        }
    }

    /** Returns the budget of one graph, which also bounds its memory. */
    public static ChoiceEnumerator budget(Limits limits) {
        return new ChoiceEnumerator(limits.get(Limit.WORK) / 100);
    }

    private Optional<Arc> follow(int from, ProofSuccessors successors) {
        ProofState.Step step = state(from).step();
        AnyOutcome path =
                new AnyOutcome(step == null ? LookaheadPhase.BEFORE_ACTIONS : step.lookaheadPhase(), step == null);
        ProofState to = successors.next(state(from), path);
        if (to == null) {
            return step == null && !path.choices.isEmpty()
                    ? Optional.of(new Arc(from, REFUSED, path.choices, null))
                    : Optional.empty();
        }
        if (to.step() != null && to.step().raised().size() > MAX_QUEUE_LENGTH) {
            hasOverflowed = true;
            return Optional.empty();
        }
        Edge edge = from == 0
                ? table.start()
                : path.choices.isEmpty()
                        ? null
                        : path.choices.get(path.choices.size() - 1).edge();
        return Optional.of(new Arc(from, nodes.numberOf(to), path.choices, edge));
    }

    public Table table() {
        return table;
    }

    public RuleMonitor monitor() {
        return monitor;
    }

    public FieldUsage uses() {
        return terms.uses();
    }

    /** Returns false if the budget has run out, or a step raises too many events to be followed. */
    public boolean isComplete() {
        return !terms.choices().isSpent() && !hasOverflowed;
    }

    public int size() {
        return nodes.size();
    }

    public ProofState state(int node) {
        return nodes.value(node);
    }

    public boolean isAtRest(int node) {
        return state(node).step() == null;
    }

    public List<Arc> arcsFrom(int node) {
        return arcs.get(node);
    }

    public Stream<Arc> arcs() {
        return arcs.stream().flatMap(List::stream);
    }

    /** Returns, for each node, the nodes that have an arc to it. */
    List<List<Integer>> predecessors() {
        List<List<Integer>> before =
                Stream.<List<Integer>>generate(ArrayList::new).limit(size()).toList();
        arcs().filter(arc -> arc.to() != REFUSED)
                .forEach(arc -> before.get(arc.to()).add(arc.from()));
        return before;
    }

    /** Returns whether the arc tries a deferred event, which may or may not be waiting. */
    public boolean triesDeferredEvent(Arc arc) {
        ProofState.Step step = state(arc.from()).step();
        return step != null && step.raised().isEmpty() && arc.choices().size() > 1;
    }

    /** Returns whether some step may go on for ever. A deferred event is used up, unless it is raised again. */
    public boolean mayLoop() {
        int[] entering = new int[size()];
        boolean raises = table.has(Operation.Kind.RAISE);
        Predicate<Arc> isWithinStep = arc -> arc.to() != REFUSED
                && !isAtRest(arc.from())
                && !isAtRest(arc.to())
                && (!triesDeferredEvent(arc) || raises);
        arcs().filter(isWithinStep).forEach(arc -> entering[arc.to()]++);
        Queue<Integer> free = IntStream.range(0, size())
                .filter(node -> entering[node] == 0)
                .boxed()
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!free.isEmpty()) {
            for (Arc arc : arcsFrom(free.remove())) {
                if (isWithinStep.test(arc) && --entering[arc.to()] == 0) {
                    free.add(arc.to());
                }
            }
        }
        return hasOverflowed || IntStream.of(entering).anyMatch(left -> left > 0);
    }

    /** Returns whether the arc can fail its step, other than by an arithmetic overflow or by Java. */
    boolean mayFail(Arc arc) {
        Edge edge = arc.edge();
        return arc.choices().stream().anyMatch(Choice::mayFail)
                || (edge != null
                        && (!table.entriesThatMayOverflow(edge.label()).isEmpty()
                                || edge.label().operations().stream().anyMatch(this::mayFailWithinBounds)));
    }

    private boolean mayFailWithinBounds(Operation operation) {
        StateSchedule started = operation.kind() == Operation.Kind.START
                ? table.schedule().of(operation.subject())
                : StateSchedule.NONE;
        // In SCXML, the only list and the only timers are those of the sent events, whose expressions cannot fail.
        return operation.entries().stream()
                        .filter(entry ->
                                !table.sendsToItself() || !entry.target().type().is(Type.Kind.LIST))
                        .anyMatch(entry -> FieldUsage.mayFail(
                                new Assignment(unbounded(entry.target()), entry.value(), entry.written())))
                || started.timers().stream()
                        .anyMatch(timer -> !table.sendsToItself()
                                && table.schedule().timer(timer).expression() != null)
                || (started.task() != null
                        && started.task().children() != null
                        && started.task().children().expressions().findAny().isPresent());
    }

    private static Expr.Read unbounded(Expr.Read target) {
        return new Expr.Read(target.origin(), target.index(), target.field().withBounds(null, null));
    }

    /** A valuation that knows nothing, and takes each outcome of a selection in turn. */
    private final class AnyOutcome extends AbstractValuation {
        private final List<Choice> choices = new ArrayList<>(2);
        private final boolean isAtRest;

        AnyOutcome(LookaheadPhase phase, boolean isAtRest) {
            super(terms, Facts.NONE, phase);
            this.isAtRest = isAtRest;
        }

        @Override
        public @Nullable Edge select(Row row, int trigger) {
            int number = requireNonNull(table.rowNumbers().get(row.configuration()));
            SelectionOutcomes possible = outcomes.computeIfAbsent(
                    List.of(number, trigger),
                    key -> table.deliversSentEvent(trigger)
                            ? SelectionOutcomes.anyOf(row.edgesOn(trigger))
                            : SelectionOutcomes.of(row, trigger, terms.uses(), terms.samples()));
            noteSelection(row.edgesOn(trigger));
            Edge edge = terms.choices().pick(possible.edges()).orElse(null);
            boolean choosesPayload = isAtRest || table.payloadOf(trigger).isEmpty();
            choices.add(new Choice(
                    number,
                    trigger,
                    edge,
                    possible.isFree() && (choosesPayload || possible.edges().size() == 1),
                    possible.mayFail()));
            return edge;
        }

        @Override
        int atRest(RuleMonitor own, ProofState state) {
            return own.atRest(state.monitorState(), state.row());
        }
    }
}
