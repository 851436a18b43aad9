package dev.detent.internal.draw;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.draw.Layout.Box;
import dev.detent.internal.draw.Layout.Route;
import java.util.List;
import java.util.Locale;

/**
 * Writes a picture that has been laid out as SVG. The document has no style sheet and no ids, so a web page can contain
 * it inline.
 */
final class SvgWriter {
    /** The diagram has a background of its own, so that it can also be read on a dark page. */
    private static final String BACKGROUND = "#ffffff";

    private static final int CORNER = 9;
    private static final int SECOND_BORDER = 3;

    private final Picture picture;
    private final Layout layout;
    private final StringBuilder text = new StringBuilder();

    private SvgWriter(Picture picture, Layout layout) {
        this.picture = picture;
        this.layout = layout;
    }

    static String write(Picture picture, Layout layout) {
        return new SvgWriter(picture, layout).document();
    }

    private String document() {
        line(String.format(
                Locale.ROOT,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%1$d\" height=\"%2$d\" viewBox=\"0 0 %1$d %2$d\""
                        + " role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" fill=\"%3$s\">",
                layout.width(),
                layout.height(),
                NodeColors.TEXT));
        line("<title>" + escaped(picture.title) + "</title>");
        rect(new Box(0, 0, layout.width(), layout.height()), CORNER, paint(BACKGROUND, "none"));
        for (int i = 0; i < picture.nodes.size(); i++) {
            node(picture.nodes.get(i), i);
        }
        layout.routes().forEach(this::arrow);
        for (int i = 0; i < picture.arrows.size(); i++) {
            Box labelBox = layout.routes().get(i).label();
            if (labelBox != null) {
                label(picture.arrows.get(i), labelBox);
            }
        }
        line("</svg>");
        return text.toString();
    }

    private void node(PictureNode node, int index) {
        Box box = requireNonNull(layout.boxes().get(node));
        String styleClass = picture.isFrame(node) ? "frame" : node.shape.name().toLowerCase(Locale.ROOT);
        String state = node.isState() ? " data-state=\"" + index + "\"" : "";
        line("<g class=\"" + styleClass + "\" data-colors=\""
                + node.colors.name().toLowerCase(Locale.ROOT) + "\"" + state + ">");
        if (node.shape.hasText()) {
            int corner = node.shape == PictureNode.Shape.HISTORY ? 2 * CORNER : CORNER;
            String dashes = node.isDashed() ? " stroke-dasharray=\"5 4\"" : "";
            rect(box, corner, paint(node.colors.fill, node.colors.stroke) + " stroke-width=\"1.4\"" + dashes);
            if (node.ending != PictureNode.Ending.NONE) {
                rect(box.inset(SECOND_BORDER), corner - SECOND_BORDER, paint("none", node.colors.stroke));
            }
            heading(node, box);
        } else {
            rect(box, Math.min(box.width(), box.height()) / 2, paint(NodeColors.TEXT, "none"));
        }
        line("</g>");
    }

    private void heading(PictureNode node, Box box) {
        Heading heading = Heading.of(node);
        boolean frame = picture.isFrame(node);
        int x = frame ? box.x() + Heading.HORIZONTAL_PADDING : box.centerX();
        String anchor = frame ? "start" : "middle";
        int top = box.y() + Heading.VERTICAL_PADDING + (frame ? 0 : (box.height() - heading.height()) / 2);
        lines(heading.name(), Font.NAME, x, top, anchor);
        if (!heading.notes().isEmpty()) {
            int below = top + Font.NAME.height(heading.name());
            if (!frame) {
                line("<path d=\"M" + (box.x() + Heading.HORIZONTAL_PADDING) + ","
                        + (below + Heading.SEPARATOR_HEIGHT / 2) + " h"
                        + (box.width() - 2 * Heading.HORIZONTAL_PADDING) + "\" " + paint("none", node.colors.stroke)
                        + " opacity=\"0.4\"/>");
            }
            lines(heading.notes(), Font.SMALL, x, below + (frame ? 2 : Heading.SEPARATOR_HEIGHT), anchor);
        }
    }

    private void arrow(Route route) {
        line("<g class=\"arrow\">");
        line("<path d=\"" + SvgPath.line(route.points()) + "\" " + paint("none", NodeColors.LINE)
                + " stroke-width=\"1.3\"/>");
        line("<path d=\"" + SvgPath.head(route.points()) + "\" " + paint(NodeColors.LINE, "none") + "/>");
        line("</g>");
    }

    private void label(Arrow arrow, Box box) {
        PictureNode container = arrow.from().parent;
        while (container != null && !container.contains(arrow.to())) {
            container = container.parent;
        }
        line("<g class=\"label\">");
        rect(box, 4, paint(container == null ? BACKGROUND : container.colors.fill, "none"));
        int top = box.y() + (box.height() - Font.SMALL.height(arrow.label())) / 2;
        lines(arrow.label(), Font.SMALL, box.centerX(), top, "middle");
        line("</g>");
    }

    private void lines(List<String> lines, Font font, int x, int top, String anchor) {
        int baseline = top + font.size;
        for (String words : lines) {
            line("<text x=\"" + x + "\" y=\"" + baseline + "\" font-size=\"" + font.size + "\""
                    + (font == Font.NAME ? " font-weight=\"bold\"" : "") + " text-anchor=\"" + anchor
                    + "\" xml:space=\"preserve\">" + escaped(words) + "</text>");
            baseline += font.lineHeight;
        }
    }

    private void rect(Box box, int corner, String attributes) {
        line("<rect x=\"" + box.x() + "\" y=\"" + box.y() + "\" width=\"" + box.width() + "\" height=\"" + box.height()
                + "\" rx=\"" + corner + "\" " + attributes + "/>");
    }

    private static String paint(String fill, String stroke) {
        return "fill=\"" + fill + "\"" + (stroke.equals("none") ? "" : " stroke=\"" + stroke + "\"");
    }

    private static String escaped(String words) {
        return words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    private void line(String line) {
        text.append(line).append('\n');
    }
}
