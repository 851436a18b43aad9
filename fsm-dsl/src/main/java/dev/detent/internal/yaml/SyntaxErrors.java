package dev.detent.internal.yaml;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.reader.StreamReader;

/** Turns SnakeYAML's errors into findings that name the likely cause. */
final class SyntaxErrors {
    /** Matches a no-break space where YAML needs a plain space, as in text that was pasted from a web page. */
    private static final Pattern NO_BREAK_SPACE = Pattern.compile("(?m)(^ *+-?|:)\u00A0");

    private static final Pattern HIDDEN_BREAK = Pattern.compile("[\\x{85}\\x{2028}\\x{2029}]");

    private SyntaxErrors() {}

    /** Returns whether the text has only characters that YAML allows, and reports the first one that is not allowed. */
    static boolean checkPrintable(SourceText source, FileKind kind, Findings findings) {
        OptionalInt bad = source.text()
                .codePoints()
                .filter(c -> !StreamReader.isPrintable(c))
                .findFirst();
        bad.ifPresent(c -> findings.add(
                DiagnosticCode.SYNTAX,
                SourceSpan.at(source, source.text().indexOf(c)),
                String.format("the file is not plain text: it has the character U+%04X", c),
                "a " + kind.noun() + " is a YAML file, saved as UTF-8"));
        return bad.isEmpty();
    }

    /**
     * Reports a value that has an unpaired surrogate. SnakeYAML lets an escape produce half of a surrogate pair, which
     * no file or database could store.
     */
    static void checkSurrogates(String value, SourceSpan place, Findings findings) {
        if (value.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
            findings.add(
                    DiagnosticCode.SYNTAX,
                    place,
                    "an escape here is half of a surrogate pair",
                    "write the whole character");
        }
    }

    static void reportEscape(SourceSpan place, Findings findings) {
        findings.add(
                DiagnosticCode.SYNTAX,
                place,
                "YAML has no such escape",
                "write '/' without a backslash, and a backslash twice; or use single quotes, which have no escapes");
    }

    /**
     * Reports an error that SnakeYAML has thrown.
     *
     * @param reached the index that the scanner had reached, which locates the few errors that have no position
     */
    static void report(SourceText source, YAMLException error, int reached, Findings findings) {
        if (error instanceof MarkedYAMLException marked && marked.getProblemMark() != null) {
            report(source, marked, findings);
        } else {
            findings.add(
                    DiagnosticCode.SYNTAX,
                    SourceSpan.at(source, reached),
                    "this is not valid YAML",
                    String.valueOf(error.getMessage()));
        }
    }

    private static void report(SourceText source, MarkedYAMLException error, Findings findings) {
        String problem = error.getProblem();
        String context = requireNonNullElse(error.getContext(), "");
        SourceSpan at = place(source, error.getProblemMark());
        SourceSpan opened = place(source, requireNonNullElse(error.getContextMark(), error.getProblemMark()));
        Matcher hardSpace = NO_BREAK_SPACE.matcher(source.text());
        Matcher hiddenBreak = HIDDEN_BREAK.matcher(source.text());
        if (hardSpace.find() && SourceSpan.at(source, hardSpace.end() - 1).line() <= at.line()) {
            SourceSpan space = SourceSpan.at(source, hardSpace.end() - 1);
            findings.add(
                    DiagnosticCode.SYNTAX,
                    space,
                    "this is a no-break space, which YAML reads as a letter",
                    "type a plain space");
        } else if (hiddenBreak.find()
                && Math.abs(at.line()
                                - SourceSpan.at(source, hiddenBreak.start()).line())
                        <= 1) {
            findings.add(
                    DiagnosticCode.SYNTAX,
                    SourceSpan.at(source, hiddenBreak.start()),
                    String.format(
                            "YAML reads the character U+%04X here as the end of a line",
                            (int) hiddenBreak.group().charAt(0)),
                    "remove it");
        } else if (problem.contains("'`'") && source.text().contains("```")) {
            findings.add(DiagnosticCode.SYNTAX, at, "this is a Markdown fence, not YAML", "remove the ``` lines");
        } else if (problem.contains("(TAB)")) {
            findings.add(
                    DiagnosticCode.SYNTAX,
                    at,
                    "YAML does not allow a tab here",
                    "indent with spaces; elsewhere, type a space or remove the tab");
        } else if (context.contains("scanning an alias")) {
            findings.add(DiagnosticCode.SYNTAX, opened, "YAML reads a leading '*' as an alias", "quote this: \"*\"");
        } else if (context.contains("scanning a tag")) {
            findings.add(DiagnosticCode.SYNTAX, opened, "YAML reads a leading '!' as a tag", "quote this value");
        } else if (problem.contains("undefined tag handle")) {
            findings.add(DiagnosticCode.SYNTAX, at, "YAML reads a leading '!' as a tag", "quote this value");
        } else if (problem.contains("escape")) {
            reportEscape(at, findings);
        } else if (context.contains("quoted scalar") && problem.contains("found unexpected")) {
            findings.add(DiagnosticCode.SYNTAX, opened, "this quote is never closed", "add the closing quote");
        } else if (problem.contains("could not find expected ':'")) {
            findings.add(
                    DiagnosticCode.SYNTAX,
                    opened,
                    "this key has no ':' after it",
                    "write 'key: value', with a space after the colon");
        } else if (problem.contains("mapping values are not allowed")) {
            String help = "check the indentation and the ':' of the key above; or quote the value that has this colon";
            findings.add(DiagnosticCode.SYNTAX, at, "a ':' is not allowed here", help);
        } else {
            findings.add(DiagnosticCode.SYNTAX, at, "this is not valid YAML: " + problem, help(context, opened));
        }
    }

    private static String help(String context, SourceSpan opened) {
        if (context.contains("flow mapping") || context.contains("flow sequence")) {
            return "check that the bracket at " + opened
                    + " is closed, and quote any value with one of : , ? [ ] { } in it";
        }
        return context.contains("block")
                ? "line this up with the other entries of the list or map that starts on line " + opened.line()
                : "if this is part of a name or a value, quote it";
    }

    private static SourceSpan place(SourceText source, Mark mark) {
        return SourceSpan.at(source, mark.getIndex());
    }
}
