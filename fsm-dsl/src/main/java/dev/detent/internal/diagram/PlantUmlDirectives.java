package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;

import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Skips the statements of PlantUML that add no state or arrow: styling, titles, data and the preprocessor's. */
final class PlantUmlDirectives {
    /** What the user is told of a statement. */
    private enum Notice {
        NONE,
        STYLING,
        TEXT,
        PREPROCESSOR
    }

    /** A statement, and the pattern of its last line if it has several lines. */
    private record Directive(Pattern start, @Nullable Pattern end, String endText, Notice notice) {}

    /** The first of these that matches a line applies. */
    private static final List<Directive> DIRECTIVES = List.of(
            block("<style>(?!.*</style>).*+", ".*</style>", "</style>", Notice.STYLING),
            block("title", "end ?title", "end title", Notice.NONE),
            block(
                    "(?:(?:left|right|center) ++)?+(?:header|footer)",
                    "end ?(?:header|footer)",
                    "end header",
                    Notice.STYLING),
            block("legend(?: ++(?:top|bottom|left|right|center))*+", "end ?legend", "end legend", Notice.TEXT),
            block(
                    "!(?:unquoted ++)?+(?:procedure|definelong|function(?!.*!return))\\b.*+",
                    "!end ?(?:procedure|function|definelong)",
                    "!endprocedure",
                    Notice.PREPROCESSOR),
            line("title\\b.*+", Notice.NONE),
            line(
                    "!(?:theme|pragma)\\b.*+|<style>.*+|(?:left to right|top to bottom) direction|allow_?mixing",
                    Notice.STYLING),
            line(
                    "(?:skinparam\\w*+|skin|scale|hide|show|set|sprite"
                            + "|url|rotate|page|newpage|mainframe|caption)\\b.*+",
                    Notice.STYLING),
            line("(?:(?:left|right|center) ++)?+(?:header|footer)\\b.*+", Notice.STYLING),
            line("(?:legend|json|yaml|remove|restore)\\b.*+", Notice.TEXT),
            line("[!$%].*+|\\w++\\(.*\\)", Notice.PREPROCESSOR));

    private static final Pattern MAY_OPEN_BRACES = Pattern.compile("(?i)(?:skinparam|sprite|json|yaml).*+");

    private PlantUmlDirectives() {}

    private static Directive line(String start, Notice notice) {
        return new Directive(Pattern.compile("(?i)" + start), null, "", notice);
    }

    private static Directive block(String start, String end, String endText, Notice notice) {
        return new Directive(Pattern.compile("(?i)" + start), Pattern.compile("(?i)" + end), endText, notice);
    }

    /** Returns whether a line begins such a statement. If it does, the statement's other lines are taken. */
    static boolean skip(DiagramLine first, Deque<DiagramLine> rest, DiagramBuilder builder, Remarks remarks) {
        Directive directive = DIRECTIVES.stream()
                .filter(candidate -> candidate.start().matcher(first.text()).matches())
                .findFirst()
                .orElse(null);
        if (directive == null) {
            return false;
        }
        List<DiagramLine> lines = new ArrayList<>(List.of(first));
        Pattern end = directive.end();
        boolean isClosed = end != null ? takeUpTo(end, rest, lines) : takeBraces(rest, lines);
        if (!isClosed) {
            builder.reportUnclosed("block", end != null ? directive.endText() : "}", first.place());
        }
        if (directive.notice() == Notice.STYLING) {
            lines.forEach(line -> remarks.addStyling(line.place()));
        } else if (directive.notice() == Notice.TEXT) {
            remarks.add(first.place(), quote(first.text()) + " is left out");
        } else if (directive.notice() == Notice.PREPROCESSOR) {
            remarks.add(
                    first.place(),
                    quote(first.text()) + " is left out, because the preprocessor is not run;"
                            + " import the output of 'plantuml -preproc'");
        }
        return true;
    }

    /** Moves lines to {@code taken} up to one that matches, and returns whether there was one. */
    static boolean takeUpTo(Pattern end, Deque<DiagramLine> rest, List<DiagramLine> taken) {
        while (!rest.isEmpty()) {
            DiagramLine line = rest.remove();
            taken.add(line);
            if (end.matcher(line.text()).matches()) {
                return true;
            }
        }
        return false;
    }

    private static boolean takeBraces(Deque<DiagramLine> rest, List<DiagramLine> taken) {
        String first = taken.get(0).text();
        if (!MAY_OPEN_BRACES.matcher(first).matches()) {
            return true;
        }
        long depth = balance(first);
        while (!rest.isEmpty()
                && (depth > 0 || (taken.size() == 1 && rest.element().text().equals("{")))) {
            depth += balance(rest.element().text());
            taken.add(rest.remove());
        }
        return depth <= 0;
    }

    private static long balance(String text) {
        return text.replaceAll("\"[^\"]*+\"", "")
                .chars()
                .map(c -> c == '{' ? 1 : c == '}' ? -1 : 0)
                .sum();
    }
}
