package dev.detent.internal.draw;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something at which arrows can begin and end. Nodes are equal only to themselves, so they are cheap keys.
 */
final class PictureNode {
    enum Shape {
        STATE,
        /** A state whose children are regions. */
        PARALLEL,
        HISTORY,
        /** Stands for several sources at once. */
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

    /** Made up, so that no format has to fit a user's name into an identifier. */
    final String id;

    final @Nullable PictureNode parent;
    final Shape shape;
    final String name;
    final Ending ending;
    final NodeColors tone;

    /** The lines below the name. */
    final List<String> notes;

    PictureNode(
            String id,
            @Nullable PictureNode parent,
            Shape shape,
            String name,
            Ending ending,
            NodeColors tone,
            List<String> notes) {
        this.id = id;
        this.parent = parent;
        this.shape = shape;
        this.name = name;
        this.ending = ending;
        this.tone = tone;
        this.notes = List.copyOf(notes);
    }

    /** The notes, for a format that has no sign of its own for regions. */
    List<String> notesWithKind() {
        return shape == Shape.PARALLEL
                ? Stream.concat(Stream.of("parallel"), notes.stream()).toList()
                : notes;
    }

    boolean isRegion() {
        return parent != null && parent.shape == Shape.PARALLEL && shape != Shape.HISTORY;
    }

    boolean isDashed() {
        return isRegion() || shape == Shape.GROUP || tone == NodeColors.UNREACHABLE;
    }

    /** Whether the other is this node, or is nested in it at any depth. */
    boolean holds(PictureNode other) {
        PictureNode step = other;
        while (step != null && !equals(step)) {
            step = step.parent;
        }
        return step != null;
    }
}
