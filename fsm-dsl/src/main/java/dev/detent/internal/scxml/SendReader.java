package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.time.Durations;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads {@code <send>} and {@code <cancel>}. An element that has been reported gives no content. */
final class SendReader {
    private static final Set<String> OWN_TYPES = Set.of("http://www.w3.org/TR/scxml/#SCXMLEventProcessor", "scxml");
    private static final String INTERNAL = "#_internal";
    private static final String USE_YAML = "to reach another system, write the workflow in YAML, with 'emit' or a task";

    /** Matches a time as the standard's schema has it. */
    private static final Pattern TIME = Pattern.compile("(?:[0-9]*+\\.)?[0-9]++(?:ms|s|m|h|d)");

    private final AttributeValueReader values;
    private final ScriptReader scripts;
    private final EventDescriptorExpander events;
    private final SendQueue queue;

    SendReader(AttributeValueReader values, ScriptReader scripts, EventDescriptorExpander events, SendQueue queue) {
        this.values = values;
        this.scripts = scripts;
        this.events = events;
        this.queue = queue;
    }

    /** Gives a {@code <send>} to {@code queued}, or returns the raise that it stands for. */
    Optional<ExecutableContent> send(Element send, Consumer<SendQueue.Sent> queued) {
        int errors = values.errorCount();
        Optional<Name> target =
                text(send, "target").filter(given -> !given.text().isEmpty());
        target.filter(given -> !given.text().equals(INTERNAL))
                .ifPresent(given -> refuse(given.place(), "to the target " + quote(given.text()), USE_YAML));
        text(send, "type")
                .filter(given -> !OWN_TYPES.contains(given.text()))
                .ifPresent(given -> refuse(given.place(), "of the type " + quote(given.text()), USE_YAML));
        if (values.errorCount() > errors) {
            return Optional.empty();
        }
        send.attribute("idlocation")
                .ifPresent(given -> refuse(given.place(), "with 'idlocation'", "give it an 'id', and cancel that"));
        checkData(send);
        Optional<Name> id = values.name(send, "id");
        Duration delay = text(send, "delay").flatMap(this::delay).orElse(Duration.ZERO);
        if (target.isPresent() && !delay.isZero()) {
            values.report(
                    DiagnosticCode.SYNTAX,
                    target.get().place(),
                    "a <send> to " + quote(INTERNAL) + " cannot have a delay",
                    "remove the target");
        }
        Optional<Name> event = word(send, "event", "name the event to send").flatMap(events::named);
        if (event.isEmpty() || values.errorCount() > errors) {
            return Optional.empty();
        }
        if (target.isPresent()) {
            return Optional.of(new ExecutableContent.Raise(event.get()));
        }
        queued.accept(new SendQueue.Sent(event.get(), delay, id.orElse(null)));
        return Optional.empty();
    }

    Optional<ExecutableContent> cancel(Element cancel) {
        return word(cancel, "sendid", "give it the id of a <send>").map(queue::cancel);
    }

    /**
     * Checks that the data of an event can be evaluated. Only {@code _event} could read that data, so it is not kept.
     */
    private void checkData(Element send) {
        send.attribute("namelist").ifPresent(names -> names.words().forEach(scripts::location));
        for (Element param : send.children()) {
            param.attribute("expr").ifPresent(scripts::value);
            values.name(param, "location").ifPresent(scripts::location);
        }
    }

    private Optional<Duration> delay(Name written) {
        String text = written.text().toLowerCase(Locale.ROOT);
        if (text.isEmpty() || text.equals("0")) {
            return Optional.of(Duration.ZERO);
        }
        Optional<Duration> delay = TIME.matcher(text).matches()
                ? Durations.parse(text.startsWith(".") ? "0" + text : text)
                : Optional.empty();
        if (delay.isEmpty()) {
            values.report(
                    DiagnosticCode.TYPE_MISMATCH,
                    written.place(),
                    quote(written.text()) + " is not a delay",
                    "write it as 500ms, 1.5s, 30m, 2h or 7d, in whole milliseconds and up to 36500d");
        }
        return delay;
    }

    /** Returns the one word that an element must have as an attribute, or as the attribute's expression. */
    private Optional<Name> word(Element element, String key, String help) {
        if (element.attribute(key + "expr").isEmpty()) {
            return values.required(element, key, help).flatMap(given -> values.name(element, key));
        }
        Optional<Name> word = text(element, key);
        if (word.filter(given -> !given.text().matches("\\S++")).isPresent()) {
            values.report(
                    DiagnosticCode.SYNTAX,
                    word.get().place(),
                    "the " + quote(key) + " of " + element.tag() + " must be one name, with no spaces",
                    help);
            return Optional.empty();
        }
        return word;
    }

    /** Returns the value of an attribute such as {@code delay}, or else of its alternative {@code delayexpr}. */
    private Optional<Name> text(Element element, String key) {
        Optional<Name> plain = element.attribute(key)
                .map(given -> new Name(given.value().text().strip(), given.valuePlace()));
        Attribute expr = element.attribute(key + "expr").orElse(null);
        if (expr == null) {
            return plain;
        }
        if (plain.isPresent()) {
            values.report(
                    DiagnosticCode.DUPLICATE_KEY,
                    expr.place(),
                    element.tag() + " has both " + quote(key) + " and " + quote(expr.name()),
                    "remove one");
            return Optional.empty();
        }
        return scripts.constant(expr, Map.of(), "write a constant, and choose between several with <if>")
                .map(value -> new Name(value.toString().strip(), expr.valuePlace()));
    }

    private void refuse(SourceSpan place, String what, String help) {
        values.report(DiagnosticCode.UNSUPPORTED, place, "<send> " + what + " is not supported", help);
    }
}
