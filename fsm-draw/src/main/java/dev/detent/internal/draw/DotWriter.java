package dev.detent.internal.draw;

import dev.detent.internal.draw.PictureNode.Ending;
import dev.detent.internal.draw.PictureNode.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a picture in Graphviz's DOT language. A frame, which is a node that contains other nodes, becomes a cluster.
 * An edge cannot end at a cluster, so each cluster contains an invisible point, and edges to that point are clipped at
 * the cluster's border.
 */
final class DotWriter {
    /** The most lines in one quoted string. Graphviz reads at most 16 KB between two quotes. */
    private static final int MAX_LINES_PER_STRING = 20;

    private final Picture picture;
    private final StringBuilder text = new StringBuilder();

    private DotWriter(Picture picture) {
        this.picture = picture;
    }

    static String write(Picture picture) {
        DotWriter writer = new DotWriter(picture);
        writer.line(0, "digraph " + quoted(Font.NAME.wrap(picture.title)) + " {");
        writer.line(1, "graph [compound=true, fontname=Helvetica, labeljust=l, nodesep=0.5]");
        if (picture.hasFrames()) {
            // Graphviz's default ranking algorithm fails on some graphs with clusters.
            writer.line(1, "graph [newrank=true]");
        }
        writer.line(1, "node [shape=box, fontname=Helvetica, fontsize=12, margin=\"0.2,0.1\"]");
        writer.line(1, "edge [fontname=Helvetica, fontsize=11, color=\"" + NodeColors.LINE + "\"]");
        writer.contents(null, 1);
        for (int i = 0; i < picture.arrows.size(); i++) {
            writer.arrow(picture.arrows.get(i), "via" + i);
        }
        writer.line(0, "}");
        return writer.text.toString();
    }

    private void contents(@Nullable PictureNode parent, int depth) {
        for (PictureNode node : picture.childrenOf(parent)) {
            if (node.shape == Shape.START) {
                line(depth, node.id + " [shape=point, width=0.16]");
            } else if (node.shape == Shape.FORK) {
                line(depth, node.id + " [label=\"\", style=filled, fillcolor=black, fixedsize=true, height=0.06]");
            } else if (picture.isFrame(node)) {
                line(depth, "subgraph cluster_" + node.id + " {");
                line(depth + 1, "graph [fontsize=12, margin=14, " + nodeAttributes(node) + "]");
                line(depth + 1, node.id + " [shape=point, style=invis]");
                contents(node, depth + 1);
                // Invisible edges keep the cluster's point at the top, where the state is entered.
                picture.childrenOf(node).stream()
                        .filter(child -> child.shape == Shape.START || child.isRegion())
                        .forEach(child -> line(depth + 1, node.id + " -> " + child.id + " [style=invis]"));
                line(depth, "}");
            } else {
                line(
                        depth,
                        node.id + " [" + nodeAttributes(node)
                                + (node.ending == Ending.NONE ? "]" : ", peripheries=2]"));
            }
        }
    }

    private String nodeAttributes(PictureNode node) {
        List<String> lines = new ArrayList<>(Font.NAME.wrap(node.name));
        // A cluster cannot have a double border, so an accepting frame is marked with a word.
        if (node.ending == Ending.ACCEPTING && picture.isFrame(node)) {
            lines.add("accepting");
        }
        lines.addAll(node.notesWithKind());
        return "label=" + quoted(lines) + ", style=\"rounded,filled" + (node.isDashed() ? ",dashed" : "")
                + "\", color=\"" + node.colors.stroke + "\", fillcolor=\"" + node.colors.fill + "\"";
    }

    private void arrow(Arrow arrow, String via) {
        PictureNode from = arrow.from();
        PictureNode to = arrow.to();
        List<String> tail = picture.isFrame(from) ? List.of("ltail=cluster_" + from.id) : List.of();
        List<String> head = picture.isFrame(to) ? List.of("lhead=cluster_" + to.id) : List.of();
        String label = "label=" + quoted(arrow.label());
        if (arrow.hasNestedEnds() || (arrow.isLoop() && picture.isFrame(from))) {
            // An edge meets a cluster's border only if the edge's other end is outside the cluster. This arrow is
            // therefore drawn as two edges, joined by an outside node that shows the label.
            line(1, via + " [shape=plaintext, fontsize=11, margin=0.03, height=0, " + label + "]");
            edge(from.id, via, Stream.of(tail, List.of("arrowhead=none")));
            edge(via, to.id, Stream.of(head));
        } else {
            edge(from.id, to.id, Stream.of(arrow.label().isEmpty() ? List.of() : List.of(label), tail, head));
        }
    }

    private void edge(String from, String to, Stream<List<String>> groups) {
        List<String> attributes = groups.flatMap(List::stream).toList();
        line(1, from + " -> " + to + (attributes.isEmpty() ? "" : " [" + String.join(", ", attributes) + "]"));
    }

    private static String quoted(List<String> lines) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < lines.size(); i++) {
            if (i > 0) {
                quoted.append(i % MAX_LINES_PER_STRING == 0 ? "\\n\" + \"" : "\\n");
            }
            // An ampersand is escaped because Graphviz decodes HTML entities even in plain labels.
            quoted.append(
                    lines.get(i).replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;"));
        }
        return quoted.append('"').toString();
    }

    private void line(int depth, String line) {
        text.append("  ".repeat(depth)).append(line).append('\n');
    }
}
