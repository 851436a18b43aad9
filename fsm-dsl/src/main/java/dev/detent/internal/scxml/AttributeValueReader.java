package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.input.ReadingBudget;
import java.util.List;
import java.util.Optional;

/** Reads the values of attributes, and counts the errors that it reports. */
final class AttributeValueReader {
    private final ReadingBudget budget;
    private final Findings findings;
    private int errorCount;

    AttributeValueReader(ReadingBudget budget, Findings findings) {
        this.budget = budget;
        this.findings = findings;
    }

    int errorCount() {
        return errorCount;
    }

    void report(DiagnosticCode code, SourceSpan place, String message, String help) {
        errorCount++;
        findings.add(code, place, message, help);
    }

    /** Returns the names that an attribute lists, or an empty list if the element has no such attribute. */
    List<Name> names(Element element, String key) {
        Attribute attribute = element.attribute(key).orElse(null);
        if (attribute == null) {
            return List.of();
        }
        List<Name> names = attribute.words();
        if (names.isEmpty()) {
            report(DiagnosticCode.SYNTAX, attribute.place(), quote(key) + " is empty", "give it a name, or remove it");
        }
        return names;
    }

    Optional<Name> name(Element element, String key) {
        List<Name> names = names(element, key);
        if (names.size() > 1) {
            report(
                    DiagnosticCode.SYNTAX,
                    element.attribute(key).orElseThrow().valuePlace(),
                    "the " + quote(key) + " of " + element.tag() + " must be one name, with no spaces",
                    "join its words with '_' or '-'");
        }
        return names.stream().findFirst();
    }

    /**
     * Returns whether the element's {@code type} attribute is {@code other}. An absent attribute means
     * {@code byDefault}, and any third value is reported.
     */
    boolean hasType(Element element, String other, String byDefault) {
        Attribute type = element.attribute("type").orElse(null);
        if (type == null) {
            return false;
        }
        String text = type.value().text().strip();
        List<String> types = List.of(byDefault, other);
        if (!types.contains(text)) {
            report(
                    DiagnosticCode.TYPE_MISMATCH,
                    type.valuePlace(),
                    quote(text) + " is not a type of " + element.tag(),
                    NameSuggester.help(text, types, "types"));
        }
        return text.equals(other);
    }

    Optional<ParsedExpression> guard(Element transition) {
        Optional<Attribute> cond = transition.attribute("cond");
        Optional<ParsedExpression> guard = cond.flatMap(written -> ConditionTranslator.read(written, budget, findings));
        errorCount += cond.isPresent() && guard.isEmpty() ? 1 : 0;
        return guard;
    }
}
