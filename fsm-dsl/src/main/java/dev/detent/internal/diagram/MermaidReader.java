package dev.detent.internal.diagram;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.diagnostic.SourceSpan;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a Mermaid state diagram, from the line after its header. */
final class MermaidReader {
    private static final Pattern STYLING =
            Pattern.compile("(?i)(?:classDef|class|style|click|linkStyle|scale|direction|hide) ++(?!-->|:).*+");

    private static final Pattern TITLE = Pattern.compile("(?i)acc(?:Title|Descr) *+:.*+|title ++(?!-->|:).*+");
    private static final Pattern LONG_DESCRIPTION = Pattern.compile("(?i)accDescr *+\\{.*+");
    private static final Pattern NOTE =
            Pattern.compile("(?i)note ++(?:(?:left|right|top|bottom) ++of|over) ++([^:]++)(?::(.*+))?+");
    private static final Pattern FLOATING_NOTE = Pattern.compile("(?i)note ++\".*+");
    private static final Pattern NOTE_END = Pattern.compile("(?i)end ?+note$");

    private static final Pattern OPEN_ALIAS = Pattern.compile("(?i)state ++\"[^\"]*+");
    private static final String WORD = "(?!-->)[^ :;{}<\\[\"]++";

    /** Matches the beginning of a declaration, up to the mark that begins its block or its description. */
    private static final Pattern STATE = Pattern.compile("(?i)state ++(?:\"(?<alias>[^\"]*+)\" *+as ++)?+"
            + "(?<id>\"[^\"]++\"|" + WORD + "(?: ++(?!as )" + WORD + ")*+)(?: ++as ++\"(?<laterAlias>[^\"]*+)\")?+"
            + "(?<style>:::[\\w-]++)?+ *+(?:(?:<<|\\[\\[) *+(?<stereotype>[^>\\] ]*+) *+(?:>>|]]))?+ *+"
            + "(?<mark>[{:]|(?=[}; ]*+$))");

    private static final Pattern STYLE_CLASS = Pattern.compile(":::[\\w-]++");
    private static final Pattern ID = Pattern.compile("\"[^\"]++\"|(?:[^-<>{}|\"\\p{Cntrl}]|-(?![->]))++");
    private static final Pattern REGION_SEPARATOR = Pattern.compile("--++");

    private final StateDiagram diagram;
    private final DiagramBuilder builder;
    private final Iterator<DiagramLine> lines;

    /** The state that the previous statement declared, whose block may open on the next line. */
    private @Nullable Vertex declared;

    private MermaidReader(List<DiagramLine> lines, StateDiagram diagram) {
        this.diagram = diagram;
        this.lines = lines.iterator();
        builder = new DiagramBuilder(diagram, DiagramFormat.MERMAID);
    }

    static void read(List<DiagramLine> lines, StateDiagram diagram) {
        MermaidReader reader = new MermaidReader(lines, diagram);
        while (reader.lines.hasNext()) {
            reader.line(reader.lines.next());
        }
        reader.builder.finish();
        if (!DetentDrawing.interpret(diagram, reader.builder.texts)) {
            reader.builder.texts.interpret();
        }
    }

    private void line(DiagramLine line) {
        String text = line.text();
        if (text.startsWith("%%{") && !text.contains("}%%")) {
            skipTo("}%%", "directive", line);
        } else if (LONG_DESCRIPTION.matcher(text).matches()) {
            if (!text.contains("}")) {
                skipTo("}", "description", line);
            }
        } else {
            MermaidStatements.of(withWholeAlias(line)).forEach(this::declarations);
        }
    }

    /** Returns a line together with the following ones, if it opens an alias that one of those closes. */
    private DiagramLine withWholeAlias(DiagramLine first) {
        StringBuilder text = new StringBuilder(first.text());
        boolean isOpen = OPEN_ALIAS.matcher(first.text()).matches();
        while (isOpen && lines.hasNext()) {
            String next = lines.next().text();
            text.append("<br>").append(next);
            isOpen = !next.contains("\"");
        }
        if (isOpen) {
            builder.reportUnclosed("alias", "\"", first.place());
        }
        return first.with(isOpen ? "" : text.toString());
    }

    private void skipTo(String end, String thing, DiagramLine start) {
        while (lines.hasNext()) {
            if (lines.next().text().contains(end)) {
                return;
            }
        }
        builder.reportUnclosed(thing, end, start.place());
    }

    /** Reads the blocks that a line opens, then its other statement, and then the blocks that it closes. */
    private void declarations(DiagramLine line) {
        String text = line.text();
        Matcher state = STATE.matcher(text);
        int at = 0;
        int opened = 0;
        if (text.startsWith("{") && declared != null) {
            builder.open(declared, line.place());
            at = 1;
            opened++;
        }
        while (state.region(skipSpaces(text, at), text.length()).lookingAt()) {
            Vertex vertex = declare(state, line.place());
            at = state.end();
            declared = vertex;
            if (state.group("mark").equals(":")) {
                builder.texts.add(
                        vertex, DiagramTexts.Role.DESCRIPTION, LabelMarkup.mermaid(text.substring(at)), line.place());
                return;
            }
            if (state.group("mark").equals("{")) {
                builder.open(vertex, line.place());
                opened++;
            }
        }
        closings(line.with(text.substring(at)), opened);
    }

    private static int skipSpaces(String text, int start) {
        int at = start;
        while (text.startsWith(" ", at)) {
            at++;
        }
        return at;
    }

    private void closings(DiagramLine line, int opened) {
        String text = line.text();
        boolean hasText = text.indexOf(':') >= 0 || text.indexOf('{') >= 0;
        int end = text.length();
        int closed = 0;
        // Braces at the end of a label belong to the label, unless this line has opened their blocks.
        while (end > 0 && "}; ".indexOf(text.charAt(end - 1)) >= 0 && (!hasText || closed < opened)) {
            closed += text.charAt(--end) == '}' ? 1 : 0;
        }
        if (end > 0) {
            declared = null;
            statement(line.with(text.substring(0, end)));
        }
        for (int i = 0; i < closed; i++) {
            builder.close(line.place());
        }
    }

    private Vertex declare(Matcher state, SourceSpan place) {
        Vertex vertex = builder.state(name(state.group("id"), place), DiagramBuilder.Mention.DECLARATION, place);
        String alias = state.group("alias") != null ? state.group("alias") : state.group("laterAlias");
        if (alias != null) {
            builder.texts.add(vertex, DiagramTexts.Role.ALIAS, LabelMarkup.mermaid(alias), place);
        }
        if (state.group("style") != null) {
            diagram.remarks.addStyling(place);
        }
        if (state.group("stereotype") != null) {
            builder.stereotype(state.group("stereotype"), vertex, place);
        }
        return vertex;
    }

    private void statement(DiagramLine line) {
        String text = line.text();
        Matcher note = NOTE.matcher(text);
        if (note.matches()) {
            note(note.group(1).strip(), note.group(2), line.place());
        } else if (FLOATING_NOTE.matcher(text).matches()) {
            diagram.remarks.add(line.place(), "a note that is on no state is left out");
        } else if (STYLING.matcher(text).matches()) {
            diagram.remarks.addStyling(line.place());
        } else if (REGION_SEPARATOR.matcher(text).matches() && builder.isInBlock()) {
            builder.nextRegion(line.place());
        } else if (!TITLE.matcher(text).matches()) {
            arrowOrDescription(line);
        }
    }

    private void note(String id, @Nullable String oneLine, SourceSpan place) {
        List<String> text = new ArrayList<>(LabelMarkup.mermaid(requireNonNullElse(oneLine, "")));
        boolean isClosed = oneLine != null;
        while (!isClosed && lines.hasNext()) {
            String line = lines.next().text();
            Matcher end = NOTE_END.matcher(line);
            isClosed = end.find();
            text.addAll(LabelMarkup.mermaid(isClosed ? line.substring(0, end.start()) : line));
        }
        if (!isClosed) {
            builder.reportUnclosed("note", "end note", place);
        } else if (id.equals("[*]") || id.contains(",")) {
            diagram.remarks.add(place, "a note that is not on one state is left out");
        } else {
            builder.texts.add(
                    builder.state(id, DiagramBuilder.Mention.NOTE, place), DiagramTexts.Role.NOTE, text, place);
        }
    }

    private void arrowOrDescription(DiagramLine line) {
        String text = line.text();
        int colon = text.indexOf(':');
        while (colon >= 0 && text.startsWith(":::", colon)) {
            diagram.remarks.addStyling(line.place());
            colon = text.indexOf(':', colon + 3);
        }
        String head =
                STYLE_CLASS.matcher(colon < 0 ? text : text.substring(0, colon)).replaceAll("");
        List<String> ids =
                Stream.of(head.split("(?<!-)--++>", 3)).map(String::strip).toList();
        List<String> label = colon < 0 ? List.of() : LabelMarkup.mermaid(text.substring(colon + 1));
        if (ids.size() > 2 || !ids.stream().allMatch(id -> ID.matcher(id).matches())) {
            builder.reportUnreadable(line);
        } else if (ids.size() == 1 && colon < 0 && hasWords(ids.get(0))) {
            diagram.remarks.add(line.place(), "this line is neither a state nor an arrow, and is left out");
        } else {
            String first = name(ids.get(0), line.place());
            if (ids.size() == 2) {
                builder.arrow(first, name(ids.get(1), line.place()), label, line.place());
            } else if (!first.equals("[*]")) {
                builder.texts.add(
                        builder.state(first, DiagramBuilder.Mention.SOURCE, line.place()),
                        DiagramTexts.Role.DESCRIPTION,
                        label,
                        line.place());
            } else if (!label.isEmpty()) {
                diagram.remarks.add(line.place(), "the description of '[*]' is left out");
            }
        }
    }

    private String name(String id, SourceSpan place) {
        if (hasWords(id)) {
            diagram.remarks.add(place, "words with spaces between them are read as the name of one state");
        }
        return LabelMarkup.unquoted(id);
    }

    private static boolean hasWords(String id) {
        return id.contains(" ") && !id.startsWith("\"");
    }
}
