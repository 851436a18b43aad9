package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.SourceSpan;
import java.util.List;

/** A node of a YAML document. Every scalar is kept as text, and is never converted to a number or a boolean. */
sealed interface YamlNode {
    SourceSpan place();

    /** Returns what a diagnostic calls this node, such as "a list". */
    String describe();

    /**
     * Returns whether this node is an unquoted scalar that is empty or is spelled like YAML's null. Where the node
     * could be a name, {@link NullHandling} decides what such a spelling means.
     */
    default boolean isNull() {
        return false;
    }

    /**
     * A scalar value.
     *
     * @param plain whether the scalar was written without quotes
     * @param offset the index in the file of the scalar's first char
     * @param end the index in the file after the scalar's last char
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

    /** A map, which is {@code partial} if one of its entries was reported and left out. */
    record Mapping(SourceSpan place, List<Entry> entries, boolean partial) implements YamlNode {
        @Override
        public String describe() {
            return "a map";
        }
    }

    /** A placeholder for a value whose error has been reported, so that the error is not reported again. */
    record Faulty(SourceSpan place) implements YamlNode {
        @Override
        public String describe() {
            return "faulty";
        }
    }

    record Entry(Scalar key, YamlNode value) {}
}
