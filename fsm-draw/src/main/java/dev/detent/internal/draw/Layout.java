package dev.detent.internal.draw;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The positions of all the nodes and arrows of a picture, in pixels from the top left corner.
 *
 * @param routes one route for each of the picture's arrows, in the same order as the arrows
 */
record Layout(int width, int height, Map<PictureNode, Box> boxes, List<Route> routes) {
    record Point(int x, int y) {}

    record Box(int x, int y, int width, int height) {
        Box inset(int by) {
            return new Box(x + by, y + by, width - 2 * by, height - 2 * by);
        }

        int centerX() {
            return x + width / 2;
        }
    }

    /** An arrow's ends and corners, and the place of its label if it has one. */
    record Route(List<Point> points, @Nullable Box label) {}
}
