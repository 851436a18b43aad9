package dev.detent.internal.draw;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.draw.Layout.Box;
import dev.detent.internal.draw.Layout.Point;
import dev.detent.internal.draw.Layout.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.elk.alg.layered.options.CycleBreakingStrategy;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.RecursiveGraphLayoutEngine;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.math.KVector;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.HierarchyHandling;
import org.eclipse.elk.core.options.SizeConstraint;
import org.eclipse.elk.core.util.ElkUtil;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkShape;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/**
 * Lays out a picture with the layered algorithm of the Eclipse Layout Kernel (ELK). Labels are given room as if they
 * were nodes.
 */
final class ElkLayout {
    /**
     * The most nodes and arrows, counted together, that are laid out. In a graph with many crossings, the time grows
     * faster than the square of that count.
     */
    private static final int MAX_SIZE = 1_000;

    /**
     * The largest picture for which network simplex placement, which gives the fewest bends, is affordable. On large
     * graphs that algorithm overflows the stack.
     */
    private static final int MAX_SMALL_SIZE = 60;

    /** A picture above this size gets only one attempt at reducing the crossings of its arrows. */
    private static final int MAX_THOROUGH_SIZE = 300;

    /** The approximate width, in pixels, that a page shows without scaling. */
    private static final int PAGE_WIDTH = 1000;

    private static final int MARGIN = 16;
    private static final int START_DIAMETER = 14;
    private static final int FORK_THICKNESS = 6;
    private static final int MIN_NODE_WIDTH = 56;
    private static final int PORT_GAP = 12;

    private final Picture picture;
    private final Direction direction;
    private final ElkNode root = ElkGraphUtil.createGraph();
    private final Map<PictureNode, ElkNode> shapes = new HashMap<>();
    private final Set<PictureNode> crossedFrames = new HashSet<>();
    private final Set<PictureNode> nodesWithMainArrow = new HashSet<>();
    private final Map<PictureNode, Integer> incoming = new HashMap<>();
    private final Map<PictureNode, Integer> outgoing = new HashMap<>();

    private ElkLayout(Picture picture, Direction direction) {
        this.picture = picture;
        this.direction = direction;
    }

    /**
     * Returns the layout of a picture. The layout runs from left to right if the picture is small, has no frames and
     * fits a page in that direction. Otherwise the layout runs downwards.
     */
    static Layout of(Picture picture) {
        if (picture.size() > MAX_SIZE) {
            throw new TooLargeToDrawException(picture.size(), MAX_SIZE);
        }
        if (picture.size() <= MAX_SMALL_SIZE && !picture.hasFrames()) {
            Layout across = new ElkLayout(picture, Direction.RIGHT).run();
            if (across.width() <= PAGE_WIDTH) {
                return across;
            }
        }
        return new ElkLayout(picture, Direction.DOWN).run();
    }

    private Layout run() {
        root.setProperty(CoreOptions.ALGORITHM, LayeredOptions.ALGORITHM_ID);
        root.setProperty(CoreOptions.HIERARCHY_HANDLING, HierarchyHandling.INCLUDE_CHILDREN);
        root.setProperty(CoreOptions.PADDING, new ElkPadding(MARGIN));
        configure(root);
        picture.arrows.forEach(this::recordArrow);
        picture.nodes.forEach(this::add);
        List<ElkEdge> edges = picture.arrows.stream().map(this::add).toList();

        new RecursiveGraphLayoutEngine().layout(root, new NullElkProgressMonitor());

        Map<PictureNode, Box> boxes = new HashMap<>();
        picture.nodes.forEach(
                node -> boxes.put(node, box(shape(node), shape(node).getParent())));
        return new Layout(
                round(root.getWidth()),
                round(root.getHeight()),
                boxes,
                edges.stream().map(ElkLayout::route).toList());
    }

    /**
     * Sets the layout options of the root or of a frame. ELK's options are not inherited, so each frame needs its own.
     */
    private void configure(ElkNode graph) {
        graph.setProperty(CoreOptions.DIRECTION, direction);
        // Cycles are broken depth first from the start, so that the arrows which are drawn backwards are the arrows
        // which return to an earlier state.
        graph.setProperty(LayeredOptions.CYCLE_BREAKING_STRATEGY, CycleBreakingStrategy.DEPTH_FIRST);
        if (picture.size() <= MAX_SMALL_SIZE) {
            graph.setProperty(LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.NETWORK_SIMPLEX);
        } else if (picture.size() > MAX_THOROUGH_SIZE) {
            graph.setProperty(LayeredOptions.THOROUGHNESS, 1);
        }
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 22.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 18.0);
        graph.setProperty(CoreOptions.SPACING_NODE_NODE, 28.0);
        graph.setProperty(CoreOptions.SPACING_EDGE_NODE, 16.0);
        graph.setProperty(CoreOptions.SPACING_EDGE_EDGE, 12.0);
        graph.setProperty(CoreOptions.SPACING_NODE_SELF_LOOP, 22.0);
        graph.setProperty(CoreOptions.SPACING_EDGE_LABEL, 3.0);
    }

    private void recordArrow(Arrow arrow) {
        outgoing.merge(arrow.from(), 1, Integer::sum);
        incoming.merge(arrow.to(), 1, Integer::sum);
        recordCrossedFrames(arrow.from(), arrow.to());
        recordCrossedFrames(arrow.to(), arrow.from());
    }

    /** Records the frames around one end of an arrow whose borders the arrow must meet to reach its other end. */
    private void recordCrossedFrames(PictureNode end, PictureNode other) {
        PictureNode frame = end.parent;
        while (frame != null && (frame.equals(other) || !frame.contains(other))) {
            crossedFrames.add(frame);
            frame = frame.parent;
        }
    }

    private void add(PictureNode node) {
        ElkNode shape = ElkGraphUtil.createNode(node.parent == null ? root : shape(node.parent));
        shapes.put(node, shape);
        Heading heading = Heading.of(node);
        // A side of the node must be long enough to keep the arrowheads apart.
        int side = PORT_GAP * (1 + Math.max(incoming.getOrDefault(node, 0), outgoing.getOrDefault(node, 0)));
        if (node.shape == PictureNode.Shape.START) {
            shape.setDimensions(START_DIAMETER, START_DIAMETER);
        } else if (node.shape == PictureNode.Shape.FORK) {
            int length = Math.max(MIN_NODE_WIDTH, side);
            shape.setDimensions(
                    direction.isVertical() ? length : FORK_THICKNESS, direction.isVertical() ? FORK_THICKNESS : length);
        } else if (picture.isFrame(node)) {
            configure(shape);
            // Arrows enter a frame through its top, so the heading gets a column of its own if any arrow meets the
            // border from within.
            int left = crossedFrames.contains(node) ? heading.width() : MARGIN;
            shape.setProperty(CoreOptions.PADDING, new ElkPadding(heading.height(), MARGIN, MARGIN, left));
            shape.setProperty(CoreOptions.NODE_SIZE_CONSTRAINTS, SizeConstraint.minimumSizeWithPorts());
            // The width and the height are swapped, because ELK reads a frame's minimum size as if the layout went from
            // left to right.
            shape.setProperty(CoreOptions.NODE_SIZE_MINIMUM, new KVector(heading.height(), heading.width()));
        } else {
            shape.setDimensions(
                    Math.max(heading.width(), Math.max(MIN_NODE_WIDTH, direction.isVertical() ? side : 0)),
                    Math.max(heading.height(), direction.isVertical() ? 0 : side));
        }
    }

    private ElkEdge add(Arrow arrow) {
        ElkEdge edge = ElkGraphUtil.createSimpleEdge(shape(arrow.from()), shape(arrow.to()));
        if (!arrow.isLoop() && nodesWithMainArrow.add(arrow.from())) {
            // The first transition that is written for a state is usually the main one, so its arrow is kept straight.
            edge.setProperty(LayeredOptions.PRIORITY_STRAIGHTNESS, 10);
        }
        if (!arrow.label().isEmpty()) {
            // The label needs a placeholder text, because ELK ignores a label that has no text.
            ElkLabel label = ElkGraphUtil.createLabel("label", edge);
            label.setDimensions(Font.SMALL.width(arrow.label()) + 6, Font.SMALL.height(arrow.label()) + 4);
            label.setProperty(CoreOptions.EDGE_LABELS_INLINE, !arrow.isLoop());
        }
        return edge;
    }

    private ElkNode shape(PictureNode node) {
        return requireNonNull(shapes.get(node));
    }

    private static Route route(ElkEdge edge) {
        ElkNode container = edge.getContainingNode();
        List<Point> points = new ArrayList<>();
        for (KVector corner : ElkUtil.createVectorChain(edge.getSections().get(0))) {
            points.add(point(corner, container));
        }
        return new Route(
                points, edge.getLabels().isEmpty() ? null : box(edge.getLabels().get(0), container));
    }

    private static Box box(ElkShape shape, ElkNode container) {
        Point corner = point(new KVector(shape.getX(), shape.getY()), container);
        return new Box(corner.x(), corner.y(), round(shape.getWidth()), round(shape.getHeight()));
    }

    private static Point point(KVector relative, ElkNode container) {
        KVector absolute = ElkUtil.toAbsolute(relative, container);
        return new Point(round(absolute.x), round(absolute.y));
    }

    private static int round(double pixels) {
        return (int) Math.round(pixels);
    }
}
