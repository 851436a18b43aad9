package dev.detent.internal.diagnostic;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Formats a finding for a terminal: the headline, the location, the source line with carets under the problem, and then
 * the help and any trace.
 */
final class DiagnosticRenderer {
    /**
     * The most code points of a source line that are shown. A longer line, such as a whole JSON file, is cut to a
     * window around the carets.
     */
    private static final int MAX_LINE_WIDTH = 160;

    private static final int COLUMNS_BEFORE_CARET = 40;

    private DiagnosticRenderer() {}

    static String of(Finding finding) {
        SourceSpan place = finding.place();
        String gutter = " ".repeat(Integer.toString(place.line()).length());
        List<String> lines = new ArrayList<>();
        lines.add(MessageText.kebabCase(finding.severity()) + "[" + finding.code() + "]: " + finding.message());
        lines.add(gutter + "--> " + place);
        place.source().line(place.line()).ifPresent(text -> lines.addAll(excerpt(text, place, gutter)));
        lines.add(gutter + " = help: " + finding.help());
        Trace trace = finding.run();
        boolean breaksRule = finding.kind() == DiagnosticCode.RULE_VIOLATED;
        if (!trace.steps().isEmpty() || breaksRule) {
            lines.add(gutter + " = shortest run: " + trace.route());
            Optional<String> command = finding.replayCommand();
            if (command.isPresent()) {
                lines.add(gutter + " = replay it: " + command.get());
            } else if (breaksRule || trace.replayable()) {
                lines.add(gutter + " = its steps: " + trace);
            }
        }
        return lines.stream().map(MessageText::printable).collect(joining("\n"));
    }

    private static List<String> excerpt(String text, SourceSpan place, String gutter) {
        int length = text.codePointCount(0, text.length());
        int mark = Math.min(Math.max(place.column() - 1, 0), length);
        int from = length > MAX_LINE_WIDTH && mark > MAX_LINE_WIDTH - COLUMNS_BEFORE_CARET
                ? mark - COLUMNS_BEFORE_CARET
                : 0;
        int to = Math.min(length, from + MAX_LINE_WIDTH);
        int start = text.offsetByCodePoints(0, from);
        int[] shown = text.substring(start, text.offsetByCodePoints(start, to - from))
                .replace('\t', ' ')
                .codePoints()
                .toArray();
        String before = (from > 0 ? "..." : "") + new String(shown, 0, mark - from);
        String marked = new String(shown, mark - from, Math.min(place.length(), to - mark));
        String rest = new String(shown, mark - from, to - mark) + (to < length ? "..." : "");
        return List.of(
                gutter + " |",
                (place.line() + " | " + before + rest).stripTrailing(),
                gutter + " | " + " ".repeat(MessageText.width(before))
                        + "^".repeat(Math.max(1, MessageText.width(marked))));
    }
}
