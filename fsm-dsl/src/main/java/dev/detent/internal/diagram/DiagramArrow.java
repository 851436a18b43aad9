package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.diagnostic.SourceSpan;
import java.util.ArrayList;
import java.util.List;

/** An arrow of a diagram, with the parts of its label. Arrows are compared by identity. */
final class DiagramArrow {
    /** What an arrow waits for. */
    enum Trigger {
        /** The label names no trigger. {@link DefaultTriggers} gives the arrow one. */
        NONE,
        EVENT,
        AFTER,
        EVERY,
        ALWAYS,
        DONE,
        FAILED
    }

    /**
     * The text of a guard in a diagram.
     *
     * @param isCode whether the text is in another tool's language, so that even a plain name in it is no Java guard
     */
    record Guard(String text, boolean isCode) {
        /** Returns whether the guard only says that its arrow is taken if no other is. */
        boolean isElse() {
            return text.equalsIgnoreCase("else") || text.equalsIgnoreCase("otherwise") || text.equals("true");
        }
    }

    final SourceSpan place;

    /** The conditions, all of which must be true. */
    final List<Guard> guards = new ArrayList<>();

    final List<Effect> effects = new ArrayList<>();
    final List<String> description = new ArrayList<>();

    Vertex source;

    /** The target, or one for each of several regions. An arrow without targets leaves no state. */
    List<Vertex> targets;

    Trigger trigger = Trigger.NONE;

    /** The name of the event, or the delay of the timer. */
    String triggerText = "";

    /** Whether the end of the arrow that contains the other end is not left. */
    boolean isLocal;

    /** The states that a join waits for. */
    List<Vertex> awaited = List.of();

    DiagramArrow(Vertex source, List<Vertex> targets, SourceSpan place) {
        this.source = source;
        this.targets = targets;
        this.place = place;
    }

    /** Returns an arrow with the same guards, effects and targets, and with the same trigger until that is changed. */
    DiagramArrow copy() {
        DiagramArrow copy = new DiagramArrow(source, targets, place);
        copy.guards.addAll(guards);
        copy.effects.addAll(effects);
        copy.description.addAll(description);
        copy.setTrigger(trigger, triggerText);
        copy.isLocal = isLocal;
        return copy;
    }

    void setTrigger(Trigger kind, String text) {
        trigger = kind;
        triggerText = text;
    }

    /** Keeps the trigger only as a description, and says why. */
    void dropTrigger(String reason, Remarks remarks) {
        if (trigger != Trigger.NONE && !triggerText.isEmpty()) {
            description.add(triggerText);
            remarks.add(place, quote(triggerText) + " is not a trigger, because " + reason);
        }
        setTrigger(Trigger.NONE, "");
    }

    boolean isUnlabelled() {
        return trigger == Trigger.NONE && guards.isEmpty() && effects.isEmpty();
    }

    boolean isGuarded() {
        return !awaited.isEmpty() || guards.stream().anyMatch(guard -> !guard.isElse());
    }

    /** Returns the first target, or the source if the arrow leaves no state. */
    Vertex target() {
        return targets.isEmpty() ? source : targets.get(0);
    }

    /** Returns the event of an arrow that names none. */
    String defaultEvent() {
        return "to " + target().name;
    }
}
