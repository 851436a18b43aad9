package dev.detent.internal.draw;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A state or a pseudostate of a picture, at which arrows can begin and end. A node is equal only to itself, so it is a
 * cheap key for a map.
 */
final class PictureNode {
    enum Shape {
        STATE,
        /** A state whose children are regions. */
        PARALLEL,
        HISTORY,
        /** A node that stands for several sources of one transition. */
        GROUP,
        /** The dot that points at an initial state. */
        START,
        /** The bar at which an arrow splits for several targets. */
        FORK;

        boolean hasText() {
            return this != START && this != FORK;
        }
    }

    enum Ending {
        NONE,
        ACCEPTING,
        FINAL
    }

    /** A generated identifier, so that no format has to turn a user's name into a valid identifier. */
    final String id;

    final @Nullable PictureNode parent;
    final Shape shape;
    final String name;
    final Ending ending;
    final NodeColors colors;

    /** The lines below the name. */
    final List<String> notes;

    PictureNode(
            String id,
            @Nullable PictureNode parent,
            Shape shape,
            String name,
            Ending ending,
            NodeColors colors,
            List<String> notes) {
        this.id = id;
        this.parent = parent;
        this.shape = shape;
        this.name = name;
        this.ending = ending;
        this.colors = colors;
        this.notes = List.copyOf(notes);
    }

    /**
     * Returns the notes, preceded by "parallel" for a parallel state, for a format that has no notation for regions.
     */
    List<String> notesWithKind() {
        return shape == Shape.PARALLEL
                ? Stream.concat(Stream.of("parallel"), notes.stream()).toList()
                : notes;
    }

    boolean isState() {
        return shape.hasText() && shape != Shape.GROUP;
    }

    boolean isRegion() {
        return parent != null && parent.shape == Shape.PARALLEL && shape != Shape.HISTORY;
    }

    boolean isDashed() {
        return isRegion() || shape == Shape.GROUP || colors == NodeColors.UNREACHABLE;
    }

    /** Returns whether the other node is this node, or is nested in this node at any depth. */
    boolean contains(PictureNode other) {
        PictureNode ancestor = other;
        while (ancestor != null && !equals(ancestor)) {
            ancestor = ancestor.parent;
        }
        return ancestor != null;
    }
}
