package dev.detent.internal.diagram;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.diagnostic.SourceSpan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a PlantUML state diagram, from the line after {@code @startuml}. */
final class PlantUmlReader {
    private static final String WORD = "[\\p{L}\\p{M}\\p{N}_.]++";
    private static final String QUOTED = "[\"\u201C][^\"\u201C\u201D]*+[\"\u201D]";
    private static final String ID = "(?:" + WORD + "|" + QUOTED + ")";

    /** Matches the stereotypes, tags, links and colours after an id. A colour can have colons, as in #line:red. */
    private static final String DECORATION = "(?: *+(?:<<[^<>]*+>>|\\[\\[(?:[^\\]]|](?!]))*+]]|\\$\\w++"
            + "|##?+(?:(?:back|line|text|header)[\\w.]*+:(?=[#\\w])|[\\w#;.|/\\\\\\[\\]]|-(?=\\w))*+))*+";

    private static final String END = "\\[\\*]|==++" + WORD + "==++|" + ID + "?+\\[H\\*?+]|" + ID;

    private static final Pattern ARROW =
            Pattern.compile("(?i)(?<left>" + END + ")(?<leftDecoration>" + DECORATION + ") *+"
                    + "(?:x|(?:o ?)?+(?<back><))?+-++(?<style>\\[[^\\]]*+])?+"
                    + "(?:left|right|up|down|le?|ri?|u|do?)?+(?<laterStyle>\\[[^\\]]*+])?+-*+"
                    + "(?:(?<forward>>)(?:o(?= ++[^ :]))?+|x(?= ))?+ *+(?<right>" + END + ")(?<rightDecoration>"
                    + DECORATION + ") *+(?::(?<label>.*+)|'.*+)?+");

    private static final Pattern STATE =
            Pattern.compile("(?i)state ++(?<first>" + ID + ")(?: ++as ++(?<second>" + ID + "))?+(?<decoration>"
                    + DECORATION + ") *+(?:(?<open>\\{|begin) *+(?<close>})?+|:(?<text>.*+))?+ *+(?:'.*+)?+");

    private static final Pattern DESCRIPTION = Pattern.compile("(" + ID + ") *+:(.*+)");
    private static final Pattern FRAME = Pattern.compile("(?i)(?:frame|package|rectangle|together)\\b[^{]*+\\{");
    private static final Pattern BLOCK_END = Pattern.compile("(?i)}|end ?+state");
    private static final Pattern REGION_SEPARATOR = Pattern.compile("--++|\\|\\|++");
    private static final Pattern STEREOTYPE = Pattern.compile("<<([^<>]*+)>>");

    private static final Pattern NOTE = Pattern.compile("(?i)note(?! *+:)(?: ++(?:left|right|top|bottom))?+"
            + "(?: ++(?:(?<link>o[nf] ++link\\b)|of ++(?<state>" + END + ")|(?<floating>" + QUOTED
            + " ++)?+as ++(?<name>" + WORD + ")))?+"
            + DECORATION + " *+(?::(?<text>.*+)|(?<brace>\\{))?+");

    private static final Pattern NOTE_END = Pattern.compile("(?i)end ?+note");
    private static final Pattern NOTE_LINK =
            Pattern.compile("([\\p{L}\\p{N}_]++) *+<?+[-.]++[a-z]{0,5}?[-.]*+>?+ *+([\\p{L}\\p{N}_]++)");

    private final StateDiagram diagram;
    private final DiagramBuilder builder;
    private final Deque<DiagramLine> lines;
    private final Set<String> floatingNotes = new HashSet<>();
    private @Nullable DiagramArrow lastArrow;
    private @Nullable Vertex lastState;

    private PlantUmlReader(List<DiagramLine> written, StateDiagram diagram) {
        this.diagram = diagram;
        builder = new DiagramBuilder(diagram, DiagramFormat.PLANTUML);
        lines = new ArrayDeque<>(PlantUmlLines.of(written, builder));
    }

    static void read(List<DiagramLine> lines, StateDiagram diagram) {
        PlantUmlReader reader = new PlantUmlReader(lines, diagram);
        while (!reader.lines.isEmpty()) {
            reader.statement(reader.lines.remove());
        }
        reader.builder.finish();
        reader.builder.texts.interpret();
    }

    private void statement(DiagramLine line) {
        String text = line.text();
        SourceSpan place = line.place();
        Matcher match = ARROW.matcher(text);
        if (linksANote(text)) {
            diagram.remarks.addStyling(place);
        } else if (match.matches() && (match.group("back") == null) != (match.group("forward") == null)) {
            arrow(match, place);
        } else if (match.usePattern(STATE).matches()) {
            state(match, place);
        } else if (match.usePattern(NOTE).matches()) {
            note(match, place);
        } else if (match.usePattern(DESCRIPTION).matches() && !match.group(1).equals("title")) {
            lastState = builder.state(unquoted(match.group(1)), DiagramBuilder.Mention.SOURCE, place);
            builder.texts.add(lastState, DiagramTexts.Role.DESCRIPTION, LabelMarkup.plantUml(match.group(2)), place);
        } else if (BLOCK_END.matcher(text).matches()) {
            builder.close(place);
        } else if (REGION_SEPARATOR.matcher(text).matches()) {
            builder.nextRegion(place);
        } else if (FRAME.matcher(text).matches()) {
            builder.openFrame(place);
            diagram.remarks.addStyling(place);
        } else if (text.equals("{") && lastState != null) {
            builder.open(lastState, place);
        } else if (!PlantUmlDirectives.skip(line, lines, builder, diagram.remarks)) {
            builder.reportUnreadable(line);
        }
    }

    private boolean linksANote(String text) {
        Matcher link = NOTE_LINK.matcher(text);
        return !floatingNotes.isEmpty()
                && link.matches()
                && (floatingNotes.contains(link.group(1)) || floatingNotes.contains(link.group(2)));
    }

    private void arrow(Matcher arrow, SourceSpan place) {
        String style = requireNonNullElse(arrow.group("style"), "") + requireNonNullElse(arrow.group("laterStyle"), "");
        if (!style.isEmpty()) {
            diagram.remarks.addStyling(place);
        }
        if (style.contains("hidden")) {
            // A hidden arrow only places its ends in the picture.
            Stream.of(arrow.group("left"), arrow.group("right"))
                    .filter(id -> !id.contains("["))
                    .forEach(id -> builder.state(endId(id, place), DiagramBuilder.Mention.TARGET, place));
            return;
        }
        String from = arrow.group("back") == null ? "left" : "right";
        String to = arrow.group("back") == null ? "right" : "left";
        List<String> label = LabelMarkup.plantUml(requireNonNullElse(arrow.group("label"), ""));
        DiagramArrow added =
                builder.arrow(endId(arrow.group(from), place), endId(arrow.group(to), place), label, place);
        decorate(added.source, arrow.group(from + "Decoration"), place);
        decorate(added.target(), arrow.group(to + "Decoration"), place);
        lastArrow = added;
        lastState = added.target();
    }

    /** Returns the id at the end of an arrow. An id between equals signs is that of a bar, which forks or joins. */
    private String endId(String written, SourceSpan place) {
        if (!written.startsWith("==")) {
            return unquoted(written);
        }
        String id = written.replace("=", "");
        builder.state(id, DiagramBuilder.Mention.TARGET, place).kind = Vertex.Kind.FORK;
        return id;
    }

    private void state(Matcher declaration, SourceSpan place) {
        String first = declaration.group("first");
        String second = declaration.group("second");
        boolean firstIsId = second == null || isQuoted(second);
        Vertex state = builder.state(unquoted(firstIsId ? first : second), DiagramBuilder.Mention.DECLARATION, place);
        if (second != null) {
            builder.texts.add(
                    state, DiagramTexts.Role.ALIAS, LabelMarkup.plantUml(unquoted(firstIsId ? second : first)), place);
        }
        if (declaration.group("text") != null) {
            builder.texts.add(
                    state, DiagramTexts.Role.DESCRIPTION, LabelMarkup.plantUml(declaration.group("text")), place);
        }
        decorate(state, declaration.group("decoration"), place);
        if (declaration.group("open") != null && declaration.group("close") == null) {
            builder.open(state, place);
        }
        lastState = state;
    }

    private void decorate(Vertex state, String decoration, SourceSpan place) {
        Matcher stereotypes = STEREOTYPE.matcher(decoration);
        stereotypes.results().forEach(found -> builder.stereotype(found.group(1), state, place));
        if (!stereotypes.replaceAll("").isBlank()) {
            diagram.remarks.addStyling(place);
        }
    }

    private void note(Matcher note, SourceSpan place) {
        List<String> text = new ArrayList<>(LabelMarkup.plantUml(requireNonNullElse(note.group("text"), "")));
        if (note.group("text") == null && note.group("floating") == null) {
            List<DiagramLine> body = new ArrayList<>();
            if (!PlantUmlDirectives.takeUpTo(note.group("brace") == null ? NOTE_END : BLOCK_END, lines, body)) {
                builder.reportUnclosed("note", "end note", place);
                return;
            }
            body.subList(0, body.size() - 1).forEach(line -> text.addAll(LabelMarkup.plantUml(line.text())));
        }
        String id = note.group("state");
        if (note.group("link") != null && lastArrow != null) {
            lastArrow.description.add(String.join(" ", text));
            diagram.remarks.add(place, "the note on an arrow is kept only as its description");
        } else if (id != null && !id.contains("[")) {
            builder.texts.add(
                    builder.state(endId(id, place), DiagramBuilder.Mention.NOTE, place),
                    DiagramTexts.Role.NOTE,
                    text,
                    place);
        } else if (id == null && note.group("name") == null && lastState != null && lastState.isNamedBySource) {
            builder.texts.add(lastState, DiagramTexts.Role.NOTE, text, place);
        } else {
            floatingNotes.add(requireNonNullElse(note.group("name"), ""));
            diagram.remarks.add(place, "a note that is on no state is left out");
        }
    }

    private static boolean isQuoted(String id) {
        return id.matches(QUOTED);
    }

    private static String unquoted(String id) {
        return isQuoted(id) ? id.substring(1, id.length() - 1) : id;
    }
}
