package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;

/** Makes the names of the states unique. A name that the source gives is kept before one that was made up. */
final class StateNaming {
    private StateNaming() {}

    static void apply(StateDiagram diagram) {
        UniqueNames names = new UniqueNames();
        List<Vertex> vertices = diagram.vertices();
        Set<Vertex> named = vertices.stream()
                .filter(vertex -> vertex.kind == Vertex.Kind.ANY_STATE
                        || (!vertex.name.equals("*") && vertex.isNamedBySource && names.reserve(vertex.name)))
                .collect(toSet());
        for (Vertex vertex : vertices) {
            if (!named.contains(vertex) && vertex.name.equals("*")) {
                vertex.name = names.next("Any");
                diagram.remarks.add(
                        vertex.place,
                        "'*' is the state " + quote(vertex.name)
                                + "; for a transition from every state, write from: '*'");
            } else if (!named.contains(vertex)) {
                String written = vertex.name;
                boolean isQualified = vertex.parent().isRoot() || (!vertex.isNamedBySource && written.contains("."));
                vertex.name = names.next(
                        diagram.spendOn(isQualified ? written : vertex.parent().name + "." + written, vertex.place));
                if (vertex.isNamedBySource) {
                    diagram.remarks.add(
                            vertex.place,
                            quote(written) + " is named " + quote(vertex.name)
                                    + ", because another state has its name");
                }
            }
        }
    }
}
