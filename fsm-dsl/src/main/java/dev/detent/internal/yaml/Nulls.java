package dev.detent.internal.yaml;

import dev.detent.internal.yaml.YamlNode.Entry;
import dev.detent.internal.yaml.YamlNode.Mapping;
import dev.detent.internal.yaml.YamlNode.Scalar;
import dev.detent.internal.yaml.YamlNode.Sequence;

/**
 * Serializers write {@code null} or {@code ~} for a key that has no value, and such a key counts as left out. But any
 * text can be a name, so in a file that declares one of the two, {@code to: null} must lead there.
 */
final class Nulls {
    private Nulls() {}

    static boolean isBare(YamlNode node) {
        return node instanceof Scalar scalar && scalar.plain() && isSpelt(scalar);
    }

    /** Whether one stands where names are declared: as a key, or in a list. The nesting limit bounds the recursion. */
    static boolean isANameIn(YamlNode node) {
        if (node instanceof Mapping map) {
            for (Entry entry : map.entries()) {
                if (isSpelt(entry.key()) || isANameIn(entry.value())) {
                    return true;
                }
            }
        } else if (node instanceof Sequence list) {
            for (YamlNode item : list.items()) {
                if (isSpelt(item) || isANameIn(item)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isSpelt(YamlNode node) {
        return node instanceof Scalar scalar
                && (scalar.text().equals("null") || scalar.text().equals("~"));
    }
}
