package dev.detent.internal.diagram;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;

/** Gives the lines of a PlantUML diagram without their comments, and joins those that end in a backslash. */
final class PlantUmlLines {
    private PlantUmlLines() {}

    static List<DiagramLine> of(List<DiagramLine> written, DiagramBuilder builder) {
        List<DiagramLine> lines = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        DiagramLine first = null;
        DiagramLine commentStart = null;
        for (DiagramLine line : written) {
            if (commentStart == null && line.text().startsWith("'")) {
                continue;
            }
            first = text.isEmpty() || first == null ? line : first;
            boolean endsInComment = appendCode(line.text(), commentStart != null, text);
            commentStart = endsInComment ? requireNonNullElse(commentStart, line) : null;
            if (!endsInComment && line.text().endsWith("\\") && !line.text().endsWith("\\\\")) {
                text.setCharAt(text.length() - 1, ' ');
            } else {
                lines.add(first.with(text.toString()));
                text.setLength(0);
            }
        }
        if (first != null) {
            lines.add(first.with(text.toString()));
        }
        if (commentStart != null) {
            builder.reportUnclosed("comment", "'/", commentStart.place());
        }
        lines.removeIf(line -> line.text().isEmpty());
        return lines;
    }

    /** Appends the parts of a line that are outside block comments, and returns whether the line ends within one. */
    private static boolean appendCode(String line, boolean beginsInComment, StringBuilder code) {
        boolean inComment = beginsInComment;
        int at = 0;
        while (true) {
            int mark = line.indexOf(inComment ? "'/" : "/'", at);
            // Only a comment that begins its line can go on to the next. Elsewhere the marks are text, as in 'a'/'b'.
            if (mark < 0
                    || (!inComment
                            && mark > at
                            && (line.charAt(mark - 1) != ' ' || line.indexOf("'/", mark + 2) < 0))) {
                code.append(inComment ? "" : line.substring(at));
                return inComment;
            }
            code.append(inComment ? "" : line.substring(at, mark));
            at = mark + 2;
            inComment = !inComment;
        }
    }
}
