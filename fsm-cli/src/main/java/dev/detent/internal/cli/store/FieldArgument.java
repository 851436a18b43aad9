package dev.detent.internal.cli.store;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.internal.cli.terminal.UsageException;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.UntypedText;
import dev.detent.internal.yaml.ValueReader;
import dev.detent.jdbc.InstanceQuery;
import dev.detent.model.FieldModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An argument such as {@code total>=100}. No message repeats its value, which may be sensitive. */
record FieldArgument(String field, InstanceQuery.Comparison comparison, String text) {
    private static final Pattern FORM = Pattern.compile("(?s)\\s*([^<>=!\\s]+)\\s*(=|<=|>=|<|>)(.*)");

    private static final Map<String, InstanceQuery.Comparison> COMPARISONS = Map.of(
            "=", InstanceQuery.Comparison.EQUAL,
            "<", InstanceQuery.Comparison.LESS_THAN,
            "<=", InstanceQuery.Comparison.AT_MOST,
            ">=", InstanceQuery.Comparison.AT_LEAST,
            ">", InstanceQuery.Comparison.GREATER_THAN);

    /**
     * Reads an argument. A space after the operator is a part of the value, unless there is one before it too.
     *
     * @param usage the message if the argument has another form
     */
    static FieldArgument parse(String argument, String usage) {
        Matcher parts = FORM.matcher(argument);
        if (!parts.matches()) {
            throw new UsageException(usage);
        }
        boolean isSpaced = parts.end(1) < parts.start(2);
        return new FieldArgument(
                parts.group(1),
                requireNonNull(COMPARISONS.get(parts.group(2))),
                isSpaced ? parts.group(3).stripLeading() : parts.group(3));
    }

    /** Returns a single value, which the field's type then reads. */
    Object singleValue() {
        return new UntypedText(text);
    }

    /** Returns the field's new value, which is null if the text is empty and the field need not have a string. */
    @Nullable
    Object valueFor(List<FieldModel> fields) {
        Optional<FieldModel> declared =
                fields.stream().filter(own -> own.name().equals(field)).findFirst();
        if (text.isEmpty()
                && declared.filter(own -> own.isOptional() || own.type() != FieldModel.Type.STRING)
                        .isPresent()) {
            return null;
        }
        if (declared.filter(own -> own.type() == FieldModel.Type.LIST).isEmpty()) {
            return singleValue();
        }
        try {
            Map<String, Object> read = ValueReader.map("{list: " + text + "}", Limits.DEFAULT);
            if (read.size() == 1 && read.get("list") instanceof List<?> items) {
                return items;
            }
            throw new BadValueException("not one list");
        } catch (BadValueException malformed) {
            throw new UsageException(quote(field) + " is a list; write it in brackets, as in " + field + "='[a, b]'");
        }
    }
}
