package dev.detent.internal.scxml;

import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the position of each start tag and of its attributes, because the XML parser reports only where a tag ends. The
 * locator follows the parser through the text one tag at a time, so it scans only text that is known to be well-formed.
 */
final class TagLocator {
    /** Matches one attribute. Its whitespace includes U+0085 and U+2028, which are line ends in XML 1.1. */
    private static final Pattern ATTRIBUTE =
            Pattern.compile("[_]++([^_=<>]++)[_]*+=[_]*+(\"[^\"]*+\"|'[^']*+')".replace("_", "\\s\\u0085\\u2028"));

    private final String text;
    private final SourceText source;
    private final Matcher matcher;
    private Map<String, MatchResult> attributes = Map.of();
    private int start;
    private int end;

    TagLocator(SourceText source) {
        text = source.text();
        this.source = source;
        matcher = ATTRIBUTE.matcher(text);
    }

    /** Advances to the next start tag, whose name the parser has already read, and returns the tag's span. */
    SourceSpan next(String name) {
        start = text.indexOf('<', end);
        while (start >= 0 && !text.startsWith(name, start + 1)) {
            int close = text.indexOf(closingDelimiter(), start + 2);
            start = close < 0 ? close : text.indexOf('<', close);
        }
        // No tag is found if the parser knows the file's encoding but Java's charsets do not. Every span is then at the
        // start of the file.
        end = start < 0 ? text.length() : start + 1 + name.length();
        start = Math.max(start, 0);
        attributes = new HashMap<>();
        while (matcher.region(end, text.length()).lookingAt()) {
            attributes.put(matcher.group(1), matcher.toMatchResult());
            end = matcher.end();
        }
        return source.place(start, 1 + name.length());
    }

    private String closingDelimiter() {
        if (text.startsWith("<!--", start)) {
            // The search for the end starts two chars after 'start'. Moving 'start' makes the search skip the whole
            // "<!--", so that a comment whose text begins with '>' does not end there.
            start += 2;
            return "-->";
        }
        if (text.startsWith("<![CDATA[", start)) {
            return "]]>";
        }
        return text.startsWith("<?", start) ? "?>" : ">";
    }

    /**
     * Returns an attribute of the current tag, with its position in the file. The arguments are the attribute's name
     * with and without a prefix, and its value as the parser reported it.
     */
    Attribute attribute(String qualified, String local, String value) {
        MatchResult written = attributes.get(qualified);
        if (written == null) {
            SourceSpan tag = source.place(start, 1);
            return new Attribute(local, tag, new SourceExcerpt(value, offset -> tag));
        }
        SourceSpan place = source.place(written.start(1), qualified.length());
        int from = written.start(2) + 1;
        int to = written.end(2) - 1;
        if (to - from == value.length()) {
            return new Attribute(local, place, new SourceExcerpt(value, offset -> source.place(from + offset, 1)));
        }
        int[] offsets = align(value, from, to);
        return new Attribute(local, place, new SourceExcerpt(value, offset -> source.place(offsets[offset], 1)));
    }

    /**
     * Returns the offset in the file of each char of a value. This is needed when an entity reference, a character
     * reference or a CRLF has made the parsed value shorter than its text in the file.
     */
    private int[] align(String value, int from, int to) {
        int[] offsets = new int[value.length() + 1];
        int at = from;
        for (int i = 0; i < value.length(); i++) {
            offsets[i] = at;
            if (text.charAt(at) != '&') {
                at = Math.min(to, at + (text.startsWith("\r\n", at) ? 2 : 1));
            } else if (!Character.isHighSurrogate(value.charAt(i))) {
                at = text.indexOf(';', at) + 1;
            }
        }
        offsets[value.length()] = to;
        return offsets;
    }
}
