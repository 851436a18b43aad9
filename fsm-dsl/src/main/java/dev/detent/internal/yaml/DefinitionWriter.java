package dev.detent.internal.yaml;

import static dev.detent.internal.yaml.MapBuilder.bare;
import static dev.detent.internal.yaml.MapBuilder.text;
import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.definition.ChildrenDeclaration;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.definition.PatternDeclaration;
import dev.detent.internal.definition.Rule;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.TaskDeclaration;
import dev.detent.internal.definition.TimerDeclaration;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.ParsedTemplate;
import dev.detent.internal.time.Durations;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Writes a definition as YAML, with a line for each state and transition. SnakeYAML adds quotes where needed. */
public final class DefinitionWriter {
    private static final Pattern NOT_CALLABLE = Pattern.compile("^[\\p{M}\\p{N}]|[^\\p{L}\\p{M}\\p{N}_$]");

    private DefinitionWriter() {}

    public static String write(Definition definition) {
        MapBuilder top = new MapBuilder()
                .text("workflow", definition.name().text())
                .put("version", definition.version() == 1 ? null : bare(Integer.toString(definition.version())))
                .text("description", definition.description())
                .flag("nondeterministic", definition.nondeterministic())
                .flag("prefixMatching", definition.prefixMatching())
                .flag("minimize", definition.minimize())
                .names("allow", definition.allow())
                .put("calendars", FieldWriter.calendars(definition.calendars()))
                .put("data", FieldWriter.fields(definition.schema().data(), FlowStyle.BLOCK))
                .names("dropped", definition.schema().dropped())
                .put("context", FieldWriter.fields(definition.schema().context(), FlowStyle.BLOCK))
                .names("initial", definition.initial());
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        Yaml yaml = new Yaml(options);
        // Each top-level state and each transition is serialized separately, because a node tree of the whole
        // definition would take many times as much memory as the text.
        StringBuilder text = new StringBuilder();
        append(yaml, top.node(FlowStyle.BLOCK), "", text);
        PatternDeclaration pattern = definition.pattern();
        if (pattern == null) {
            text.append("states:\n");
            definition.states().forEach(state -> append(yaml, states(List.of(state), FlowStyle.BLOCK), "  ", text));
        }
        if (!definition.allEvents().isEmpty()) {
            append(yaml, events(definition).node(FlowStyle.BLOCK), "", text);
        }
        if (pattern != null) {
            append(yaml, pattern(pattern), "", text);
        } else if (!definition.transitions().isEmpty()) {
            text.append("transitions:\n");
            definition
                    .transitions()
                    .forEach(transition -> append(
                            yaml,
                            new SequenceNode(Tag.SEQ, List.of(transition(transition)), FlowStyle.BLOCK),
                            "  ",
                            text));
        }
        if (!definition.rules().isEmpty()) {
            List<NodeTuple> rules = definition.rules().stream()
                    .map(rule -> new NodeTuple(text(rule.name().text()), rule(rule)))
                    .toList();
            append(
                    yaml,
                    new MapBuilder()
                            .put("rules", new MappingNode(Tag.MAP, rules, FlowStyle.BLOCK))
                            .node(FlowStyle.BLOCK),
                    "",
                    text);
        }
        return text.toString();
    }

    /**
     * Returns the keys of a pattern, which stand in place of the states and transitions that were generated from it.
     */
    private static Node pattern(PatternDeclaration pattern) {
        List<NodeTuple> parts = pattern.definitions().entrySet().stream()
                .map(part ->
                        new NodeTuple(text(part.getKey()), text(part.getValue().text())))
                .toList();
        return new MapBuilder()
                .put("define", parts.isEmpty() ? null : new MappingNode(Tag.MAP, parts, FlowStyle.BLOCK))
                .text("pattern", pattern.text().text())
                .node(FlowStyle.BLOCK);
    }

    private static Node rule(Rule rule) {
        MapBuilder entries = new MapBuilder().put("given", rule.given() == null ? null : expression(rule.given()));
        if (rule.claim() instanceof Rule.Forbid forbid) {
            entries.put(
                    "forbid",
                    new MapBuilder()
                            .text("from", forbid.from().text())
                            .text("to", forbid.to().text())
                            .node(FlowStyle.FLOW));
        } else if (rule.claim() instanceof Rule.Never never) {
            entries.text("never", never.pattern().text());
        } else if (rule.claim() instanceof Rule.Must must) {
            entries.text("must", must.pattern().text());
        } else if (rule.claim() instanceof Rule.Invariant invariant) {
            entries.text(
                            "in",
                            invariant.state() == null ? null : invariant.state().text())
                    .put("invariant", expression(invariant.condition()));
        } else if (rule.claim() instanceof Rule.Eventually eventually) {
            entries.text("from", eventually.from().text())
                    .names("eventually", eventually.targets())
                    .duration("within", eventually.within());
        }
        return entries.node(FlowStyle.BLOCK);
    }

    private static void append(Yaml yaml, Node node, String indent, StringBuilder text) {
        StringWriter part = new StringWriter();
        yaml.serialize(node, part);
        part.toString().lines().forEach(line -> text.append(indent).append(line).append('\n'));
    }

    private static MapBuilder events(Definition definition) {
        Map<String, List<FieldDeclaration>> payloads = definition.schema().payloads();
        if (payloads.isEmpty()) {
            return new MapBuilder().names("events", definition.allEvents());
        }
        List<NodeTuple> events = Name.texts(definition.allEvents()).stream()
                .map(event -> new NodeTuple(
                        text(event),
                        requireNonNullElse(
                                FieldWriter.fields(payloads.getOrDefault(event, List.of()), FlowStyle.FLOW), bare(""))))
                .toList();
        return new MapBuilder().put("events", new MappingNode(Tag.MAP, events, FlowStyle.BLOCK));
    }

    private static Node updates(List<Effect.Update> entries) {
        List<NodeTuple> updates = entries.stream()
                .map(update -> new NodeTuple(text(update.field().text()), expression(update.value())))
                .toList();
        return new MappingNode(Tag.MAP, updates, FlowStyle.FLOW);
    }

    private static Node expression(ParsedExpression formula) {
        return text(formula.loneJavaGuard().map(name -> callable(name) + "()").orElse(formula.text()));
    }

    /**
     * Returns a name by which an expression can call a Java guard. The builder allows any text as the name of a guard,
     * so a character that an expression cannot have there is written as its code, as in {@code in$20$stock}.
     */
    private static String callable(String guard) {
        return NOT_CALLABLE
                .matcher(guard)
                .replaceAll(found -> Matcher.quoteReplacement(
                        "$" + Integer.toHexString(found.group().codePointAt(0)) + "$"));
    }

    private static Node states(List<State> states, FlowStyle style) {
        List<NodeTuple> entries = states.stream()
                .map(state -> new NodeTuple(text(state.name().text()), settings(state)))
                .toList();
        return new MappingNode(Tag.MAP, entries, style);
    }

    private static Node task(TaskDeclaration task) {
        return new MapBuilder()
                .text("run", task.run().text())
                .put("attempts", task.attempts() == 1 ? null : bare(Integer.toString(task.attempts())))
                .duration("backoff", task.backoff())
                .duration("timeout", task.timeout())
                .put("result", FieldWriter.fields(task.result(), FlowStyle.FLOW))
                .put(
                        "key",
                        Optional.ofNullable(task.key())
                                .map(DefinitionWriter::expression)
                                .orElse(null))
                .put("undo", task.undo() == null ? null : undo(task.undo(), task))
                .node(FlowStyle.FLOW);
    }

    /** Returns an undo with those of its settings that differ from its task's. */
    private static Node undo(TaskDeclaration undo, TaskDeclaration task) {
        MapBuilder entries = new MapBuilder()
                .text("run", undo.run().text())
                .put("attempts", undo.attempts() == task.attempts() ? null : bare(Integer.toString(undo.attempts())))
                .put("backoff", undo.backoff().equals(task.backoff()) ? null : bare(Durations.format(undo.backoff())))
                .duration("timeout", Objects.equals(undo.timeout(), task.timeout()) ? null : undo.timeout());
        return entries.size() == 1 ? text(undo.run().text()) : entries.node(FlowStyle.FLOW);
    }

    private static Node children(ChildrenDeclaration children) {
        return new MapBuilder()
                .text("workflow", children.workflow().text())
                .put("each", children.each() == null ? null : expression(children.each()))
                .put("key", children.key() == null ? null : expression(children.key()))
                .put("data", children.data().isEmpty() ? null : updates(children.data()))
                .put(
                        "until",
                        children.until() == ChildrenDeclaration.ALL
                                ? null
                                : bare(children.until() == 1 ? "any" : Integer.toString(children.until())))
                .names("failOn", children.failOn())
                .text("onExit", children.abandons() ? "abandon" : null)
                .node(FlowStyle.FLOW);
    }

    private static Node settings(State state) {
        Nesting.Kind kind = state.nesting().kind();
        MapBuilder settings = new MapBuilder()
                .flag("final", state.isFinal())
                .flag("accepting", state.accepting())
                .items(
                        "entry",
                        state.entry().stream().map(DefinitionWriter::effect).toList())
                .items(
                        "exit",
                        state.exit().stream().map(DefinitionWriter::effect).toList())
                .items("tags", state.tags().stream().map(MapBuilder::text).toList())
                .names("was", state.was())
                .names("allow", state.allow())
                .text("description", state.description())
                .names("defer", state.defer())
                .put(
                        "task",
                        Optional.ofNullable(state.task())
                                .map(DefinitionWriter::task)
                                .orElse(null))
                .put("children", state.childInstances() == null ? null : children(state.childInstances()))
                .flag("compensate", state.compensates())
                .names("output", state.output())
                .flag("parallel", kind == Nesting.Kind.PARALLEL)
                .text("history", kind.isHistory() ? (kind == Nesting.Kind.DEEP_HISTORY ? "deep" : "shallow") : null)
                .names(kind.isHistory() ? "default" : "initial", state.nesting().initial())
                .put("states", state.children().isEmpty() ? null : states(state.children(), FlowStyle.BLOCK));
        return settings.size() == 0
                ? bare("")
                : settings.node(state.children().isEmpty() ? FlowStyle.FLOW : FlowStyle.BLOCK);
    }

    private static Node effect(Effect effect) {
        if (effect.kind() == Effect.Kind.SET) {
            return new MapBuilder().put("set", updates(effect.updates())).node(FlowStyle.FLOW);
        }
        return effect.kind() == Effect.Kind.DO
                ? named(effect)
                : new MapBuilder()
                        .put(MessageText.kebabCase(effect.kind()), named(effect))
                        .node(FlowStyle.FLOW);
    }

    /** Returns the name of an action, an event or a message, as the key of its payload if it has one. */
    private static Node named(Effect effect) {
        Node name = text(effect.name().text());
        return effect.updates().isEmpty()
                ? name
                : new MappingNode(Tag.MAP, List.of(new NodeTuple(name, updates(effect.updates()))), FlowStyle.FLOW);
    }

    private static MapBuilder withCondition(
            MapBuilder entries, @Nullable ParsedExpression condition, @Nullable ParsedTemplate reason) {
        return entries.put("if", condition == null ? null : expression(condition))
                .text("reason", reason == null ? null : reason.written());
    }

    private static Node transition(Transition transition) {
        MapBuilder entries =
                new MapBuilder().names("from", transition.sources()).names("on", transition.events());
        TimerDeclaration timer = transition.timer();
        if (timer != null) {
            Name calendar = timer.calendar();
            entries.text(MessageText.kebabCase(timer.kind()), timer.text())
                    .text("calendar", calendar == null ? null : calendar.text());
        }
        entries.flag("catchUp", transition.catchUp())
                .flag("always", transition.trigger() == Transition.Trigger.ALWAYS)
                .flag("done", transition.trigger() == Transition.Trigger.DONE)
                .flag("failed", transition.trigger() == Transition.Trigger.FAILED)
                .flag("epsilon", transition.trigger() == Transition.Trigger.EPSILON);
        withCondition(entries, transition.guard(), transition.reason())
                .items(
                        "require",
                        transition.requirements().stream()
                                .map(requirement -> withCondition(
                                                new MapBuilder(), requirement.condition(), requirement.reason())
                                        .node(FlowStyle.FLOW))
                                .toList());

        transition.effects().stream()
                .filter(effect -> effect.kind() == Effect.Kind.SET)
                .forEach(effect -> entries.put("set", updates(effect.updates())));
        for (Effect.Kind kind : List.of(Effect.Kind.DO, Effect.Kind.RAISE, Effect.Kind.EMIT)) {
            entries.items(
                    MessageText.kebabCase(kind),
                    transition.effects().stream()
                            .filter(effect -> effect.kind() == kind)
                            .map(DefinitionWriter::named)
                            .toList());
        }
        return entries.names("to", transition.targets())
                .flag("internal", transition.internal())
                .text("description", transition.description())
                .node(FlowStyle.FLOW);
    }
}
