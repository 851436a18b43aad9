package dev.detent.internal.draw;

import java.util.ArrayList;
import java.util.List;

/** The two fonts of a diagram, which measure text in pixels and wrap it into lines. */
enum Font {
    /** The font of a state's name, which is bold and therefore wider. */
    NAME(14, 1.14, 18, 320),
    SMALL(12, 1, 15, 250);

    /**
     * The width, in pixels, up to which the parts of a label share a line. This width is well below the maximum for a
     * line, because arrows with short labels can lie close together.
     */
    private static final int MAX_SHARED_LINE_WIDTH = 170;

    final int size;
    final int lineHeight;
    private final double widthFactor;
    private final int maxLineWidth;

    Font(int size, double widthFactor, int lineHeight, int maxLineWidth) {
        this.size = size;
        this.widthFactor = widthFactor;
        this.lineHeight = lineHeight;
        this.maxLineWidth = maxLineWidth;
    }

    int width(List<String> lines) {
        return (int) Math.ceil(lines.stream().mapToDouble(this::width).max().orElse(0));
    }

    private double width(String line) {
        return line.codePoints().mapToDouble(this::width).sum();
    }

    private double width(int c) {
        return Glyphs.width(c) * size * widthFactor;
    }

    int height(List<String> lines) {
        return lines.size() * lineHeight;
    }

    /** Returns the parts arranged in lines. A break between two parts is preferred to a break within a part. */
    List<String> wrapParts(List<String> parts) {
        List<String> lines = new ArrayList<>();
        for (String part : parts) {
            int last = lines.size() - 1;
            if (last >= 0 && width(lines.get(last)) + width(part) <= MAX_SHARED_LINE_WIDTH) {
                lines.set(last, lines.get(last) + " " + Glyphs.visible(part));
            } else {
                lines.addAll(wrap(part));
            }
        }
        return lines;
    }

    /**
     * Returns the text wrapped into lines, with unprintable characters replaced. A line breaks between clauses if that
     * fills the line well, otherwise at a space, and otherwise between any two characters.
     */
    List<String> wrap(String raw) {
        int[] text = Glyphs.visible(raw).codePoints().toArray();
        List<String> lines = new ArrayList<>();
        int start = 0;
        while (start < text.length) {
            int end = lineEnd(text, start);
            lines.add(new String(text, start, end - start));
            start = end < text.length && text[end] == ' ' ? end + 1 : end;
        }
        return lines;
    }

    private int lineEnd(int[] text, int start) {
        int clause = start;
        int space = start;
        int gap = start;
        double used = width(text[start]);
        for (int at = start + 1; at < text.length; at++) {
            if (text[at] == ' ') {
                space = at;
                boolean operator = at + 1 < text.length && (text[at + 1] == '&' || text[at + 1] == '|');
                clause = operator || text[at - 1] == ',' ? at : clause;
            } else if (!Glyphs.areInseparable(text[at - 1], text[at])) {
                gap = at;
            }
            used += width(text[at]);
            if (used > maxLineWidth) {
                if (clause > (2 * start + at) / 3) {
                    return clause;
                }
                // A space near the start is not used, because a slash or another short word would be left alone on its
                // line.
                return space > start + 2 ? space : gap > start ? gap : at;
            }
        }
        return text.length;
    }
}
