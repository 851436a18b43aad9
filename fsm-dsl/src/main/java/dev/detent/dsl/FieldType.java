package dev.detent.dsl;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.expr.Type;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The type of a data, payload or context field, with an optional default and optional bounds. A field type is
 * immutable. Settings that contradict each other, such as a default below the minimum, are reported as a diagnostic of
 * the workflow.
 *
 * <pre>{@code
 * .data("revisions", FieldType.integer().min(0).max(3).orElse(0))
 * }</pre>
 */
public final class FieldType {
    private final Type type;
    private final List<String> allowed;
    private final @Nullable Object defaultValue;
    private final @Nullable Number min;
    private final @Nullable Number max;

    private FieldType(
            Type type,
            List<String> allowed,
            @Nullable Object defaultValue,
            @Nullable Number min,
            @Nullable Number max) {
        this.type = type;
        this.allowed = allowed;
        this.defaultValue = defaultValue;
        this.min = min;
        this.max = max;
    }

    private static FieldType of(Type type) {
        return new FieldType(type, List.of(), null, null, null);
    }

    /** Returns the type {@code int}, a 64-bit integer whose Java values are {@code Long}. */
    public static FieldType integer() {
        return of(Type.INT);
    }

    /** Returns the type {@code decimal}, an exact number whose Java values are {@code BigDecimal}. */
    public static FieldType decimal() {
        return of(Type.DECIMAL);
    }

    public static FieldType bool() {
        return of(Type.BOOL);
    }

    public static FieldType string() {
        return of(Type.STRING);
    }

    /** Returns the type {@code list}, a list of strings. */
    public static FieldType list() {
        return of(Type.LIST);
    }

    /** Returns a string type that allows only the given values. */
    public static FieldType oneOf(String value, String... others) {
        return new FieldType(
                Type.STRING,
                Stream.concat(Stream.of(value), List.of(others).stream()).toList(),
                null,
                null,
                null);
    }

    /** Returns a copy of this type with a default value. A field that has no default must be given a value. */
    public FieldType orElse(Object value) {
        return new FieldType(type, allowed, requireNonNull(value, "value"), min, max);
    }

    /** Returns a copy of this type with a minimum value. Only an int or a decimal can have a minimum. */
    public FieldType min(Number least) {
        return new FieldType(type, allowed, defaultValue, requireNonNull(least, "least"), max);
    }

    /** Returns a copy of this type with a maximum value. Only an int or a decimal can have a maximum. */
    public FieldType max(Number most) {
        return new FieldType(type, allowed, defaultValue, min, requireNonNull(most, "most"));
    }

    FieldDeclaration named(String name) {
        return new FieldDeclaration(CallSite.name(name), type, allowed, defaultValue, min, max);
    }
}
