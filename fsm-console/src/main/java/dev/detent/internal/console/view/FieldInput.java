package dev.detent.internal.console.view;

import dev.detent.dsl.FieldText;
import dev.detent.internal.console.http.Request;
import dev.detent.model.FieldModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A form's control for one field.
 *
 * @param parameter the name under which the form sends the text
 * @param text what the control has at first, which is never a sensitive value
 */
public record FieldInput(FieldModel field, String parameter, String text, boolean isSensitive) {
    public static List<FieldInput> blank(List<FieldModel> fields, String prefix) {
        return fields.stream()
                .map(field -> new FieldInput(field, prefix + field.name(), "", field.isSensitive()))
                .toList();
    }

    public FieldInput withText(String shown) {
        return new FieldInput(field, parameter, isSensitive ? "" : shown, isSensitive);
    }

    /** Returns the control as the visitor has filled it in, so that a mistake loses nothing. */
    public FieldInput asSentIn(Request request) {
        return withText(request.optional(parameter).orElse(text));
    }

    /** Returns the value that was typed, or empty if the field is to have its default or no value. */
    public Optional<Object> read(Request request) {
        // A browser sends each line break as two characters.
        String typed = request.text(parameter).replace("\r\n", "\n");
        boolean isString = field.type() == FieldModel.Type.STRING;
        return (isString ? typed.isEmpty() : typed.isBlank())
                ? Optional.empty()
                : Optional.of(FieldText.read(field, typed));
    }

    /** Returns the map of the values that were typed into the controls. */
    public static String readAll(List<FieldInput> inputs, Request request) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (FieldInput input : inputs) {
            input.read(request).or(input::emptyString).ifPresent(value -> values.put(input.field.name(), value));
        }
        return FieldText.write(values);
    }

    /** Returns the empty string if that is what an empty control stands for. */
    public Optional<Object> emptyString() {
        return isRequired() && field.type() == FieldModel.Type.STRING ? Optional.of("") : Optional.empty();
    }

    public boolean isRequired() {
        return !field.isOptional() && field.defaultValue().isEmpty();
    }

    /** Returns the values to choose from, or none if the value is typed. */
    public List<String> choices() {
        return field.type() == FieldModel.Type.BOOL ? List.of("true", "false") : field.allowedValues();
    }

    public boolean isLong() {
        return field.type() == FieldModel.Type.LIST || text.lines().count() > 1;
    }

    /**
     * Returns the field's type and bounds in words.
     *
     * @param usesDefault whether the form gives the field its default if the control is left empty
     */
    public String hint(boolean usesDefault) {
        List<String> parts = new ArrayList<>(List.of(
                switch (field.type()) {
                    case TIMESTAMP -> "a time, such as 2026-03-01T09:00:00Z";
                    case DURATION -> "a duration, such as 90m";
                    default -> FieldText.formOf(field);
                }));
        field.min().ifPresent(min -> parts.add("at least " + Words.value(min)));
        field.max().ifPresent(max -> parts.add("at most " + Words.value(max)));
        if (isSensitive) {
            parts.add("sensitive");
        } else if (usesDefault) {
            field.defaultValue().ifPresent(value -> parts.add(FieldText.write(value) + " if left empty"));
        }
        if (field.isOptional()) {
            parts.add("optional");
        }
        return String.join("; ", parts);
    }
}
