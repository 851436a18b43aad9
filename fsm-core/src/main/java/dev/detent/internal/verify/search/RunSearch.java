package dev.detent.internal.verify.search;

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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Searches real runs breadth first, through one table or two side by side. A node is where the instances rest, with the
 * values that they have come to depend on.
 */
public final class RunSearch {
    /**
     * Looks at what a cue did to each side, and gives the run's next mark. {@link RuleMonitor}'s negative ones end a
     * run.
     */
    public interface Judge {
        int after(int mark, List<SearchStep> walks, boolean atStart);
    }

    /**
     * One cue from a node.
     *
     * @param to {@link #NOWHERE} if the search does not go on from there
     * @param stimulus null for the start
     * @param steps those of the first side
     */
    public record Arc(
            int from,
            int to,
            @Nullable Stimulus stimulus,
            Map<SearchVariable, Object> chosen,
            List<Macrostep> steps,
            int mark) {}

    static final int NOWHERE = -1;
    public static final int BEFORE_START = 0;

    /** An event can be deferred any number of times, so the search must stop somewhere. */
    private static final int MAX_DEFERRED_EVENTS = 3;

    private record Node(List<SearchState> sides, Map<SearchVariable, Object> lasting, int mark) {}

    private final List<Table> tables;
    private final List<SearchedTable> searched;
    private final EnabledStimuli stimuli;
    private final LazyValuation.Terms terms;
    private final @Nullable Expr given;
    private final Judge judge;

    private final Map<Node, Integer> numbers = new HashMap<>();
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Integer, Arc> firstArcs = new HashMap<>();
    private int expanded;
    private boolean cutShort;

    public RunSearch(List<Table> tables, LazyValuation.Terms terms, @Nullable Expr given, Judge judge) {
        this.tables = tables;
        this.terms = terms;
        this.given = given;
        this.judge = judge;
        searched = SearchedTable.of(tables);
        stimuli = new EnabledStimuli(searched, terms.scope());
        nodes.add(new Node(Collections.nCopies(tables.size(), SearchState.UNSTARTED), Map.of(), RuleMonitor.START));
    }

    /** The number of ways through a step that a search may try, by default some seconds' worth. */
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

    /**
     * Whether, once there is no more, no run has been missed. It may have been if values were guessed, too many events
     * were held, deadlines can race, or the sides have different deadlines or running tasks.
     */
    public boolean wasExhaustive() {
        return !cutShort
                && !terms.choices().isSpent()
                && terms.candidateValues().wereComplete()
                && tables.stream().noneMatch(SearchScope::timersCanRace);
    }

    /** Returns, for each node that a run has reached, the row of each side. */
    public Stream<List<Integer>> rows() {
        return nodes.stream().skip(1).map(node -> Lists.map(node.sides(), SearchState::row));
    }

    /** The arcs of the next node. */
    public List<Arc> expand() {
        int from = expanded++;
        List<Arc> arcs = new ArrayList<>();
        if (from == BEFORE_START) {
            terms.choices().forEachWay(() -> take(from, null, arcs));
        } else {
            stimuli.from(nodes.get(from).sides())
                    .forEach(stimulus -> terms.choices().forEachWay(() -> take(from, stimulus, arcs)));
        }
        return arcs;
    }

    /** Searches on until a run is marked broken. */
    public Stream<Arc> broken() {
        return Stream.generate(() -> hasMore() ? expand() : null)
                .takeWhile(Objects::nonNull)
                .flatMap(List::stream)
                .filter(arc -> arc.mark() == RuleMonitor.BROKEN);
    }

    /** The shortest run that ends with the arc. */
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
        LazyValuation valuation = new LazyValuation(terms, node.lasting(), node.sides());
        List<List<Field>> payloads = stimulus == null ? List.of() : stimuli.payloads(stimulus, node.sides());
        if (payloads.size() > 1) {
            valuation.choosePayload(payloads);
        }
        List<SearchStep> walks = IntStream.range(0, tables.size())
                .mapToObj(
                        side -> new SearchStep(searched.get(side), node.sides().get(side), valuation))
                .toList();
        if (stimulus == null && !isGiven(walks.get(0))) {
            return;
        }
        IntStream.range(0, tables.size())
                .forEach(side -> walks.get(side).take(stimulus, name -> stimuli.eventNumber(side, name)));
        int mark = judge.after(node.mark(), walks, stimulus == null);
        Observation seen = walks.get(0).observation();
        List<SearchState> sides = walks.stream().map(SearchStep::searchState).toList();
        cutShort |= sides.size() > 1 && !pendingWork(sides, 0).equals(pendingWork(sides, 1));
        boolean goesOn = seen.isAccepted() && mark != RuleMonitor.BROKEN && mark != RuleMonitor.SAFE;
        if (goesOn
                && sides.stream().anyMatch(side -> side.held().size() > MAX_DEFERRED_EVENTS)
                && seen.verdict().equals(Observation.DEFERRED)) {
            cutShort = true;
        } else if (goesOn || mark == RuleMonitor.BROKEN) {
            int known = nodes.size();
            int to = goesOn ? numberOf(new Node(sides, valuation.lasting(sides), mark)) : NOWHERE;
            Map<String, Object> payload =
                    valuation.payload(payloads.stream().flatMap(List::stream).toList());
            // A deferred event is stored with its fields' defaults only if it has a payload, which may be empty.
            boolean sendsPayload =
                    !payload.isEmpty() || (payloads.size() > 1 && seen.verdict().equals(Observation.DEFERRED));
            Arc arc = new Arc(
                    from,
                    to,
                    stimulus == null || !sendsPayload
                            ? stimulus
                            : Stimulus.of(stimulus.kind(), stimulus.name(), payload),
                    valuation.chosen().isEmpty() ? Map.of() : valuation.chosen(),
                    seen.steps(),
                    mark);
            arcs.add(arc);
            if (to == known) {
                firstArcs.put(to, arc);
            }
        }
    }

    /** Returns the time that a side's timers have left, and its running tasks. */
    private List<Object> pendingWork(List<SearchState> sides, int side) {
        return List.of(
                Set.copyOf(sides.get(side).timers().values()),
                sides.get(side).tasks().stream()
                        .map(state -> tables.get(side).schedule().taskOf(state).name())
                        .sorted()
                        .toList());
    }

    private boolean isGiven(SearchStep walk) {
        try {
            return given == null || walk.values().holds(given);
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
