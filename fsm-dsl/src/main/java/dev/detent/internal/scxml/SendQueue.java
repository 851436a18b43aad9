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
import dev.detent.internal.table.Lists;
import dev.detent.internal.time.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Translates the events that a document sends itself into data and a timer, which every runtime can store.
 *
 * <p>The field {@code _sent} lists the events by the time at which they are due, and then in the order of sending. Each
 * of the {@link DeliveringStates} has a timer for the first of them, whose step removes that event and raises it. That
 * step begins with the instance at rest, so the event is taken as an external one is. The field {@code _sends} numbers
 * the events. That tells equal events apart, and makes sure that the list changes, which arms the timer again.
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

    /** An event that is to be queued. One without a delay has been delivered, so no id can cancel it. */
    record Sent(Name event, Duration delay, @Nullable Name id) {}

    /** Returns the content that sends the events in order. However many they are, the list is sorted once. */
    List<ExecutableContent> send(List<Sent> sends) {
        if (sends.isEmpty()) {
            return List.of();
        }
        List<Term> entries = new ArrayList<>();
        sends.forEach(sent -> entries.add(entry(sent, entries.size())));
        Term longer = Term.calculation(queue, "+", Term.of(Term.Form.LIST, Type.Kind.LIST, "", entries));
        return List.of(
                new ExecutableContent.Assign(queue, followedBy(longer, ".sortBy(s, s.due)")),
                new ExecutableContent.Assign(count, countPlus(sends.size())));
    }

    private Term entry(Sent sent, int position) {
        events.putIfAbsent(sent.event().text(), sent.event());
        noteUse(sent.event());
        Name id = sent.id();
        Duration delay = sent.delay();
        String text = "event: " + StringLiterals.write(sent.event().text())
                + ", id: " + StringLiterals.write(id == null || delay.isZero() ? "" : id.text())
                + ", due: now" + (delay.isZero() ? "" : " + duration(\"" + Durations.format(delay) + "\")")
                + ", number: ";
        return Term.of(Term.Form.RECORD, Type.Kind.RECORD, text, List.of(countPlus(position)));
    }

    private Term countPlus(int more) {
        return more == 0 ? count : Term.calculation(count, "+", Term.number(more));
    }

    /** Returns the names of the events that are sent. Call this after the whole document has been read. */
    Set<String> events() {
        return events.keySet();
    }

    ExecutableContent cancel(Name id) {
        noteUse(id);
        return new ExecutableContent.Assign(
                queue, followedBy(queue, ".filter(s, s.id != " + StringLiterals.write(id.text()) + ")"));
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
        // The allowed values make a version that does not know a waiting event refuse the snapshot.
        FieldDeclaration entry = FieldDeclaration.of(
                new Name(FieldDeclaration.ITEM, place),
                Type.Kind.RECORD,
                List.of(
                        field("event", Type.Kind.STRING, place).oneOf(List.copyOf(events.keySet())),
                        field("id", Type.Kind.STRING, place),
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

    /** Returns a transition for each event that some state takes, and then one that discards any other event. */
    List<Transition> deliveries(DeliveringStates states, AttributeValueReader values) {
        List<Transition> deliveries = new ArrayList<>();
        for (Name event : events.values()) {
            delivery(states.taking(event.text()), event, event.place(), values).ifPresent(deliveries::add);
        }
        if (firstUse != null) {
            delivery(states.discarding(), null, firstUse, values).ifPresent(deliveries::add);
        }
        return deliveries;
    }

    private Optional<Transition> delivery(
            List<String> sources, @Nullable Name event, SourceSpan place, AttributeValueReader values) {
        if (sources.isEmpty()) {
            return Optional.empty();
        }
        String list = queue.text();
        Optional<ParsedExpression> due =
                values.expression("size(%1$s) > 0 ? %1$s[0].due : null".formatted(list), place);
        Optional<ParsedExpression> rest = values.expression("%1$s - [%1$s[0]]".formatted(list), place);
        Optional<ParsedExpression> isFirst = event == null || events.size() == 1
                ? Optional.empty()
                : values.expression(list + "[0].event == " + StringLiterals.write(event.text()), place);
        if (due.isEmpty() || rest.isEmpty()) {
            return Optional.empty();
        }
        Name field = new Name(list, place);
        Effect removal = new Effect(Effect.Kind.SET, field, List.of(new Effect.Update(field, rest.get())));
        return Optional.of(Transition.builder(place)
                .sources(Lists.map(sources, source -> new Name(source, place)))
                .trigger(Transition.Trigger.TIMER)
                .timer(new TimerDeclaration(TimerDeclaration.Kind.AT, null, due.get(), null))
                .guard(isFirst.orElse(null))
                .effects(event == null ? List.of(removal) : List.of(removal, new Effect(Effect.Kind.RAISE, event)))
                .build());
    }
}
