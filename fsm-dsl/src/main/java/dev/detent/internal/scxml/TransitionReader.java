package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.expr.Formula;
import dev.detent.internal.model.Effect;
import dev.detent.internal.model.Name;
import dev.detent.internal.model.Transition;
import dev.detent.internal.model.Transition.Trigger;
import java.util.ArrayList;
import java.util.List;

/** Reads transitions, and executable content. */
final class TransitionReader {
    /** Where a state is entered by default, and what going there does. */
    record Default(List<Name> targets, List<Effect> effects) {
        static final Default NONE = new Default(List.of(), List.of());
    }

    private final Values values;
    private final Events events;

    TransitionReader(Values values, Events events) {
        this.values = values;
        this.events = events;
    }

    /** The transition with its descriptors in place of its events. */
    Transition read(Element transition, Name source) {
        int faults = values.faults();
        List<Name> descriptors = values.names(transition, "event").stream()
                .flatMap(written -> events.descriptor(written).stream())
                .toList();
        Formula guard = values.guard(transition).orElse(null);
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
                .partial(transition.partial() || values.faults() > faults)
                .build();
    }

    /** Reads the one transition of an {@code <initial>} or a {@code <history>}. */
    Default readDefault(Element owner) {
        String what = "the transition of " + owner.tag();
        List<Element> transitions = owner.children();
        if (transitions.isEmpty()) {
            if (owner.name().equals("initial") && !owner.partial()) {
                values.report(Code.SYNTAX, owner.place(), "<initial> is empty", "add <transition target=\"...\"/>");
            }
            return Default.NONE;
        }
        if (transitions.size() > 1) {
            values.report(
                    Code.SYNTAX, transitions.get(1).place(), owner.tag() + " has only one transition", "remove one");
        }
        Element transition = transitions.get(0);
        for (String key : List.of("event", "cond")) {
            transition
                    .attribute(key)
                    .ifPresent(attribute -> values.report(
                            Code.SYNTAX, attribute.place(), what + " cannot have " + quote(key), "remove it"));
        }
        if (transition.attribute("target").isEmpty() && !transition.partial()) {
            values.report(Code.SYNTAX, transition.place(), what + " has no 'target'", "name the state to enter");
        }
        return new Default(values.names(transition, "target"), effects(transition));
    }

    /** What a transition, an {@code <onentry>} or an {@code <onexit>} does. */
    List<Effect> effects(Element block) {
        List<Effect> effects = new ArrayList<>();
        for (Element raise : block.children()) {
            if (raise.attribute("event").isEmpty() && !raise.partial()) {
                values.report(Code.SYNTAX, raise.place(), "<raise> has no 'event'", "name the event to raise");
            }
            values.name(raise, "event")
                    .flatMap(events::named)
                    .ifPresent(event -> effects.add(new Effect(Effect.Kind.RAISE, event)));
        }
        return effects;
    }
}
