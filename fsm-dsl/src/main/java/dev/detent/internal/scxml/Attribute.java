package dev.detent.internal.scxml;

import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import java.util.List;
import java.util.regex.Pattern;

/** An XML attribute. Its {@code place} is the span of the attribute's name. */
record Attribute(String name, SourceSpan place, SourceExcerpt value) {
    private static final Pattern WORD = Pattern.compile("\\S+");

    /** Returns the words of the value, which are separated by whitespace. */
    List<Name> words() {
        return WORD.matcher(value.text())
                .results()
                .map(word -> new Name(word.group(), value.place(word.start(), word.end() - word.start())))
                .toList();
    }

    /** Returns the number of words in the value after the first word. */
    long extraWordCount() {
        return WORD.matcher(value.text()).results().skip(1).count();
    }

    SourceSpan valuePlace() {
        return value.place(0, value.text().length());
    }
}
