package dev.detent.internal.yaml;

import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.model.Definition;
import dev.detent.internal.model.Effect;
import dev.detent.internal.model.Name;
import dev.detent.internal.model.State;
import dev.detent.internal.model.Transition;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;

/** Writes a definition as YAML, a line for each state and transition. SnakeYAML quotes whatever needs it. */
public final class DefinitionWriter {
    private static final Resolver YAML_TYPES = new Resolver();

    private DefinitionWriter() {}

    public static String write(Definition definition) {
        Entries top = new Entries()
                .text("workflow", definition.name().text())
                .put("version", definition.version() == 1 ? null : bare(Integer.toString(definition.version())))
                .text("description", definition.description())
                .flag("nondeterministic", definition.nondeterministic())
                .flag("minimize", definition.minimize())
                .names("allow", definition.allow())
                .text(
                        "initial",
                        Optional.ofNullable(definition.initial())
                                .map(Name::text)
                                .orElse(null));
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        Yaml yaml = new Yaml(options);
        // Each state and transition is written by itself, as a tree of the whole would take many times the text's
        // memory.
        StringBuilder text = new StringBuilder();
        append(yaml, top.node(FlowStyle.BLOCK), "", text);
        text.append("states:\n");
        definition.states().forEach(state -> append(yaml, states(List.of(state), FlowStyle.BLOCK), "  ", text));
        if (!definition.allEvents().isEmpty()) {
            append(yaml, new Entries().names("events", definition.allEvents()).node(FlowStyle.BLOCK), "", text);
        }
        text.append(definition.transitions().isEmpty() ? "" : "transitions:\n");
        definition
                .transitions()
                .forEach(transition -> append(
                        yaml, new SequenceNode(Tag.SEQ, List.of(transition(transition)), FlowStyle.BLOCK), "  ", text));
        return text.toString();
    }

    private static void append(Yaml yaml, Node node, String indent, StringBuilder text) {
        StringWriter part = new StringWriter();
        yaml.serialize(node, part);
        part.toString().lines().forEach(line -> text.append(indent).append(line).append('\n'));
    }

    private static Node states(List<State> states, FlowStyle style) {
        List<NodeTuple> entries = states.stream()
                .map(state -> new NodeTuple(text(state.name().text()), settings(state)))
                .toList();
        return new MappingNode(Tag.MAP, entries, style);
    }

    private static Node settings(State state) {
        Entries settings = new Entries()
                .flag("final", state.isFinal())
                .flag("accepting", state.accepting())
                .items(
                        "entry",
                        state.entry().stream().map(DefinitionWriter::effect).toList())
                .items(
                        "exit",
                        state.exit().stream().map(DefinitionWriter::effect).toList())
                .items("tags", state.tags().stream().map(DefinitionWriter::text).toList())
                .names("was", state.was())
                .names("allow", state.allow())
                .text("description", state.description())
                .put("states", state.children().isEmpty() ? null : states(state.children(), FlowStyle.FLOW));
        return settings.tuples.isEmpty() ? bare("") : settings.node(FlowStyle.FLOW);
    }

    private static Node effect(Effect effect) {
        return effect.kind() == Effect.Kind.DO
                ? text(effect.name().text())
                : new Entries()
                        .text(Words.kebab(effect.kind()), effect.name().text())
                        .node(FlowStyle.FLOW);
    }

    private static Node transition(Transition transition) {
        Entries entries = new Entries()
                .names("from", transition.sources())
                .names("on", transition.events())
                .flag("always", transition.trigger() == Transition.Trigger.ALWAYS)
                .flag("epsilon", transition.trigger() == Transition.Trigger.EPSILON)
                .text(
                        "if",
                        Optional.ofNullable(transition.guard())
                                .map(guard -> guard.text() + "()")
                                .orElse(null))
                .text("reason", transition.reason());
        for (Effect.Kind kind : Effect.Kind.values()) {
            entries.names(
                    Words.kebab(kind),
                    transition.effects().stream()
                            .filter(effect -> effect.kind() == kind)
                            .map(Effect::name)
                            .toList());
        }
        return entries.names("to", transition.targets())
                .text("description", transition.description())
                .node(FlowStyle.FLOW);
    }

    /** A user's text. Quoted wherever any YAML reader could take it for something else. */
    private static Node text(String text) {
        boolean oneLine = text.chars().noneMatch(c -> Character.isISOControl(c) || c == '\u2028' || c == '\u2029');
        return new ScalarNode(Tag.STR, text, null, null, oneLine ? ScalarStyle.PLAIN : ScalarStyle.DOUBLE_QUOTED);
    }

    /** A word of the language, never quoted: it has the tag that YAML would guess, so {@code on} stays {@code on}. */
    private static Node bare(String word) {
        return new ScalarNode(YAML_TYPES.resolve(NodeId.scalar, word, true), word, null, null, ScalarStyle.PLAIN);
    }

    /** A map under construction, which leaves out whatever has its default value. */
    private static final class Entries {
        private final List<NodeTuple> tuples = new ArrayList<>();

        Entries put(String key, @Nullable Node value) {
            if (value != null) {
                tuples.add(new NodeTuple(bare(key), value));
            }
            return this;
        }

        Entries text(String key, @Nullable String text) {
            return put(key, text == null ? null : DefinitionWriter.text(text));
        }

        Entries flag(String key, boolean value) {
            return put(key, value ? bare("true") : null);
        }

        Entries names(String key, List<Name> names) {
            return items(
                    key, Name.texts(names).stream().map(DefinitionWriter::text).toList());
        }

        Entries items(String key, List<Node> items) {
            if (items.size() > 1) {
                return put(key, new SequenceNode(Tag.SEQ, items, FlowStyle.FLOW));
            }
            return put(key, items.isEmpty() ? null : items.get(0));
        }

        Node node(FlowStyle style) {
            return new MappingNode(Tag.MAP, tuples, style);
        }
    }
}
