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
    private final int maxNesting;

    ExecutableContentReader(
            AttributeValueReader values,
            ScriptReader scripts,
            EventDescriptorExpander events,
            SendQueue queue,
            int maxNesting) {
        this.values = values;
        this.scripts = scripts;
        this.events = events;
        this.maxNesting = maxNesting;
        sends = new SendReader(values, scripts, events, queue);
    }

    /** Returns the content of a block, without the parts that have been reported. */
    List<ExecutableContent> read(Element block) {
        List<ExecutableContent> content = new ArrayList<>();
        block.children().forEach(child -> content.addAll(read(child, 1)));
        return content;
    }

    private List<ExecutableContent> read(Element element, int depth) {
        return switch (element.name()) {
            case "send" -> sends.send(element);
            case "cancel" -> sends.cancel(element);
            case "assign" -> assign(element).stream().toList();
            case "if" -> conditional(element, depth).stream().toList();
            default -> raise(element).stream().toList();
        };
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
        // A variable may lack a type only because of this value, which has then been reported.
        Term field = values.required(assign, "location", "name the variable")
                .filter(location -> value != null)
                .flatMap(location ->
                        scripts.location(new Name(location.value().text().strip(), location.valuePlace())))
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
        List<ExecutableContent.Branch> branches = new ArrayList<>(List.of(branch(conditional)));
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
                branches.add(branch(child));
            } else {
                branches.get(branches.size() - 1).body().addAll(read(child, depth + 1));
            }
        }
        return Optional.of(new ExecutableContent.If(branches));
    }

    private ExecutableContent.Branch branch(Element start) {
        Term condition = start.name().equals("else")
                ? Term.TRUE
                : values.required(start, "cond", "give it a condition")
                        .flatMap(scripts::condition)
                        .orElse(Term.FALSE);
        return new ExecutableContent.Branch(condition, new ArrayList<>());
    }
}
