package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.definition.Transition.Trigger;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.expr.ParsedExpression;
import java.util.List;

/** Reads SCXML transitions and executable content. */
final class ScxmlTransitionReader {
    /** The default transition of a state or a history state: its targets and its effects. */
    record DefaultTransition(List<Name> targets, List<Effect> effects) {
        static final DefaultTransition NONE = new DefaultTransition(List.of(), List.of());
    }

    private final AttributeValueReader values;
    private final EventDescriptorExpander events;

    private final ScriptReader scripts;
    private final ExecutableContentReader content;
    private final ConditionFields conditions;
    private final LogTranslator logs;

    ScxmlTransitionReader(
            AttributeValueReader values,
            EventDescriptorExpander events,
            ScriptReader scripts,
            ExecutableContentReader content,
            ConditionFields conditions,
            LogTranslator logs) {
        this.logs = logs;
        this.values = values;
        this.events = events;
        this.scripts = scripts;
        this.content = content;
        this.conditions = conditions;
    }

    /** Returns the transition that an element declares. Its events are still descriptors, which are expanded later. */
    Transition read(Element transition, Name source) {
        int faults = values.errorCount();
        List<Name> descriptors = values.names(transition, "event").stream()
                .flatMap(written -> events.descriptor(written).stream())
                .toList();
        ParsedExpression guard = transition
                .attribute("cond")
                .flatMap(cond -> scripts.condition(cond).flatMap(term -> values.expression(term, cond.valuePlace())))
                .orElse(null);
        List<Name> targets = values.names(transition, "target");
        boolean internal = values.hasType(transition, "internal", "external");
        List<Effect> effects = effects(transition);
        return Transition.builder(transition.place())
                .sources(List.of(source))
                .trigger(transition.attribute("event").isPresent() ? Trigger.EVENT : Trigger.ALWAYS)
                .events(descriptors)
                .guard(guard)
                .effects(effects)
                .targets(targets)
                .internal(internal)
                .partial(transition.partial() || values.errorCount() > faults)
                .build();
    }

    /** Reads the one transition of an {@code <initial>} or a {@code <history>}. */
    DefaultTransition readDefault(Element owner) {
        String what = "the transition of " + owner.tag();
        List<Element> transitions = owner.children();
        if (transitions.isEmpty()) {
            if (owner.name().equals("initial") && !owner.partial()) {
                values.report(
                        DiagnosticCode.SYNTAX, owner.place(), "<initial> is empty", "add <transition target=\"...\"/>");
            }
            return DefaultTransition.NONE;
        }
        if (transitions.size() > 1) {
            values.report(
                    DiagnosticCode.SYNTAX,
                    transitions.get(1).place(),
                    owner.tag() + " has only one transition",
                    "remove one");
        }
        Element transition = transitions.get(0);
        for (String key : List.of("event", "cond")) {
            transition
                    .attribute(key)
                    .ifPresent(attribute -> values.report(
                            DiagnosticCode.SYNTAX,
                            attribute.place(),
                            what + " cannot have " + quote(key),
                            "remove it"));
        }
        if (transition.attribute("target").isEmpty() && !transition.partial()) {
            values.report(
                    DiagnosticCode.SYNTAX, transition.place(), what + " has no 'target'", "name the state to enter");
        }
        return new DefaultTransition(values.names(transition, "target"), effects(transition));
    }

    /** Returns the effects of a {@code <transition>}, an {@code <onentry>} or an {@code <onexit>}. */
    List<Effect> effects(Element block) {
        return new BlockCompiler(values, conditions, logs, block).compile(content.read(block));
    }
}
