package dev.detent.internal.diagram;

import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import dev.detent.internal.input.ReadingBudget;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the Mermaid and PlantUML state diagrams in a text, which is a diagram's own file or a page that has some. */
final class DiagramBlocks {
    static final String MERMAID_HEADER = "stateDiagram(?:-[vV]2)?+[\\h;]*+(?:(?:%%|direction\\h).*+)?+";

    private static final Pattern MERMAID_START = Pattern.compile(MERMAID_HEADER);
    private static final Pattern BLANK = Pattern.compile("[\\h\\v]");
    private static final Pattern QUOTE_MARKS = Pattern.compile("^[> ]*+");
    private static final Pattern PLANTUML_FENCE =
            Pattern.compile("(?i)(?:```++|~~~++) *+\\{?+(?:plantuml|puml|uml)\\b.*+");

    /** Matches what ends a block of code in Markdown, HTML and the wikis that have their own marks. */
    private static final Pattern BLOCK_END =
            Pattern.compile("(?:```|~~~|</(?:div|pre|code)>|\\{\\{[<%] */|\\{% *end).*+|:::++");

    /** Matches the line above and below a block in AsciiDoc. */
    private static final Pattern ASCIIDOC_FENCE = Pattern.compile("-{4,}+|\\.{4,}+");

    private static final Pattern TITLE = Pattern.compile("(?:#{1,6} |(?i:title)[ :]|@startuml) *+(.*+)");

    /** Matches what only a state diagram has among PlantUML's diagrams. */
    static final Pattern PLANTUML_STATE = Pattern.compile("(?im)>\\h*+\\[\\*]|^[\\h>]*+(?:\\[\\*]|state\\h++"
            + "(?:[\"\u201C]|[\\p{L}\\p{M}\\p{N}_.]++\\h*+(?:$|[{:<#\\[$']|as\\h|begin\\b)))");

    private final List<DiagramFile.Candidate> found = new ArrayList<>();
    private final ReadingBudget budget;
    private List<DiagramLine> lines = new ArrayList<>();
    private String title = "";
    private boolean isQuoted;

    /** The latest line that is in no diagram. */
    private String lineAbove = "";

    /** The line at which the open diagram begins, or null between diagrams. */
    private @Nullable DiagramLine start;

    private DiagramFormat format = DiagramFormat.PLANTUML;

    private DiagramBlocks(ReadingBudget budget) {
        this.budget = budget;
    }

    static List<DiagramFile.Candidate> in(SourceText source, ReadingBudget budget) {
        DiagramBlocks blocks = new DiagramBlocks(budget);
        if (DiagramFormat.isPlantUmlFragment(source)) {
            blocks.start = new DiagramLine("", SourceSpan.startOf(source));
        }
        int number = 0;
        for (Iterator<String> all = source.text().lines().iterator(); all.hasNext(); ) {
            String line = all.next();
            number++;
            String spaced = line.isBlank() ? "" : BLANK.matcher(line).replaceAll(" ");
            String text = spaced.strip();
            if (!text.isEmpty()) {
                int column = spaced.indexOf(text.charAt(0)) + 1;
                blocks.take(new DiagramLine(
                        text, new SourceSpan(source, number, column, text.codePointCount(0, text.length()))));
            }
        }
        blocks.end();
        return blocks.found;
    }

    private void take(DiagramLine written) {
        DiagramLine unquoted = written.text().startsWith(">")
                ? written.with(QUOTE_MARKS.matcher(written.text()).replaceFirst(""))
                : written;
        DiagramLine line = start == null || isQuoted ? unquoted : written;
        String text = line.text();
        boolean isMermaid = MERMAID_START.matcher(text).matches();
        if (isMermaid
                || text.startsWith("@startuml")
                || PLANTUML_FENCE.matcher(text).matches()) {
            end();
            start = line;
            format = isMermaid ? DiagramFormat.MERMAID : DiagramFormat.PLANTUML;
            isQuoted = written.text().startsWith(">");
        } else if (start != null && endsDiagram(start, text)) {
            end();
        } else if (start != null && !text.isEmpty()) {
            // Each of these characters can begin another action, guard or line of a label.
            budget.spend(
                    2 * (1 + text.chars().filter(c -> ",;[<\\".indexOf(c) >= 0).count()), line.place());
            lines.add(line);
        } else if (start == null) {
            lineAbove = text;
        }
        Matcher heading = TITLE.matcher(text);
        if (heading.matches() && !heading.group(1).isEmpty() && (start == null || !text.startsWith("#"))) {
            title = heading.group(1);
        }
    }

    private boolean endsDiagram(DiagramLine first, String text) {
        if (format == DiagramFormat.MERMAID) {
            return BLOCK_END.matcher(text).matches()
                    || (text.equals(lineAbove) && ASCIIDOC_FENCE.matcher(text).matches());
        }
        return text.startsWith("@end")
                || text.startsWith("```")
                || (first.text().startsWith("~~~") && text.startsWith("~~~"));
    }

    private void end() {
        List<DiagramLine> block = lines;
        if (start != null && format == DiagramFormat.MERMAID) {
            budget.spend(StateDiagram.PARTS_PER_ITEM, start.place());
            found.add(new DiagramFile.Candidate(start.place(), title, diagram -> MermaidReader.read(block, diagram)));
        } else if (start != null
                && block.stream()
                        .anyMatch(line -> PLANTUML_STATE.matcher(line.text()).find())) {
            budget.spend(StateDiagram.PARTS_PER_ITEM, start.place());
            found.add(new DiagramFile.Candidate(start.place(), title, diagram -> PlantUmlReader.read(block, diagram)));
        }
        title = block.isEmpty() ? title : "";
        start = null;
        lines = new ArrayList<>();
    }
}
