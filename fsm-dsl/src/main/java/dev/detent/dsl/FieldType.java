package dev.detent.dsl;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.expr.Type;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The type of a data, payload or context field, with any default and bounds. Immutable. What does not fit together,
 * such as a default below the minimum, is a diagnostic of the workflow.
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

    /** A 64-bit {@code int}. Its values are {@code Long}. */
    public static FieldType integer() {
        return of(Type.INT);
    }

    /** An exact {@code decimal}. Its values are {@code BigDecimal}. */
    public static FieldType decimal() {
        return of(Type.DECIMAL);
    }

    public static FieldType bool() {
        return of(Type.BOOL);
    }

    public static FieldType string() {
        return of(Type.STRING);
    }

    /** A list of strings. */
    public static FieldType list() {
        return of(Type.LIST);
    }

    /** A string that has one of these values. */
    public static FieldType oneOf(String value, String... others) {
        return new FieldType(
                Type.STRING,
                Stream.concat(Stream.of(value), List.of(others).stream()).toList(),
                null,
                null,
                null);
    }

    /** Sets the default. A field with none must be given. */
    public FieldType orElse(Object value) {
        return new FieldType(type, allowed, requireNonNull(value, "value"), min, max);
    }

    /** Sets the least value of an int or a decimal. */
    public FieldType min(Number least) {
        return new FieldType(type, allowed, defaultValue, requireNonNull(least, "least"), max);
    }

    /** Sets the greatest value of an int or a decimal. */
    public FieldType max(Number most) {
        return new FieldType(type, allowed, defaultValue, min, requireNonNull(most, "most"));
    }

    FieldDeclaration named(String name) {
        return new FieldDeclaration(CallSite.name(name), type, allowed, defaultValue, min, max);
    }
}
