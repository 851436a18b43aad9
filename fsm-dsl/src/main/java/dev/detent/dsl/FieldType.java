package dev.detent.dsl;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.Name;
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
    private final boolean sensitive;
    private final List<Name> formerNames;

    private FieldType(
            Type type,
            List<String> allowed,
            @Nullable Object defaultValue,
            @Nullable Number min,
            @Nullable Number max,
            boolean sensitive,
            List<Name> formerNames) {
        this.type = type;
        this.allowed = allowed;
        this.defaultValue = defaultValue;
        this.min = min;
        this.max = max;
        this.sensitive = sensitive;
        this.formerNames = formerNames;
    }

    private static FieldType of(Type type) {
        return of(type, List.of());
    }

    private static FieldType of(Type type, List<String> allowed) {
        return new FieldType(type, allowed, null, null, null, false, List.of());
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
        return of(
                Type.STRING,
                Stream.concat(Stream.of(value), List.of(others).stream()).toList());
    }

    /** Returns a copy of this type with a default value. A field that has no default must be given a value. */
    public FieldType orElse(Object value) {
        return new FieldType(type, allowed, requireNonNull(value, "value"), min, max, sensitive, formerNames);
    }

    /** Returns a copy of this type with a minimum value. Only an int or a decimal can have a minimum. */
    public FieldType min(Number least) {
        return new FieldType(type, allowed, defaultValue, requireNonNull(least, "least"), max, sensitive, formerNames);
    }

    /** Returns a copy of this type with a maximum value. Only an int or a decimal can have a maximum. */
    public FieldType max(Number most) {
        return new FieldType(type, allowed, defaultValue, min, requireNonNull(most, "most"), sensitive, formerNames);
    }

    /**
     * Returns a copy of this type whose values are shown as {@code ***} in Detent's logs, messages and journal. A data
     * field that is set from such a field is sensitive too, unless it is a bool. Snapshots and your own code get the
     * real value.
     */
    public FieldType sensitive() {
        return new FieldType(type, allowed, defaultValue, min, max, true, formerNames);
    }

    /**
     * Returns a copy of this type with further former names. A value that was stored under one of those names becomes
     * the value of this field. Only a data field can have former names.
     */
    public FieldType was(String... names) {
        List<Name> all = Stream.concat(formerNames.stream(), CallSite.names(names).stream())
                .toList();
        return new FieldType(type, allowed, defaultValue, min, max, sensitive, all);
    }

    FieldDeclaration named(String name) {
        return new FieldDeclaration(CallSite.name(name), type, allowed, defaultValue, min, max, sensitive, formerNames);
    }
}
