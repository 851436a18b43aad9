package dev.detent.internal.verify.diff;

import static java.util.Objects.requireNonNull;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.expr.logic.CaseSets;
import dev.detent.internal.expr.logic.GuardSemantics;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Macrostep;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.search.SearchedTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Proves two tables equivalent for all data, by pairing their rows. In each pair, every case of every trigger has the
 * same effects in both tables, and leads to another pair. Guards are compared by meaning, so their order and wording
 * may differ. The Java in a pair of edges is called with the same event, payload and data, and sees corresponding
 * states, so the proof is valid whatever that Java answers or raises. A failure to pair the rows does not prove that
 * the tables differ.
 */
final class Bisimulation {
    private static final long MAX_CASE_PAIRS = 250_000;

    /** A row of the old table and a row of the new. */
    record Pair(int old, int next) {}

    /**
     * The cases in which a row takes each of its edges on one trigger.
     *
     * @param cases for each edge, the cases in which it is taken, followed by the cases in which no edge is taken
     * @param fails the cases in which the evaluation of a guard fails
     */
    private record Decision(List<Integer> cases, int fails) {}

    private final Table before;
    private final Table after;
    private final ObservationDiff observationDiff;
    private final CaseSets cases;
    private final ComparableTable old;
    private final ComparableTable next;
    private final Set<Pair> seen = new HashSet<>();
    private final Queue<Pair> pending = new ArrayDeque<>();

    private final EdgeCallSites sites;
    private final int maxPairs;

    Bisimulation(Table before, Table after, Limits limits) {
        maxPairs = limits.get(Limit.TRANSITIONS);
        this.before = before;
        this.after = after;
        this.observationDiff = new ObservationDiff(before, after);
        GuardSemantics semantics = new GuardSemantics();
        cases = semantics.cases();
        List<SearchedTable> both = SearchedTable.of(List.of(before, after));
        old = new ComparableTable(both.get(0), semantics);
        next = new ComparableTable(both.get(1), semantics);
        sites = new EdgeCallSites(both.get(0).sites(), both.get(1).sites(), observationDiff.names());
    }

    ObservationDiff observationDiff() {
        return observationDiff;
    }

    /** Returns the pairs that have been made. */
    Set<Pair> pairs() {
        return seen;
    }

    /** Returns whether the tables are proven equivalent from the start. */
    boolean provesEquivalence() {
        boolean isMatched = before.matchesPrefixes() == after.matchesPrefixes()
                && (!before.matchesPrefixes() || Set.copyOf(before.events()).equals(Set.copyOf(after.events())));
        isMatched &= before.fields().data().stream().allMatch(field -> ObservationDiff.isDeclaredAlike(after, field));
        return isMatched
                && follow(new Pair(Macrostep.BEFORE_START, Macrostep.BEFORE_START), before.start(), after.start())
                && matchPending();
    }

    /** Returns whether instances with the same data are proven to behave alike from these rows on. */
    boolean provesEquivalenceFrom(Pair pair) {
        seen.add(pair);
        pending.add(pair);
        return matchPending();
    }

    private boolean matchPending() {
        boolean isMatched = true;
        while (isMatched && !pending.isEmpty()) {
            isMatched = seen.size() <= maxPairs && match(pending.remove());
        }
        return isMatched;
    }

    private boolean match(Pair pair) {
        Row oldRow = before.row(pair.old());
        Row newRow = after.row(pair.next());
        if (!oldRow.canRest() && !newRow.canRest()) {
            return match(pair, Edge.ALWAYS, Edge.ALWAYS);
        }
        Map<Object, Integer> oldTriggers = old.triggers(pair.old());
        Map<Object, Integer> newTriggers = next.triggers(pair.next());
        return observationDiff.differenceInRows(pair.old(), pair.next()).isEmpty()
                && old.deferralsAndTimerOrder(pair.old()).equals(next.deferralsAndTimerOrder(pair.next()))
                && oldTriggers.keySet().equals(newTriggers.keySet())
                && oldTriggers.entrySet().stream()
                        .allMatch(entry ->
                                match(pair, entry.getValue(), requireNonNull(newTriggers.get(entry.getKey()))));
    }

    private boolean match(Pair pair, int oldTrigger, int newTrigger) {
        List<Edge> olds = before.row(pair.old()).edgesOn(oldTrigger);
        List<Edge> news = after.row(pair.next()).edgesOn(newTrigger);
        boolean refuseAlike = !before.isEvent(oldTrigger)
                || old.refusal(pair.old(), oldTrigger).equals(next.refusal(pair.next(), newTrigger));
        if (refuseAlike && guards(old, olds).equals(guards(next, news))) {
            return IntStream.range(0, olds.size())
                    .allMatch(i -> guardsAgree(pair, List.of(olds.get(i)), List.of(news.get(i)))
                            && follow(pair, olds.get(i), news.get(i)));
        }
        if ((long) olds.size() * news.size() > MAX_CASE_PAIRS) {
            return false;
        }
        Decision one = decision(old, olds);
        Decision other = decision(next, news);
        int untaken = one.cases().get(olds.size());
        return CaseSets.areSame(one.fails(), other.fails())
                && CaseSets.areSame(untaken, other.cases().get(news.size()))
                && (refuseAlike || untaken == CaseSets.NONE)
                && guardsAgree(pair, olds, news)
                && IntStream.range(0, olds.size())
                        .allMatch(i -> IntStream.range(0, news.size())
                                .allMatch(j -> cases.both(
                                                        one.cases().get(i),
                                                        other.cases().get(j))
                                                == CaseSets.NONE
                                        || follow(pair, olds.get(i), news.get(j))));
    }

    private boolean guardsAgree(Pair pair, List<Edge> olds, List<Edge> news) {
        return sites.guardsAgree(
                pair,
                olds,
                guard -> old.denotationOf(guard).whenFails(),
                news,
                guard -> next.denotationOf(guard).whenFails());
    }

    private static List<List<GuardSemantics.Denotation>> guards(ComparableTable table, List<Edge> edges) {
        return edges.stream()
                .map(edge ->
                        edge.label().guards().stream().map(table::denotationOf).toList())
                .toList();
    }

    private Decision decision(ComparableTable table, List<Edge> edges) {
        List<Integer> taken = new ArrayList<>();
        int open = CaseSets.ALL;
        int fails = CaseSets.NONE;
        for (Edge edge : edges) {
            int passing = open;
            for (Condition guard : edge.label().guards()) {
                fails = cases.either(
                        fails, cases.both(passing, table.denotationOf(guard).whenFails()));
                passing = cases.both(passing, table.denotationOf(guard).whenTrue());
            }
            taken.add(passing);
            open = cases.without(open, passing);
        }
        taken.add(open);
        return new Decision(taken, fails);
    }

    private boolean follow(Pair from, Edge oldEdge, Edge newEdge) {
        Pair to = new Pair(oldEdge.target(), newEdge.target());
        if (seen.add(to)) {
            pending.add(to);
        }
        return old.operations(from.old(), oldEdge).equals(next.operations(from.next(), newEdge))
                && sites.operationsAgree(from, oldEdge, newEdge);
    }
}
