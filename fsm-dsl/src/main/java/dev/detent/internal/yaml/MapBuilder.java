package dev.detent.internal.yaml;

import dev.detent.internal.definition.Name;
import dev.detent.internal.time.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;

/** Builds a YAML map for writing, and leaves out each entry that has its default value. */
final class MapBuilder {
    private static final Resolver YAML_TYPES = new Resolver();

    private final List<NodeTuple> tuples = new ArrayList<>();

    MapBuilder put(String key, @Nullable Node value) {
        if (value != null) {
            tuples.add(new NodeTuple(bare(key), value));
        }
        return this;
    }

    MapBuilder text(String key, @Nullable String text) {
        return put(key, text == null ? null : text(text));
    }

    MapBuilder flag(String key, boolean value) {
        return put(key, value ? bare("true") : null);
    }

    MapBuilder duration(String key, @Nullable Duration time) {
        return put(key, time == null || time.isZero() ? null : bare(Durations.format(time.toMillis())));
    }

    MapBuilder names(String key, List<Name> names) {
        return items(key, Name.texts(names).stream().map(MapBuilder::text).toList());
    }

    MapBuilder items(String key, List<Node> items) {
        if (items.size() > 1) {
            return put(key, new SequenceNode(Tag.SEQ, items, FlowStyle.FLOW));
        }
        return put(key, items.isEmpty() ? null : items.get(0));
    }

    int size() {
        return tuples.size();
    }

    Node node(FlowStyle style) {
        return new MappingNode(Tag.MAP, tuples, style);
    }

    /** Returns a scalar for the user's text, which is quoted if a YAML reader could mistake it for another type. */
    static Node text(String text) {
        boolean oneLine = text.chars().noneMatch(c -> Character.isISOControl(c) || c == '\u2028' || c == '\u2029');
        return new ScalarNode(Tag.STR, text, null, null, oneLine ? ScalarStyle.PLAIN : ScalarStyle.DOUBLE_QUOTED);
    }

    /**
     * Returns a scalar for a word of the workflow language, which is never quoted. The scalar has the tag that YAML
     * would infer for the word, so that a key such as {@code on} is written without quotes.
     */
    static Node bare(String word) {
        return new ScalarNode(YAML_TYPES.resolve(NodeId.scalar, word, true), word, null, null, ScalarStyle.PLAIN);
    }
}
