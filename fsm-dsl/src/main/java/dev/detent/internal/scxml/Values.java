package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Place;
import dev.detent.internal.diagnostic.Suggestion;
import dev.detent.internal.expr.Formula;
import dev.detent.internal.input.Quota;
import dev.detent.internal.model.Name;
import java.util.List;
import java.util.Optional;

/** Reads the values of attributes, and counts the faults that it reports. */
final class Values {
    private final Quota quota;
    private final Findings findings;
    private int faults;

    Values(Quota quota, Findings findings) {
        this.quota = quota;
        this.findings = findings;
    }

    int faults() {
        return faults;
    }

    void report(Code code, Place place, String message, String help) {
        faults++;
        findings.add(code, place, message, help);
    }

    /** The names in an attribute; none if it is absent. */
    List<Name> names(Element element, String key) {
        Attribute attribute = element.attribute(key).orElse(null);
        if (attribute == null) {
            return List.of();
        }
        List<Name> names = attribute.words();
        if (names.isEmpty()) {
            report(Code.SYNTAX, attribute.place(), quote(key) + " is empty", "give it a name, or remove it");
        }
        return names;
    }

    Optional<Name> name(Element element, String key) {
        List<Name> names = names(element, key);
        if (names.size() > 1) {
            report(
                    Code.SYNTAX,
                    element.attribute(key).orElseThrow().valuePlace(),
                    "the " + quote(key) + " of " + element.tag() + " is one name, with no spaces",
                    "join its words with '_' or '-'");
        }
        return names.stream().findFirst();
    }

    /** Whether the element's {@code type} is {@code other}, and not the one that it has by default. */
    boolean hasType(Element element, String other, String byDefault) {
        Attribute type = element.attribute("type").orElse(null);
        if (type == null) {
            return false;
        }
        String text = type.value().text().strip();
        List<String> types = List.of(byDefault, other);
        if (!types.contains(text)) {
            report(
                    Code.TYPE_MISMATCH,
                    type.valuePlace(),
                    quote(text) + " is not a type of " + element.tag(),
                    Suggestion.help(text, types, "types"));
        }
        return text.equals(other);
    }

    Optional<Formula> guard(Element transition) {
        Optional<Attribute> cond = transition.attribute("cond");
        Optional<Formula> guard = cond.flatMap(written -> Conditions.read(written, quota, findings));
        faults += cond.isPresent() && guard.isEmpty() ? 1 : 0;
        return guard;
    }
}
