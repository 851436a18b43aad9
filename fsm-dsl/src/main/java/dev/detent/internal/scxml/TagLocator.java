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
 * Finds where each start tag and its attributes stand, for the XML parser tells only where a tag ends. It follows the
 * parser through the text a tag at a time, so it sees only what is known to be well-formed.
 */
final class TagLocator {
    /** XML 1.1 has two more line ends. */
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

    /** Moves to the next start tag, which the parser has found to have this name, and gives its place. */
    SourceSpan next(String name) {
        start = text.indexOf('<', end);
        while (start >= 0 && !text.startsWith(name, start + 1)) {
            int close = text.indexOf(closer(), start + 2);
            start = close < 0 ? close : text.indexOf('<', close);
        }
        // No tag is found if only the parser knows the encoding. Every place is then the start of the file.
        end = start < 0 ? text.length() : start + 1 + name.length();
        start = Math.max(start, 0);
        attributes = new HashMap<>();
        while (matcher.region(end, text.length()).lookingAt()) {
            attributes.put(matcher.group(1), matcher.toMatchResult());
            end = matcher.end();
        }
        return source.place(start, 1 + name.length());
    }

    private String closer() {
        if (text.startsWith("<!--", start)) {
            // The search starts inside the opening, so a comment that begins with '>' must not end there.
            start += 2;
            return "-->";
        }
        if (text.startsWith("<![CDATA[", start)) {
            return "]]>";
        }
        return text.startsWith("<?", start) ? "?>" : ">";
    }

    /** An attribute of the current tag, given its name with and without a prefix, and its value as parsed. */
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

    /** Where each char of a value stands, if a reference or a CRLF has made it shorter than it was written. */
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
