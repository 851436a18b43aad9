package dev.detent.internal.yaml;

import dev.detent.internal.yaml.YamlNode.Entry;
import dev.detent.internal.yaml.YamlNode.Mapping;
import dev.detent.internal.yaml.YamlNode.Scalar;
import dev.detent.internal.yaml.YamlNode.Sequence;
import java.util.HashSet;
import java.util.Set;

/**
 * Decides what YAML's null means in one document. Serializers write a null for a key that has no value, and such a key
 * counts as absent. But any text can be a name, so in a file that declares the state {@code NULL}, {@code to: NULL}
 * must lead to that state.
 */
final class NullHandling {
    static final Set<String> SPELLINGS = Set.of("null", "Null", "NULL", "~");

    /** The keys whose value is a name or a pattern of names. Under any other key, a null is never a name. */
    private static final Set<String> KEYS_OF_NAMES =
            Set.of(("workflow states initial events pattern entry exit tags was default defer task run"
                            + " from on to do raise emit never must dropped")
                    .split(" "));

    /** The spellings of null that the document uses where names are declared: as a key, or in a list of names. */
    private final Set<String> declared = new HashSet<>();

    NullHandling(Mapping document) {
        collectDeclared(document, true);
    }

    /** Returns whether a node is one of the spellings of null, written without quotes. */
    static boolean isUnquotedNull(YamlNode node) {
        return node instanceof Scalar scalar && scalar.plain() && SPELLINGS.contains(scalar.text());
    }

    /** Returns whether a node is a null that the document does not declare as a name. */
    boolean isUndeclared(YamlNode node) {
        return isUnquotedNull(node) && !declared.contains(((Scalar) node).text());
    }

    /** Returns whether an entry with one of the language's keys counts as absent, because its value is null. */
    boolean countsAsAbsent(Entry entry) {
        return KEYS_OF_NAMES.contains(entry.key().text()) ? isUndeclared(entry.value()) : isUnquotedNull(entry.value());
    }

    /** Records the spellings of null that are declared within a node. The limit on nesting bounds the recursion. */
    private void collectDeclared(YamlNode node, boolean itemsAreNames) {
        if (node instanceof Mapping map) {
            for (Entry entry : map.entries()) {
                declare(entry.key());
                collectDeclared(entry.value(), !entry.key().text().equals("transitions"));
            }
        } else if (node instanceof Sequence list) {
            for (YamlNode item : list.items()) {
                if (itemsAreNames) {
                    declare(item);
                }
                collectDeclared(item, true);
            }
        }
    }

    private void declare(YamlNode node) {
        if (node instanceof Scalar scalar && SPELLINGS.contains(scalar.text())) {
            declared.add(scalar.text());
        }
    }
}
