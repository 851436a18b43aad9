package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.yaml.YamlNode.Entry;
import dev.detent.internal.yaml.YamlNode.Faulty;
import dev.detent.internal.yaml.YamlNode.Mapping;
import dev.detent.internal.yaml.YamlNode.Scalar;
import dev.detent.internal.yaml.YamlNode.Sequence;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Pairs up the keys and values of a YAML map that is being read, reports duplicate keys, and applies the merge key
 * {@code <<}.
 */
final class MappingBuilder {
    private final Findings findings;
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Map<String, Scalar> ownKeys = new HashMap<>();
    private boolean partial;

    private MappingBuilder(Findings findings) {
        this.findings = findings;
    }

    static Mapping of(SourceSpan place, List<YamlNode> keysAndValues, Findings findings) {
        MappingBuilder map = new MappingBuilder(findings);
        for (int i = 0; i < keysAndValues.size(); i += 2) {
            map.add(keysAndValues.get(i), keysAndValues.get(i + 1));
        }
        return new Mapping(place, List.copyOf(map.entries.values()), map.partial);
    }

    private void add(YamlNode written, YamlNode value) {
        if (!(written instanceof Scalar key)) {
            reject(written, "a key must be a name, not " + written.describe(), "if this is a name, quote it");
        } else if (key.plain() && key.text().equals("<<")) {
            (value instanceof Sequence list ? list.items() : List.of(value)).forEach(this::merge);
        } else {
            Scalar earlier = ownKeys.putIfAbsent(key.text(), key);
            if (earlier == null) {
                entries.put(key.text(), new Entry(key, value));
            } else {
                partial = true;
                findings.add(
                        DiagnosticCode.DUPLICATE_KEY,
                        key.place(),
                        quote(key.text()) + " is given twice",
                        "remove one, or join the two; the first is on line "
                                + earlier.place().line());
            }
        }
    }

    /** Merges another map into this one. A map's own keys override merged keys, and earlier merges override later. */
    private void merge(YamlNode other) {
        if (other instanceof Mapping map) {
            partial |= map.partial();
            map.entries().forEach(entry -> entries.putIfAbsent(entry.key().text(), entry));
        } else {
            reject(other, "'<<' takes a map or a list of maps, not " + other.describe(), "write <<: *anchor");
        }
    }

    private void reject(YamlNode node, String message, String help) {
        partial = true;
        if (!(node instanceof Faulty)) {
            findings.add(DiagnosticCode.TYPE_MISMATCH, node.place(), message, help);
        }
    }
}
