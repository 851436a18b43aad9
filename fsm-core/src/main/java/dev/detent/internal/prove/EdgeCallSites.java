package dev.detent.internal.prove;

import dev.detent.internal.table.CallSites;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.JavaCode;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks for a {@link Bisimulation} that the Java in paired edges is told of corresponding states. */
final class EdgeCallSites {
    private record Site(
            JavaCode code,
            @Nullable String source,
            @Nullable String target) {}

    private final CallSites old;
    private final CallSites next;
    private final StateNames names;

    EdgeCallSites(CallSites old, CallSites next, StateNames names) {
        this.old = old;
        this.next = next;
        this.names = names;
    }

    /** @param oldEdge one whose operations are those of the new edge, up to an order that nothing can observe */
    boolean operationsAgree(Bisimulation.Pair rows, Edge oldEdge, Edge newEdge) {
        return agree(inOperations(old, rows.old(), oldEdge), inOperations(next, rows.next(), newEdge));
    }

    /**
     * A guard is told of the first transition that asks it, and which that is can vary with the data. So this holds
     * only if each Java guard is told the same by all the edges of a side.
     */
    boolean guardsAgree(Bisimulation.Pair rows, List<Edge> oldEdges, List<Edge> newEdges) {
        List<Site> olds = inGuards(old, rows.old(), oldEdges);
        return olds.stream().map(Site::code).distinct().count() == olds.size()
                && agree(olds, inGuards(next, rows.next(), newEdges));
    }

    private boolean agree(List<Site> olds, List<Site> news) {
        return olds.size() == news.size()
                && IntStream.range(0, olds.size()).allMatch(i -> agree(olds.get(i), news.get(i)));
    }

    private boolean agree(Site one, Site other) {
        return one.code().equals(other.code())
                && names.correspond(one.code(), one.source(), other.source())
                && names.correspond(one.code(), one.target(), other.target());
    }

    private static List<Site> inOperations(CallSites sites, int row, Edge edge) {
        return IntStream.range(0, edge.label().operations().size())
                .boxed()
                .flatMap(operation -> at(sites, row, edge, operation))
                .toList();
    }

    private static List<Site> inGuards(CallSites sites, int row, List<Edge> edges) {
        return edges.stream()
                .flatMap(edge -> at(sites, row, edge, CallSites.GUARD))
                .distinct()
                .sorted(Comparator.comparing(Site::code, JavaCode.ORDER))
                .toList();
    }

    private static Stream<Site> at(CallSites sites, int row, Edge edge, int operation) {
        return JavaCode.calledBy(edge, operation).stream()
                .sorted(JavaCode.ORDER)
                .map(code -> new Site(
                        code,
                        sites.name(CallSites.End.SOURCE, row, edge, operation, code.name()),
                        sites.name(CallSites.End.TARGET, row, edge, operation, code.name())));
    }
}
