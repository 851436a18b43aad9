package dev.detent.internal.draw;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.detent.internal.draw.PictureNode.Ending;
import dev.detent.internal.draw.PictureNode.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a picture as a Mermaid state diagram. */
final class MermaidWriter {
    private final Picture picture;
    private final Map<PictureNode, List<Arrow>> leaving;
    private final StringBuilder text = new StringBuilder("stateDiagram-v2\n");

    private MermaidWriter(Picture picture) {
        this.picture = picture;
        leaving = picture.arrows.stream().collect(groupingBy(Arrow::from));
    }

    static String write(Picture picture) {
        MermaidWriter writer = new MermaidWriter(picture);
        writer.contents(null, 1);
        // Mermaid moves a state into the last block that mentions it, so arrows stay outside all blocks.
        for (int i = 0; i < picture.arrows.size(); i++) {
            writer.transition(picture.arrows.get(i), "via" + i);
        }
        writer.writeColorClass(NodeColors.REDUNDANT, "");
        writer.writeColorClass(NodeColors.UNREACHABLE, ",stroke-dasharray:5 4");
        return writer.text.toString();
    }

    private void contents(@Nullable PictureNode parent, int depth) {
        List<PictureNode> nodes = picture.childrenOf(parent);
        // A start's arrow is written first, because it may point at a state that is nested deeper, and Mermaid moves a
        // state into the last block that mentions the state.
        nodes.stream()
                .filter(node -> node.shape == Shape.START)
                .flatMap(start -> leaving.getOrDefault(start, List.of()).stream())
                .forEach(arrow -> arrow(depth, "[*]", arrow.to().id, arrow.label()));
        boolean regionBefore = false;
        for (PictureNode node : nodes) {
            if (regionBefore && node.isRegion()) {
                line(depth, "--");
            }
            regionBefore |= node.isRegion();
            if (node.shape == Shape.FORK) {
                line(depth, "state " + node.id + " <<fork>>");
            } else if (node.shape.hasText()) {
                state(node, depth);
            }
        }
    }

    private void state(PictureNode node, int depth) {
        List<String> lines = new ArrayList<>(List.of(node.name));
        if (node.ending == Ending.ACCEPTING) {
            lines.add("accepting");
        }
        lines.addAll(node.notes);
        if (picture.isFrame(node)) {
            // Mermaid leaves room for only one line of a frame's title, so the other lines go in a note.
            line(depth, "state \"" + MermaidText.of(List.of(node.name)) + "\" as " + node.id + " {");
            contents(node, depth + 1);
            line(depth, "}");
            if (lines.size() > 1) {
                line(depth, "note right of " + node.id + " : " + MermaidText.of(lines.subList(1, lines.size())));
            }
        } else {
            line(depth, "state \"" + MermaidText.of(lines) + "\" as " + node.id);
        }
        if (node.ending == Ending.FINAL) {
            arrow(depth, node.id, "[*]", List.of());
        }
    }

    private void transition(Arrow arrow, String via) {
        if (arrow.hasNestedEnds()) {
            // An arrow between a frame and a state within the frame goes through a choice node. A direct arrow would
            // have no length, and its label would lie under the inner state.
            line(1, "state " + via + " <<choice>>");
            arrow(1, arrow.from().id, via, arrow.label());
            arrow(1, via, arrow.to().id, List.of());
        } else if (arrow.from().shape != Shape.START) {
            arrow(1, arrow.from().id, arrow.to().id, arrow.label());
        }
    }

    private void arrow(int depth, String from, String to, List<String> label) {
        line(depth, from + " --> " + to + (label.isEmpty() ? "" : " : " + MermaidText.of(label)));
    }

    private void writeColorClass(NodeColors colors, String extraStyle) {
        String ids = picture.nodes.stream()
                .filter(node -> node.colors == colors)
                .map(node -> node.id)
                .collect(joining(","));
        if (!ids.isEmpty()) {
            String name = colors.name().toLowerCase(Locale.ROOT);
            line(
                    1,
                    "classDef " + name + " fill:" + colors.fill + ",stroke:" + colors.stroke + ",color:"
                            + NodeColors.TEXT + extraStyle);
            line(1, "class " + ids + " " + name);
        }
    }

    private void line(int depth, String line) {
        text.append("  ".repeat(depth)).append(line).append('\n');
    }
}
