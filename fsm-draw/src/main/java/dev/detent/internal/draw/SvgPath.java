package dev.detent.internal.draw;

import dev.detent.internal.draw.Layout.Point;
import java.util.List;

/** Writes the line and the head of an arrow in SVG's path language. */
final class SvgPath {
    private static final int RADIUS = 8;
    private static final int HEAD_LENGTH = 9;
    private static final int HEAD_HALF_WIDTH = 4;

    private SvgPath() {}

    /**
     * Returns the path of an arrow's line, with its corners rounded. The line stops within the arrowhead, so that the
     * line does not blunt the tip.
     */
    static String line(List<Point> points) {
        StringBuilder path = new StringBuilder("M" + text(points.get(0)));
        int last = points.size() - 1;
        for (int i = 1; i < last; i++) {
            Point corner = points.get(i);
            Point before = points.get(i - 1);
            Point after = points.get(i + 1);
            double radius = Math.min(RADIUS, Math.min(distance(before, corner), distance(corner, after)) / 2);
            path.append(" L" + text(toward(corner, before, radius)))
                    .append(" Q" + text(corner) + " " + text(toward(corner, after, radius)));
        }
        return path + " L" + text(toward(points.get(last), points.get(last - 1), HEAD_LENGTH / 2.0));
    }

    /**
     * Returns the path of an arrowhead. An SVG marker is not used, because a marker needs an id, which would clash on a
     * page that contains several diagrams.
     */
    static String head(List<Point> points) {
        Point tip = points.get(points.size() - 1);
        Point base = toward(tip, points.get(points.size() - 2), HEAD_LENGTH);
        int dx = (base.y() - tip.y()) * HEAD_HALF_WIDTH / HEAD_LENGTH;
        int dy = (tip.x() - base.x()) * HEAD_HALF_WIDTH / HEAD_LENGTH;
        return "M" + text(tip) + " L" + text(new Point(base.x() + dx, base.y() + dy)) + " L"
                + text(new Point(base.x() - dx, base.y() - dy)) + " Z";
    }

    private static Point toward(Point from, Point to, double length) {
        double share = length / Math.max(1, distance(from, to));
        return new Point(
                from.x() + (int) Math.round((to.x() - from.x()) * share),
                from.y() + (int) Math.round((to.y() - from.y()) * share));
    }

    private static double distance(Point one, Point other) {
        return StrictMath.hypot(one.x() - other.x(), one.y() - other.y());
    }

    private static String text(Point point) {
        return point.x() + "," + point.y();
    }
}
