package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceText;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.UntypedText;
import dev.detent.internal.input.ReadingBudget;
import dev.detent.internal.yaml.YamlNode.Mapping;
import dev.detent.internal.yaml.YamlNode.Scalar;
import dev.detent.internal.yaml.YamlNode.Sequence;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads the values of fields. A value without quotes stays untyped until it is converted to its field's type. */
public final class ValueReader {
    private ValueReader() {}

    /**
     * Reads a map such as {@code {amount: 5, by: ann}}, as it is typed on a command line.
     *
     * @throws BadValueException if the text is not such a map
     */
    public static Map<String, Object> map(String text, Limits limits) {
        Findings findings = new Findings();
        YamlNode root = ReadingBudget.within(
                        limits,
                        findings,
                        budget -> YamlDocument.parse(
                                new SourceText("the map", text), FileKind.WORKFLOW, budget, findings))
                .orElse(null);
        if (!(root instanceof Mapping map) || findings.hasErrors()) {
            String cause = text.isBlank()
                    ? ""
                    : findings.list().stream()
                            .findFirst()
                            .map(found -> ": " + found.message())
                            .orElse("");
            throw new BadValueException(quote(text) + " is not a map such as {amount: 5}" + cause);
        }
        Map<String, Object> values = new LinkedHashMap<>();
        for (YamlNode.Entry entry : map.entries()) {
            if (entry.key().text().contains(":") && entry.value().isNull()) {
                throw new BadValueException(quote(text) + " needs a space after each colon");
            }
            if (!entry.value().isNull()) {
                values.put(entry.key().text(), value(entry.value()));
            }
        }
        return values;
    }

    static Object value(YamlNode node) {
        if (node instanceof Scalar scalar) {
            return scalar.plain() ? new UntypedText(scalar.text()) : scalar.text();
        }
        if (node instanceof Mapping map) {
            Map<String, Object> components = new LinkedHashMap<>();
            map.entries().stream()
                    .filter(entry -> !entry.value().isNull())
                    .forEach(entry -> components.put(entry.key().text(), value(entry.value())));
            return components;
        }
        return node instanceof Sequence list
                ? list.items().stream().map(ValueReader::value).toList()
                : Map.of();
    }
}
