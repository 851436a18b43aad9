package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the children of a {@code <transition>}, an {@code <onentry>} or an {@code <onexit>}. */
final class ExecutableContentReader {
    private final AttributeValueReader values;
    private final ScriptReader scripts;
    private final EventDescriptorExpander events;
    private final SendReader sends;
    private final SendQueue queue;
    private final LogTranslator logs;
    private final int maxNesting;

    ExecutableContentReader(
            AttributeValueReader values,
            ScriptReader scripts,
            EventDescriptorExpander events,
            SendQueue queue,
            LogTranslator logs,
            int maxNesting) {
        this.queue = queue;
        this.logs = logs;
        this.values = values;
        this.scripts = scripts;
        this.events = events;
        this.maxNesting = maxNesting;
        sends = new SendReader(values, scripts, events, queue);
    }

    /** Returns the content of a block, without the parts that have been reported. */
    List<ExecutableContent> read(Element block) {
        return read(block.children(), 1);
    }

    /** Reads a sequence. Sends are queued together, ahead of the next element that could use the queue. */
    private List<ExecutableContent> read(List<Element> elements, int depth) {
        List<ExecutableContent> content = new ArrayList<>();
        List<SendQueue.Sent> waiting = new ArrayList<>();
        for (Element element : elements) {
            if (element.name().equals("cancel") || element.name().equals("if")) {
                content.addAll(queue.send(waiting));
                waiting.clear();
            }
            Optional<ExecutableContent> own = switch (element.name()) {
                case "send" -> sends.send(element, waiting::add);
                case "cancel" -> sends.cancel(element);
                case "assign" -> assign(element);
                case "if" -> conditional(element, depth);
                case "log" -> logs.read(element);
                default -> raise(element);
            };
            own.ifPresent(content::add);
        }
        content.addAll(queue.send(waiting));
        return content;
    }

    private Optional<ExecutableContent> raise(Element raise) {
        return values.required(raise, "event", "name the event to raise")
                .flatMap(given -> values.name(raise, "event"))
                .flatMap(events::named)
                .map(ExecutableContent.Raise::new);
    }

    private Optional<ExecutableContent> assign(Element assign) {
        Attribute expr = assign.attribute("expr").orElse(null);
        if (expr == null) {
            if (!assign.partial()) {
                values.report(
                        DiagnosticCode.UNSUPPORTED,
                        assign.place(),
                        "<assign> without 'expr' is not supported",
                        "write a whole number, a string or a boolean as 'expr'");
            }
            return Optional.empty();
        }
        Term value = scripts.value(expr).orElse(null);
        // A declared variable may lack a type only because of this value, which has then been reported.
        Term field = values.required(assign, "location", "name the variable")
                .map(location -> new Name(location.value().text().strip(), location.valuePlace()))
                .filter(location -> value != null || scripts.isUndeclared(location.text()))
                .flatMap(scripts::location)
                .orElse(null);
        if (field == null || value == null) {
            return Optional.empty();
        }
        if (field.type() != value.type()) {
            scripts.refuse(
                    expr,
                    "expression",
                    "it is a " + ScriptTranslator.nameOf(value.type()) + ", and " + quote(field.text()) + " is a "
                            + ScriptTranslator.nameOf(field.type()),
                    "a variable keeps its type; declare another for this value");
            return Optional.empty();
        }
        return Optional.of(new ExecutableContent.Assign(field, value));
    }

    private Optional<ExecutableContent> conditional(Element conditional, int depth) {
        if (depth > maxNesting) {
            values.reportTooDeep(conditional.place(), "<if> is nested more than %,d deep");
            return Optional.empty();
        }
        List<ExecutableContent.Branch> branches = new ArrayList<>();
        Element start = conditional;
        List<Element> body = new ArrayList<>();
        boolean hasElse = false;
        for (Element child : conditional.children()) {
            if (child.name().equals("elseif") || child.name().equals("else")) {
                if (hasElse) {
                    values.report(
                            DiagnosticCode.SYNTAX,
                            child.place(),
                            child.tag() + " cannot follow <else>",
                            "an <if> has one <else>, after every <elseif>");
                }
                hasElse |= child.name().equals("else");
                branches.add(branch(start, body, depth));
                start = child;
                body.clear();
            } else {
                body.add(child);
            }
        }
        branches.add(branch(start, body, depth));
        return Optional.of(new ExecutableContent.If(branches));
    }

    private ExecutableContent.Branch branch(Element start, List<Element> body, int depth) {
        Term condition = start.name().equals("else")
                ? Term.TRUE
                : values.required(start, "cond", "give it a condition")
                        .flatMap(scripts::condition)
                        .orElse(Term.FALSE);
        return new ExecutableContent.Branch(condition, read(body, depth + 1));
    }
}
