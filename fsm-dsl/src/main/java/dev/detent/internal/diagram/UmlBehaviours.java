package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.time.Durations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the triggers, guards and actions of a UML model. Spring names a guard or an action by its bean. */
final class UmlBehaviours {
    private static final Pattern BLANKS = Pattern.compile("\\s++");

    private final StateDiagram diagram;
    private final UniqueNames actionNames = new UniqueNames();
    private final Map<String, String> actionsByCode = new HashMap<>();

    UmlBehaviours(StateDiagram diagram) {
        this.diagram = diagram;
    }

    static String oneLine(String text) {
        return BLANKS.matcher(text).replaceAll(" ").strip();
    }

    void readState(XmiElement element, Vertex state) {
        element.child("entry")
                .flatMap(this::action)
                .ifPresent(name -> state.entry.add(new Effect(Effect.Kind.DO, name)));
        element.child("exit").flatMap(this::action).ifPresent(name -> state.exit.add(new Effect(Effect.Kind.DO, name)));
        state.task = element.child("doActivity").flatMap(this::action).orElse(null);
        for (XmiElement trigger : element.children("deferrableTrigger")) {
            state.defer.add(new Name(eventName(trigger), trigger.place));
        }
        element.child("stateInvariant")
                .ifPresent(invariant -> diagram.remarks.add(
                        invariant.place, "the invariant of " + quote(state.name) + " is left out; write it as a rule"));
    }

    /** Gives an arrow the guard and the effect of its transition, and adds one copy of it for each trigger. */
    void addArrows(XmiElement transition, DiagramArrow arrow) {
        diagram.budget.spend(transition.children.size(), transition.place);
        transition
                .reference("guard")
                .or(() -> transition.child("ownedRule"))
                .or(() -> transition.child("guard"))
                .ifPresent(constraint ->
                        addGuard(constraint.child("specification").orElse(constraint), constraint.name(), arrow));
        transition
                .child("effect")
                .flatMap(this::action)
                .ifPresent(name -> arrow.effects.add(new Effect(Effect.Kind.DO, name)));
        List<XmiElement> triggers = transition.children("trigger");
        if (triggers.isEmpty()) {
            diagram.add(arrow);
        }
        triggers.forEach(trigger -> setTrigger(trigger, diagram.add(arrow.copy())));
    }

    private void addGuard(XmiElement expression, String constraintName, DiagramArrow arrow) {
        Optional<String> bean = body(expression, "bean");
        String text = bean.or(() -> anyBody(expression))
                .orElseGet(() -> Stream.of(expression.attribute("value"), expression.name(), constraintName)
                        .filter(word -> !word.isEmpty())
                        .findFirst()
                        .orElse(expression.type.equals("LiteralBoolean") ? "false" : ""));
        if (text.isEmpty()) {
            diagram.remarks.add(expression.place, "an empty guard is left out");
        } else {
            arrow.guards.add(new DiagramArrow.Guard(text, bean.isEmpty()));
        }
    }

    private Optional<Name> action(XmiElement behaviour) {
        String name = body(behaviour, "bean")
                .or(() -> anyBody(behaviour).map(code -> nameOfCode(code, behaviour)))
                .orElse(behaviour.name());
        if (name.isEmpty()) {
            diagram.remarks.add(behaviour.place, "an action that has neither a name nor a body is left out");
            return Optional.empty();
        }
        return Optional.of(new Name(diagram.spendOn(name, behaviour.place), behaviour.place));
    }

    /** Returns the action that stands for a piece of code. Different pieces have different actions. */
    private String nameOfCode(String code, XmiElement behaviour) {
        String wanted = behaviour.name().isEmpty() ? JavaNames.camelCase(code) : behaviour.name();
        String name =
                actionsByCode.computeIfAbsent(code, first -> actionNames.next(wanted.isEmpty() ? "action" : wanted));
        diagram.remarks.add(
                behaviour.place,
                "the code " + quote(code) + " became the action " + quote(name) + ", which is to be written in Java");
        return name;
    }

    /** Returns the body in a language. The languages and the bodies are two lists in the same order. */
    private Optional<String> body(XmiElement element, String language) {
        List<String> bodies = texts(element, "body");
        int index = texts(element, "language").indexOf(language);
        return index < 0 || index >= bodies.size()
                ? Optional.empty()
                : Optional.of(bodies.get(index)).filter(body -> !body.isEmpty());
    }

    private Optional<String> anyBody(XmiElement element) {
        return body(element, "spel")
                .or(() -> texts(element, "body").stream()
                        .filter(body -> !body.isEmpty())
                        .findFirst());
    }

    private List<String> texts(XmiElement element, String tag) {
        diagram.budget.spend(element.children.size() / 2, element.place);
        return element.children(tag).stream()
                .map(child -> oneLine(diagram.spendOn(child.text.toString(), child.place)))
                .toList();
    }

    private void setTrigger(XmiElement trigger, DiagramArrow arrow) {
        XmiElement event = trigger.reference("event").orElse(trigger);
        Optional<String> delay = event.type.equals("TimeEvent") ? delay(event) : Optional.empty();
        Optional<XmiElement> change = event.child("changeExpression");
        if (delay.isPresent()) {
            boolean firesOnce = event.attribute("isRelative").equals("true");
            arrow.setTrigger(firesOnce ? DiagramArrow.Trigger.AFTER : DiagramArrow.Trigger.EVERY, delay.get());
        } else if (change.isPresent()) {
            arrow.setTrigger(DiagramArrow.Trigger.ALWAYS, "");
            addGuard(change.get(), event.name(), arrow);
            diagram.remarks.add(
                    trigger.place, "the change event became a guard, which is asked only in a step or on advance()");
        } else {
            arrow.setTrigger(DiagramArrow.Trigger.EVENT, eventName(trigger));
        }
    }

    /** Returns the delay of a time event, which Spring gives in milliseconds. */
    private Optional<String> delay(XmiElement event) {
        return event.child("when")
                .flatMap(when -> when.child("expr"))
                .map(value -> anyBody(value).orElse(value.attribute("value")))
                .map(text -> text.matches("\\d++") ? text + "ms" : text)
                .flatMap(Durations::parseDelay)
                .filter(length -> !length.isZero())
                .map(length -> length.normalized().toString());
    }

    private String eventName(XmiElement trigger) {
        XmiElement event = trigger.reference("event").orElse(trigger);
        String name = event.reference("signal")
                .or(() -> event.reference("operation"))
                .map(XmiElement::name)
                .orElse("");
        if (name.isEmpty()) {
            name = event.name().isEmpty() ? "trigger on line " + trigger.place.line() : event.name();
            diagram.remarks.add(
                    trigger.place,
                    "this trigger has neither a signal nor a delay in this file, so it became the event "
                            + quote(name));
        }
        return diagram.spendOn(name, trigger.place);
    }
}
