package dev.detent.internal.syntax;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.automata.SymbolSet;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * A cursor over a token pattern. It reads the elements that match one character: a plain character, an escape, or a set
 * in brackets.
 */
final class CharacterReader {
    private static final SymbolSet DIGIT = SymbolSet.range('0', '9');
    private static final SymbolSet SPACE = SymbolSet.union(List.of(SymbolSet.range('\t', '\r'), SymbolSet.of(' ')));
    private static final SymbolSet WORD =
            SymbolSet.union(List.of(DIGIT, SymbolSet.range('a', 'z'), SymbolSet.range('A', 'Z'), SymbolSet.of('_')));
    private static final String SHORTHANDS = "dswDSW";

    private final String text;
    private int at;

    CharacterReader(String text) {
        this.text = text;
    }

    int offset() {
        return at;
    }

    boolean atEnd() {
        return at == text.length();
    }

    char peek() {
        return text.charAt(at);
    }

    boolean take(String expected) {
        boolean found = text.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }

    /** Reads from an opening brace to the closing brace, and returns that text with both braces. */
    String braces() {
        int start = at;
        int close = text.indexOf('}', start);
        if (close < 0) {
            throw new SyntaxException("this '{' is never closed; write \\{ for the character", start, 1);
        }
        at = close + 1;
        return text.substring(start, at);
    }

    SymbolSet set() {
        int start = at;
        if (take(".")) {
            return SymbolSet.of('\n').complement();
        }
        if (!take("[")) {
            return atShorthand() ? shorthand() : SymbolSet.of(character());
        }
        boolean negated = take("^");
        List<SymbolSet> members = new ArrayList<>();
        while (!take("]")) {
            if (atEnd()) {
                throw new SyntaxException("this '[' is never closed; write \\[ for the character", start, 1);
            }
            members.add(atShorthand() ? shorthand() : range());
        }
        if (members.isEmpty()) {
            throw syntaxError("the set is empty; write \\] for the character", start);
        }
        SymbolSet union = SymbolSet.union(members);
        return negated ? union.complement() : union;
    }

    private SymbolSet range() {
        int start = at;
        int first = character();
        boolean isRange = at + 1 < text.length() && text.charAt(at + 1) != ']' && take("-");
        int last = isRange ? character() : first;
        if (last < first) {
            throw syntaxError("the range " + quote(text.substring(start, at)) + " runs backwards", start);
        }
        return SymbolSet.range(first, last);
    }

    private boolean atShorthand() {
        return peek() == '\\' && at + 1 < text.length() && SHORTHANDS.indexOf(text.charAt(at + 1)) >= 0;
    }

    private SymbolSet shorthand() {
        List<SymbolSet> sets = List.of(DIGIT, SPACE, WORD);
        int index = SHORTHANDS.indexOf(text.charAt(at + 1));
        at += 2;
        return index < sets.size()
                ? sets.get(index)
                : sets.get(index - sets.size()).complement();
    }

    private int character() {
        int start = at;
        boolean escaped = take("\\");
        if (atEnd()) {
            throw syntaxError("nothing follows the backslash; write \\\\ for the character", start);
        }
        int character = text.codePointAt(at);
        at += Character.charCount(character);
        if (!escaped || !Character.isLetterOrDigit(character)) {
            return character;
        }
        return switch (character) {
            case 't' -> '\t';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 'f' -> '\f';
            case 'u' -> unicode(start);
            default -> throw syntaxError(quote(text.substring(start, at)) + " is not an escape for a character", start);
        };
    }

    private int unicode(int start) {
        if (!atEnd() && peek() == '{') {
            String braces = braces();
            return hex(braces.substring(1, braces.length() - 1), start);
        }
        char unit = utf16(start);
        int after = at;
        if (Character.isHighSurrogate(unit) && take("\\u") && !atEnd() && peek() != '{') {
            char low = utf16(after);
            if (Character.isLowSurrogate(low)) {
                return Character.toCodePoint(unit, low);
            }
        }
        at = after;
        return unit;
    }

    private char utf16(int start) {
        int from = at;
        at = Math.min(text.length(), at + 4);
        return (char) hex(at - from == 4 ? text.substring(from, at) : "", start);
    }

    private int hex(String digits, int start) {
        boolean valid = !digits.isEmpty() && digits.length() <= 6;
        for (int index = 0; valid && index < digits.length(); index++) {
            valid = HexFormat.isHexDigit(digits.charAt(index));
        }
        if (!valid || HexFormat.fromHexDigits(digits) > Character.MAX_CODE_POINT) {
            throw syntaxError("expected four hex digits after \\u, or a code point in braces, as in \\u{1F600}", start);
        }
        return HexFormat.fromHexDigits(digits);
    }

    private SyntaxException syntaxError(String message, int start) {
        return new SyntaxException(message, start, at - start);
    }
}
