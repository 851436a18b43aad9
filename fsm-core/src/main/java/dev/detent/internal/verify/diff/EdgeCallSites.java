package dev.detent.internal.verify.diff;

import dev.detent.internal.expr.logic.CaseSets;
import dev.detent.internal.table.CallSites;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.JavaCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks, for a {@link Bisimulation}, that the Java in paired edges sees corresponding source and target states. */
final class EdgeCallSites {
    /**
     * One place where Java is called, with the source and target states that the code sees there.
     *
     * @param cases the cases in which the code sees these states; all cases if the code never sees other states
     */
    private record Site(
            JavaCode code,
            int cases,
            @Nullable String source,
            @Nullable String target) {}

    private final CallSites old;
    private final CallSites next;
    private final StateNameMapping names;

    EdgeCallSites(CallSites old, CallSites next, StateNameMapping names) {
        this.old = old;
        this.next = next;
        this.names = names;
    }

    /**
     * Returns whether the Java in the operations of two edges sees corresponding states.
     *
     * @param oldEdge an edge whose operations are those of the new edge, up to an order that nothing can observe
     */
    boolean operationsAgree(Bisimulation.Pair rows, Edge oldEdge, Edge newEdge) {
        return agree(inOperations(old, rows.old(), oldEdge), inOperations(next, rows.next(), newEdge));
    }

    /**
     * Returns whether each Java guard sees corresponding states in both selections. If several transitions show one
     * guard different states, they ask the guard in different cases, which must then be the same in both tables.
     *
     * @param oldAsks gives the cases in which a guard of the old table asks Java
     */
    boolean guardsAgree(
            Bisimulation.Pair rows,
            List<Edge> oldEdges,
            ToIntFunction<Condition> oldAsks,
            List<Edge> newEdges,
            ToIntFunction<Condition> newAsks) {
        return agree(inGuards(old, rows.old(), oldEdges, oldAsks), inGuards(next, rows.next(), newEdges, newAsks));
    }

    private boolean agree(List<Site> olds, List<Site> news) {
        return olds.size() == news.size()
                && IntStream.range(0, olds.size()).allMatch(i -> agree(olds.get(i), news.get(i)));
    }

    private boolean agree(Site one, Site other) {
        return one.code().equals(other.code())
                && one.cases() == other.cases()
                && names.correspond(one.code(), one.source(), other.source())
                && names.correspond(one.code(), one.target(), other.target());
    }

    private static List<Site> inOperations(CallSites sites, int row, Edge edge) {
        return IntStream.range(0, edge.label().operations().size())
                .boxed()
                .flatMap(operation -> at(sites, row, edge, operation, CaseSets.ALL))
                .toList();
    }

    private static List<Site> inGuards(CallSites sites, int row, List<Edge> edges, ToIntFunction<Condition> asks) {
        Map<JavaCode, List<Site>> byCode = new TreeMap<>(JavaCode.ORDER);
        for (Edge edge : edges) {
            Condition guard = edge.label().guard();
            if (guard != null) {
                at(sites, row, edge, CallSites.GUARD, asks.applyAsInt(guard))
                        .forEach(site -> byCode.computeIfAbsent(site.code(), code -> new ArrayList<>())
                                .add(site));
            }
        }
        return byCode.values().stream()
                .flatMap(own -> {
                    List<Site> told = own.stream()
                            .map(site -> new Site(site.code(), CaseSets.ALL, site.source(), site.target()))
                            .distinct()
                            .toList();
                    return told.size() == 1
                            ? told.stream()
                            : own.stream().distinct().sorted(Comparator.comparingInt(Site::cases));
                })
                .toList();
    }

    private static Stream<Site> at(CallSites sites, int row, Edge edge, int operation, int cases) {
        return JavaCode.calledBy(edge, operation).stream()
                .sorted(JavaCode.ORDER)
                .map(code -> new Site(
                        code,
                        cases,
                        sites.name(CallSites.End.SOURCE, row, edge, operation, code.name()),
                        sites.name(CallSites.End.TARGET, row, edge, operation, code.name())));
    }
}
