package dev.detent.internal.diagram;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.SourceSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A state, a region or a pseudostate of a diagram. Vertices are compared by identity. */
final class Vertex {
    /** The kinds of vertex, which are those of UML. */
    enum Kind {
        STATE,
        PARALLEL,
        REGION,
        FINAL,
        /** The {@code [*]} at which arrows begin. */
        START,
        /** The {@code [*]} at which arrows end. */
        END,
        CHOICE,
        FORK,
        JOIN,
        ENTRY_POINT,
        EXIT_POINT,
        SHALLOW_HISTORY,
        DEEP_HISTORY,
        /** The source that stands for every state at the top level. */
        ANY_STATE
    }

    final SourceSpan place;
    final List<String> description = new ArrayList<>();
    final List<Effect> entry = new ArrayList<>();
    final List<Effect> exit = new ArrayList<>();
    final List<Name> defer = new ArrayList<>();

    Kind kind;

    /** The name that the source gives, or one that was made up. It is unique only after {@link StateNaming}. */
    String name;

    boolean isNamedBySource;

    /** The position among the siblings. */
    int order;

    boolean accepting;

    @Nullable
    Name task;

    /** The vertices to which entering this one leads, or the default of a history state. */
    List<Vertex> initial = List.of();

    private final Set<Vertex> children = new LinkedHashSet<>();
    private @Nullable Vertex parent;

    Vertex(Kind kind, String name, SourceSpan place, int order) {
        this.kind = kind;
        this.name = name;
        this.place = place;
        this.order = order;
    }

    boolean isRoot() {
        return parent == null;
    }

    /** Returns the parent. The root has none. */
    Vertex parent() {
        return requireNonNull(parent);
    }

    /** Returns the nearest vertex around this one that is not a region. */
    Vertex enclosingState() {
        return parent().kind == Kind.REGION ? parent().parent() : parent();
    }

    void moveTo(Vertex newParent) {
        detach();
        parent = newParent;
        newParent.children.add(this);
    }

    /** Takes this vertex out of its parent's children. */
    void detach() {
        if (parent != null) {
            parent.children.remove(this);
        }
    }

    /** Returns a copy of the children, in the source's order. */
    List<Vertex> children() {
        return children.stream()
                .sorted(Comparator.comparingInt(child -> child.order))
                .toList();
    }

    List<Vertex> children(Kind wanted) {
        return children().stream().filter(child -> child.kind == wanted).toList();
    }

    int childCount() {
        return children.size();
    }

    boolean hasChildren() {
        return !children.isEmpty();
    }

    /** Returns whether the other vertex is this one, or lies within it. */
    boolean contains(Vertex other) {
        return equals(other) || childAround(other) != null;
    }

    /** Returns the child that is the other vertex or contains it, or null if the vertex is not within this one. */
    @Nullable
    Vertex childAround(Vertex other) {
        for (Vertex at = other; !at.isRoot(); at = at.parent()) {
            if (equals(at.parent())) {
                return at;
            }
        }
        return null;
    }

    /** Returns the innermost vertex that is or contains each of the given ones. */
    static Vertex around(List<Vertex> vertices) {
        Vertex common = vertices.get(0);
        for (Vertex vertex : vertices) {
            Set<Vertex> ancestors = new HashSet<>(List.of(vertex));
            for (Vertex at = vertex; !at.isRoot(); at = at.parent()) {
                ancestors.add(at.parent());
            }
            while (!ancestors.contains(common)) {
                common = common.parent();
            }
        }
        return common;
    }

    /** Returns whether the vertices are in different regions, so that they can all be active together. */
    static boolean areOrthogonal(List<Vertex> vertices) {
        if (vertices.size() < 2) {
            return true;
        }
        Vertex common = around(vertices);
        return common.kind == Kind.PARALLEL
                && !vertices.contains(common)
                && common.byChild(vertices).values().stream().allMatch(Vertex::areOrthogonal);
    }

    /** Groups vertices that are all within this one by the child that they are in. */
    Map<Vertex, List<Vertex>> byChild(List<Vertex> vertices) {
        Map<Vertex, List<Vertex>> groups = new LinkedHashMap<>();
        vertices.forEach(
                vertex -> groups.computeIfAbsent(requireNonNull(childAround(vertex)), child -> new ArrayList<>())
                        .add(vertex));
        return groups;
    }

    /** Returns whether this vertex has actions, a task or deferred events. */
    boolean hasBehaviour() {
        return !entry.isEmpty() || !exit.isEmpty() || !defer.isEmpty() || task != null;
    }

    boolean isHistory() {
        return kind == Kind.SHALLOW_HISTORY || kind == Kind.DEEP_HISTORY;
    }

    boolean isState() {
        return kind == Kind.STATE || kind == Kind.PARALLEL;
    }

    /** Returns whether this state has a final child, or has regions that can all complete. */
    boolean canComplete() {
        return kind == Kind.PARALLEL
                ? children.stream().allMatch(region -> region.isHistory() || region.canComplete())
                : children.stream().anyMatch(child -> child.kind == Kind.FINAL);
    }
}
