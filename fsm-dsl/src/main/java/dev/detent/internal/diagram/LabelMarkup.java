package dev.detent.internal.diagram;

import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the text of a label, a description or a note into the plain lines that its diagram shows. */
final class LabelMarkup {
    private static final Pattern MERMAID_BREAK = Pattern.compile("(?i)</?br *+/?>|\\\\n");
    private static final Pattern PLANTUML_BREAK = Pattern.compile("(?i:<br *+/?>)|\\\\[nlr]|%newline\\(\\)");

    private static final Pattern TAG = Pattern.compile("(?i)</?(?:b|i|u|s|em|strong|small|sub|sup|code|center"
            + "|(?:font|span|color|size|back)(?:[ :][^<>]{0,200}+)?+)>");

    /** Matches a link of PlantUML, which has an address, and may have a tooltip and a text to show. */
    private static final Pattern LINK = Pattern.compile("\\[\\[([^ \\[\\]{]++) *+(?:\\{[^{}]*+})?+([^\\[\\]]*+)]]");

    private static final Pattern BOLD = Pattern.compile("\\*\\*([^*]++)\\*\\*");
    private static final Pattern ENTITY = Pattern.compile("(?:&#?+|#)(\\d{1,7}+|lt|gt|amp|quot|apos|nbsp|colon|semi);");
    private static final Pattern SPACES = Pattern.compile(" {2,}+");

    private static final Map<String, String> NAMED_ENTITIES =
            Map.of("lt", "<", "gt", ">", "amp", "&", "quot", "\"", "apos", "'", "nbsp", " ", "colon", ":", "semi", ";");

    private LabelMarkup() {}

    static List<String> mermaid(String text) {
        return lines(text, MERMAID_BREAK);
    }

    static List<String> plantUml(String text) {
        String shown = LINK.matcher(text.replace("\\t", " "))
                .replaceAll(link -> link.group(2).isBlank() ? "$1" : "$2");
        return lines(shown, PLANTUML_BREAK);
    }

    /** Returns the text without the quotes around it, if it has just that pair. */
    static String unquoted(String text) {
        return text.startsWith("\"") && text.indexOf('"', 1) == text.length() - 1
                ? text.substring(1, text.length() - 1)
                : text;
    }

    private static List<String> lines(String text, Pattern lineBreak) {
        return lineBreak
                .splitAsStream(unquoted(text.strip()))
                .map(line -> BOLD.matcher(TAG.matcher(line).replaceAll("")).replaceAll("$1"))
                .map(line -> SPACES.matcher(line).replaceAll(" "))
                .map(line ->
                        ENTITY.matcher(line).replaceAll(LabelMarkup::character).strip())
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static String character(MatchResult entity) {
        String code = entity.group(1);
        String named = NAMED_ENTITIES.get(code);
        int number = named == null ? Integer.parseInt(code) : 0;
        boolean isCharacter = Character.isValidCodePoint(number) && Character.getType(number) != Character.SURROGATE;
        return Matcher.quoteReplacement(
                named != null ? named : isCharacter ? Character.toString(number) : entity.group());
    }
}
