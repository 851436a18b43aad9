package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Limit;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.SourceExcerpt;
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

    /** Reports that the limit on nesting is exceeded. The message has {@code %,d} where the limit goes. */
    void reportTooDeep(SourceSpan place, String message) {
        errorCount++;
        budget.limits().report(Limit.NESTING, place, message, findings);
    }

    /** Counts an error that follows from one which has been reported at another place. */
    void noteReportedError() {
        errorCount++;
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

    /** Returns an attribute that the element must have, or empty after reporting that it is missing. */
    Optional<Attribute> required(Element element, String key, String help) {
        Optional<Attribute> attribute = element.attribute(key);
        if (attribute.isEmpty() && !element.partial()) {
            report(DiagnosticCode.SYNTAX, element.place(), element.tag() + " has no " + quote(key), help);
        }
        return attribute;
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

    /** Returns a term as an expression, or empty after reporting that it is too large. */
    Optional<ParsedExpression> expression(Term term, SourceSpan place) {
        budget.spend(term.size() - 1L, place);
        return parse(TermWriter.write(ExactIntegers.checked(term), place));
    }

    /** Returns generated text as an expression, or empty after reporting that it is too large. */
    Optional<ParsedExpression> expression(String text, SourceSpan place) {
        return parse(new SourceExcerpt(text, offset -> place));
    }

    private Optional<ParsedExpression> parse(SourceExcerpt text) {
        Optional<ParsedExpression> parsed = budget.parse(text);
        errorCount += parsed.isEmpty() ? 1 : 0;
        return parsed;
    }
}
