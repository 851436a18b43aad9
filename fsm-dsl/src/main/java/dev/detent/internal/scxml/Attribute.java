package dev.detent.internal.scxml;

import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import java.util.List;
import java.util.regex.Pattern;

/** An attribute, with the place of its name. */
record Attribute(String name, SourceSpan place, SourceExcerpt value) {
    private static final Pattern WORD = Pattern.compile("\\S+");

    /** The value as a list with spaces between its items. */
    List<Name> words() {
        return WORD.matcher(value.text())
                .results()
                .map(word -> new Name(word.group(), value.place(word.start(), word.end() - word.start())))
                .toList();
    }

    /** How many items come after the first, if the value is a list. */
    long furtherWords() {
        return WORD.matcher(value.text()).results().skip(1).count();
    }

    SourceSpan valuePlace() {
        return value.place(0, value.text().length());
    }
}
