package dev.detent.internal.scxml;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.TimerDeclaration;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.StringLiterals;
import dev.detent.internal.expr.Type;
import dev.detent.internal.time.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Translates the events that a document sends itself into data and a timer, which every runtime can store.
 *
 * <p>The field {@code _sent} lists the events by the time at which they are due, and then in the order of sending. Each
 * top-level state has a timer for the first of them, whose step removes that event and raises it. That step begins with
 * the instance at rest, so the event is taken as an external one is. The field {@code _sends} numbers the events. That
 * tells equal events apart, and makes sure that the list changes, which arms the timer again.
 */
final class SendQueue {
    private final Term queue;
    private final Term count;
    private final Map<String, Name> events = new LinkedHashMap<>();
    private @Nullable SourceSpan firstUse;

    SendQueue(ScriptVariables variables) {
        queue = Term.leaf(Term.Form.FIELD, Type.Kind.LIST, variables.unusedName("_sent"));
        count = Term.leaf(Term.Form.FIELD, Type.Kind.INT, variables.unusedName("_sends"));
    }

    /** Returns the content that sends an event. One without a delay has been delivered, so no id can cancel it. */
    List<ExecutableContent> send(Name event, Duration delay, @Nullable Name id) {
        events.putIfAbsent(event.text(), event);
        noteUse(event);
        String entry = "event: " + StringLiterals.write(event.text())
                + (id == null || delay.isZero() ? "" : ", id: " + StringLiterals.write(id.text()))
                + ", due: now" + (delay.isZero() ? "" : " + duration(\"" + Durations.format(delay) + "\")")
                + ", number: ";
        Term longer =
                Term.calculation(queue, "+", Term.of(Term.Form.ONE_RECORD, Type.Kind.LIST, entry, List.of(count)));
        return List.of(
                new ExecutableContent.Assign(queue, followedBy(longer, ".sortBy(s, s.due)")),
                new ExecutableContent.Assign(count, Term.calculation(count, "+", Term.number(1))));
    }

    ExecutableContent cancel(Name id) {
        noteUse(id);
        return new ExecutableContent.Assign(
                queue, followedBy(queue, ".filter(s, !has(s.id) || s.id != " + StringLiterals.write(id.text()) + ")"));
    }

    private void noteUse(Name name) {
        firstUse = firstUse == null ? name.place() : firstUse;
    }

    private static Term followedBy(Term list, String call) {
        return Term.of(Term.Form.SUFFIX, Type.Kind.LIST, call, List.of(list));
    }

    /** Returns the fields that the document's sends need. Call this after the whole document has been read. */
    List<FieldDeclaration> fields() {
        SourceSpan place = firstUse;
        if (place == null) {
            return List.of();
        }
        // With allowed values, a version that could not deliver a waiting event refuses the snapshot, and a diff says
        // so.
        FieldDeclaration entry = FieldDeclaration.of(
                new Name(FieldDeclaration.ITEM, place),
                Type.Kind.RECORD,
                List.of(
                        field("event", Type.Kind.STRING, place).oneOf(List.copyOf(events.keySet())),
                        field("id", Type.Kind.STRING, place).orElse(null),
                        field("due", Type.Kind.TIMESTAMP, place),
                        field("number", Type.Kind.INT, place)));
        return List.of(
                FieldDeclaration.of(new Name(queue.text(), place), Type.Kind.LIST, List.of(entry))
                        .orElse(List.of()),
                field(count.text(), Type.Kind.INT, place).orElse(0L));
    }

    private static FieldDeclaration field(String name, Type.Kind type, SourceSpan place) {
        return FieldDeclaration.of(new Name(name, place), type, List.of());
    }

    /** Returns a transition for each event that is sent. The last needs no guard. */
    List<Transition> deliveries(AttributeValueReader values) {
        String list = queue.text();
        List<Transition> deliveries = new ArrayList<>();
        for (Name event : events.values()) {
            SourceSpan place = event.place();
            Optional<ParsedExpression> due =
                    values.expression("size(%1$s) > 0 ? %1$s[0].due : null".formatted(list), place);
            Optional<ParsedExpression> rest = values.expression("%1$s - [%1$s[0]]".formatted(list), place);
            Optional<ParsedExpression> isFirst = deliveries.size() == events.size() - 1
                    ? Optional.empty()
                    : values.expression(list + "[0].event == " + StringLiterals.write(event.text()), place);
            if (due.isEmpty() || rest.isEmpty()) {
                return List.of();
            }
            Name field = new Name(list, place);
            deliveries.add(Transition.builder(place)
                    .sources(List.of(new Name(Transition.ANY_STATE, place)))
                    .trigger(Transition.Trigger.TIMER)
                    .timer(new TimerDeclaration(TimerDeclaration.Kind.AT, null, due.get(), null))
                    .guard(isFirst.orElse(null))
                    .effects(List.of(
                            new Effect(Effect.Kind.SET, field, List.of(new Effect.Update(field, rest.get()))),
                            new Effect(Effect.Kind.RAISE, event)))
                    .build());
        }
        return deliveries;
    }
}
