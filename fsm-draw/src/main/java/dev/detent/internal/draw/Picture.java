package dev.detent.internal.draw;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The nodes and arrows that a diagram shows, independent of any format and without positions. */
final class Picture {
    final String title;

    /** The states in the order of the model's list of all states, and then the other nodes. */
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

    /** Returns the children of a node, or the nodes at the top level if the parent is null. */
    List<PictureNode> childrenOf(@Nullable PictureNode parent) {
        return children.getOrDefault(parent, List.of());
    }

    boolean hasFrames() {
        return nodes.stream().anyMatch(this::isFrame);
    }

    /** Returns whether the node is a frame, which is a node that is drawn around other nodes. */
    boolean isFrame(PictureNode node) {
        return children.containsKey(node);
    }
}
