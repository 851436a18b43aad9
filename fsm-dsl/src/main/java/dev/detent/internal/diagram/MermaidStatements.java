package dev.detent.internal.diagram;

import java.util.List;
import java.util.regex.Pattern;

/** Splits a line of a Mermaid diagram into its statements, and leaves out its comment. */
final class MermaidStatements {
    /** Matches a semicolon at the end of a line or before another arrow, unless it ends an entity such as #59;. */
    private static final Pattern STATEMENT_END = Pattern.compile(";(?<![#&]\\w{1,8};) *+(?=$|[^ ;:-]++ *+-->)");

    private MermaidStatements() {}

    static List<DiagramLine> of(DiagramLine line) {
        return STATEMENT_END
                .splitAsStream(withoutComment(line.text()))
                .map(line::with)
                .toList();
    }

    /** A comment begins with {@code %%} or {@code #}. In the text after a colon, only {@code %%} after a space does. */
    private static String withoutComment(String line) {
        boolean inQuotes = false;
        boolean inText = false;
        for (int at = 0; at < line.length(); at++) {
            boolean beginsWord = at == 0 || line.charAt(at - 1) == ' ';
            if (line.charAt(at) == '"' && !inText) {
                inQuotes = !inQuotes;
            } else if (!inQuotes) {
                boolean beginsComment = line.startsWith("%%", at)
                        ? beginsWord || !inText
                        : line.charAt(at) == '#' && beginsWord && !inText;
                if (beginsComment) {
                    return line.substring(0, at);
                }
                inText |= line.charAt(at) == ':';
            }
        }
        return line;
    }
}
