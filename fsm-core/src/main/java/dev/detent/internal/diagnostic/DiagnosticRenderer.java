package dev.detent.internal.diagnostic;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lays a finding out for a terminal: headline, place, source line with a mark under it, then the notes. */
final class DiagnosticRenderer {
    /** A longer source line, such as a whole JSON file, is cut to a window round the mark. */
    private static final int WIDTH = 160;

    private static final int LEAD = 40;

    private DiagnosticRenderer() {}

    static String of(Finding finding) {
        SourceSpan place = finding.place();
        String gutter = " ".repeat(Integer.toString(place.line()).length());
        List<String> lines = new ArrayList<>();
        lines.add(MessageText.kebabCase(finding.severity()) + "[" + finding.code() + "]: " + finding.message());
        lines.add(gutter + "--> " + place);
        place.source().line(place.line()).ifPresent(text -> lines.addAll(excerpt(text, place, gutter)));
        lines.add(gutter + " = help: " + finding.help());
        Trace run = finding.run();
        boolean breaksRule = finding.kind() == DiagnosticCode.RULE_VIOLATED;
        if (!run.steps().isEmpty() || breaksRule) {
            lines.add(gutter + " = shortest run: " + run.route());
            Optional<String> command = finding.replayCommand();
            if (command.isPresent()) {
                lines.add(gutter + " = replay it: " + command.get());
            } else if (breaksRule || run.replayable()) {
                lines.add(gutter + " = its steps: " + run);
            }
        }
        return lines.stream().map(MessageText::printable).collect(joining("\n"));
    }

    private static List<String> excerpt(String text, SourceSpan place, String gutter) {
        int length = text.codePointCount(0, text.length());
        int mark = Math.min(Math.max(place.column() - 1, 0), length);
        int from = length > WIDTH && mark > WIDTH - LEAD ? mark - LEAD : 0;
        int to = Math.min(length, from + WIDTH);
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
