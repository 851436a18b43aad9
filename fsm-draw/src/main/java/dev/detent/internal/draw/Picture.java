package dev.detent.internal.draw;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a diagram shows, in no format and with no positions. */
final class Picture {
    final String title;

    /** Parents come before their children. */
    final List<PictureNode> nodes;

    final List<Arrow> arrows;

    private final Map<@Nullable PictureNode, List<PictureNode>> children = new HashMap<>();

    Picture(String title, List<PictureNode> nodes, List<Arrow> arrows) {
        this.title = title;
        this.nodes = List.copyOf(nodes);
        this.arrows = List.copyOf(arrows);
        nodes.forEach(node -> children.computeIfAbsent(node.parent, parent -> new ArrayList<>())
                .add(node));
    }

    int size() {
        return nodes.size() + arrows.size();
    }

    /** For null, the nodes at the top level. */
    List<PictureNode> within(@Nullable PictureNode parent) {
        return children.getOrDefault(parent, List.of());
    }

    boolean hasFrames() {
        return nodes.stream().anyMatch(this::isFrame);
    }

    /** Whether it is drawn round other nodes. */
    boolean isFrame(PictureNode node) {
        return children.containsKey(node);
    }
}
