package dev.detent.internal.verify.search;

import static java.util.Objects.requireNonNull;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Searches real runs breadth first, through one table or through two tables side by side. A node of the search consists
 * of the state of each instance at rest, the chosen values that later steps must keep, and the run's monitor state,
 * which is a number that the {@link StepMonitor} assigns.
 */
public final class RunSearch {
    /**
     * Examines what a stimulus did to each instance, and returns the run's next monitor state. The monitor states
     * {@link RuleMonitor#BROKEN} and {@link RuleMonitor#SAFE} end a run.
     */
    public interface StepMonitor {
        int after(int monitorState, List<SearchStep> searchSteps, boolean atStart);
    }

    /**
     * An arc of the search graph: one stimulus applied at a node, with the values that were chosen for it.
     *
     * @param to the node that is reached, or {@link #NO_NODE} if the search does not continue after this arc
     * @param stimulus the stimulus, or null for the start of the instances
     * @param steps the steps that the first table's instance took
     */
    public record Arc(
            int from,
            int to,
            @Nullable Stimulus stimulus,
            Map<SearchVariable, Object> chosen,
            List<Macrostep> steps,
            int monitorState) {}

    public static final int NO_NODE = -1;
    public static final int BEFORE_START = 0;

    /** An event can be deferred any number of times, so the search must stop somewhere. */
    private static final int MAX_DEFERRED_EVENTS = 3;

    private record Node(List<SearchState> sides, Map<SearchVariable, Object> retainedValues, int monitorState) {}

    private final List<Table> tables;
    private final List<SearchedTable> searched;
    private final EnabledStimuli stimuli;
    private final LazyValuation.SearchParameters terms;
    private final @Nullable Expr given;
    private final StepMonitor monitor;

    private final Map<Node, Integer> numbers = new HashMap<>();
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Integer, Arc> firstArcs = new HashMap<>();
    private int expanded;
    private boolean cutShort;

    public RunSearch(
            List<Table> tables, LazyValuation.SearchParameters terms, @Nullable Expr given, StepMonitor monitor) {
        this.tables = tables;
        this.terms = terms;
        this.given = given;
        this.monitor = monitor;
        searched = SearchedTable.of(tables);
        stimuli = new EnabledStimuli(searched, terms);
        nodes.add(new Node(Collections.nCopies(tables.size(), SearchState.UNSTARTED), Map.of(), RuleMonitor.START));
    }

    /**
     * Returns the budget of a search: the number of paths through steps that the search may try. With the default
     * limits, the budget lasts some seconds.
     */
    public static ChoiceEnumerator budget(List<Table> tables, Limits limits) {
        long edges = tables.stream()
                .flatMap(table -> table.rows().stream())
                .mapToLong(row -> row.edges().size())
                .sum();
        return new ChoiceEnumerator(limits.get(Limit.WORK) / 200 + Math.min(20 * edges, limits.get(Limit.WORK) / 40));
    }

    public boolean hasMore() {
        return expanded < nodes.size() && !terms.choices().isSpent();
    }

    public int nodes() {
        return nodes.size();
    }

    public int rowOf(int node) {
        return nodes.get(node).sides().get(0).row();
    }

    public int monitorStateOf(int node) {
        return nodes.get(node).monitorState();
    }

    /** Returns the arcs of the shortest run that reaches a node. */
    public List<Arc> runTo(int node) {
        return runTo(requireNonNull(firstArcs.get(node)));
    }

    /**
     * Returns whether the finished search has missed no run. A run may have been missed if the budget was spent,
     * candidate values were guessed, too many events were deferred, timers can race, the date matters, there are
     * children or undos, or the instances had different deadlines or running tasks.
     */
    public boolean wasExhaustive() {
        return !terms.choices().isSpent() && missesNoArc();
    }

    /** Returns whether each node that has been expanded within the budget has all its arcs. */
    public boolean missesNoArc() {
        return !cutShort
                && terms.candidateValues().wereComplete()
                && !terms.uses().readsNow()
                && tables.stream().noneMatch(SearchScope::timersCanRace)
                && tables.stream()
                        .flatMap(table -> table.schedule().plans())
                        .allMatch(plan -> plan.isJava() && plan.undo() == null);
    }

    /** Returns, for each node that a run has reached, the row of each instance. */
    public Stream<List<Integer>> rows() {
        return nodes.stream().skip(1).map(node -> Lists.map(node.sides(), SearchState::row));
    }

    /** Expands the next node in breadth-first order, and returns the arcs that leave it. */
    public List<Arc> expand() {
        int from = expanded++;
        List<Arc> arcs = new ArrayList<>();
        if (from == BEFORE_START) {
            terms.choices().forEachPath(() -> take(from, null, arcs));
        } else {
            stimuli.from(nodes.get(from).sides())
                    .forEach(stimulus -> terms.choices().forEachPath(() -> take(from, stimulus, arcs)));
        }
        return arcs;
    }

    /**
     * Returns a lazy stream that continues the search, and yields each arc whose monitor state is {@link
     * RuleMonitor#BROKEN}.
     */
    public Stream<Arc> brokenArcs() {
        return Stream.generate(() -> hasMore() ? expand() : null)
                .takeWhile(Objects::nonNull)
                .flatMap(List::stream)
                .filter(arc -> arc.monitorState() == RuleMonitor.BROKEN);
    }

    /** Returns the arcs of the shortest run that ends with the given arc. */
    public List<Arc> runTo(Arc last) {
        List<Arc> run = new ArrayList<>();
        for (Arc arc = last; arc != null; arc = firstArcs.get(arc.from())) {
            run.add(arc);
        }
        Collections.reverse(run);
        return run;
    }

    private void take(int from, @Nullable Stimulus stimulus, List<Arc> arcs) {
        Node node = nodes.get(from);
        LazyValuation valuation = new LazyValuation(terms, node.retainedValues(), node.sides());
        List<List<Field>> payloads = stimulus == null ? List.of() : stimuli.payloads(stimulus, node.sides());
        if (payloads.size() > 1) {
            valuation.choosePayload(payloads);
        }
        List<SearchStep> searchSteps = IntStream.range(0, tables.size())
                .mapToObj(
                        side -> new SearchStep(searched.get(side), node.sides().get(side), valuation))
                .toList();
        if (stimulus == null && !satisfiesGiven(searchSteps.get(0))) {
            return;
        }
        IntStream.range(0, tables.size())
                .forEach(side -> searchSteps.get(side).take(stimulus, name -> stimuli.eventNumber(side, name)));
        int monitorState = monitor.after(node.monitorState(), searchSteps, stimulus == null);
        Observation observation = searchSteps.get(0).observation();
        List<SearchState> sides =
                searchSteps.stream().map(SearchStep::searchState).toList();
        cutShort |= sides.size() > 1 && !pendingWork(sides, 0).equals(pendingWork(sides, 1));
        boolean goesOn =
                observation.isAccepted() && monitorState != RuleMonitor.BROKEN && monitorState != RuleMonitor.SAFE;
        if (!goesOn && monitorState != RuleMonitor.BROKEN && terms.options().contains(SearchOption.FOLLOWS_REFUSALS)) {
            followRefusal(from, valuation, arcs);
        } else if (goesOn
                && sides.stream().anyMatch(side -> side.deferredEvents().size() > MAX_DEFERRED_EVENTS)
                && observation.verdict().equals(Observation.DEFERRED)) {
            cutShort = true;
        } else if (goesOn || monitorState == RuleMonitor.BROKEN) {
            int known = nodes.size();
            int to = goesOn ? numberOf(new Node(sides, valuation.retainedValues(sides), monitorState)) : NO_NODE;
            Map<String, Object> payload =
                    valuation.payload(payloads.stream().flatMap(List::stream).toList());
            // A deferred event is stored with its fields' defaults only if it has a payload, which may be empty.
            boolean sendsPayload = !payload.isEmpty()
                    || (payloads.size() > 1 && observation.verdict().equals(Observation.DEFERRED));
            Arc arc = new Arc(
                    from,
                    to,
                    stimulus == null || !sendsPayload ? stimulus : stimulus.withPayload(payload),
                    valuation.chosen().isEmpty() ? Map.of() : valuation.chosen(),
                    observation.steps(),
                    monitorState);
            arcs.add(arc);
            if (to == known) {
                firstArcs.put(to, arc);
            }
        }
    }

    /** Adds an arc with no stimulus to the same instance, of whose starting data more is now known. */
    private void followRefusal(int from, LazyValuation valuation, List<Arc> arcs) {
        Node node = nodes.get(from);
        Map<SearchVariable, Object> data = new LinkedHashMap<>(valuation.chosen());
        data.keySet().removeIf(variable -> variable.kind() != SearchVariable.Kind.DATA);
        if (from != BEFORE_START && !data.isEmpty()) {
            int known = nodes.size();
            int to = numberOf(new Node(node.sides(), valuation.retainedValues(node.sides()), node.monitorState()));
            arcs.add(new Arc(from, to, null, data, List.of(), node.monitorState()));
            if (to == known) {
                firstArcs.put(to, arcs.get(arcs.size() - 1));
            }
        }
    }

    /** Returns the time that the timers of one side's instance have left, and the names of its running tasks. */
    private List<Object> pendingWork(List<SearchState> sides, int side) {
        return List.of(
                sides.get(side).timers().timesLeft().collect(Collectors.toSet()),
                sides.get(side).tasks().stream()
                        .map(state -> tables.get(side).schedule().taskOf(state).name())
                        .sorted()
                        .toList());
    }

    private boolean satisfiesGiven(SearchStep searchStep) {
        try {
            return given == null || searchStep.values().isTrue(given);
        } catch (ArithmeticException undefined) {
            return false;
        }
    }

    private int numberOf(Node node) {
        return numbers.computeIfAbsent(node, fresh -> {
            nodes.add(fresh);
            return nodes.size() - 1;
        });
    }
}
