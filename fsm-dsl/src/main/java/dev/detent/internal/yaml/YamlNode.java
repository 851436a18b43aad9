package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.SourceSpan;
import java.util.List;

/** A piece of a YAML document. Every scalar is text, exactly as it was typed. */
sealed interface YamlNode {
    SourceSpan place();

    /** What this is, for a message: "a list". */
    String describe();

    /** Whether nothing was written here, or YAML's null where a name makes no sense. */
    default boolean isNull() {
        return false;
    }

    /**
     * Text; {@code plain} if it was written without quotes.
     *
     * @param offset the index of its first char in the file
     * @param end the index after its last
     */
    record Scalar(SourceSpan place, String text, boolean plain, int offset, int end) implements YamlNode {
        @Override
        public String describe() {
            return text.isEmpty() ? "empty" : quote(text);
        }

        @Override
        public boolean isNull() {
            return plain && (text.isEmpty() || NullHandling.SPELLINGS.contains(text));
        }
    }

    record Sequence(SourceSpan place, List<YamlNode> items) implements YamlNode {
        @Override
        public String describe() {
            return "a list";
        }
    }

    /** A map; {@code partial} if an entry was reported and left out. */
    record Mapping(SourceSpan place, List<Entry> entries, boolean partial) implements YamlNode {
        @Override
        public String describe() {
            return "a map";
        }
    }

    /** Stands for a value that has been reported, so that it is not reported again. */
    record Faulty(SourceSpan place) implements YamlNode {
        @Override
        public String describe() {
            return "faulty";
        }
    }

    record Entry(Scalar key, YamlNode value) {}
}
