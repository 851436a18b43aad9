package dev.detent.internal.expr;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.detent.internal.diagnostic.MessageText;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The type of a field or an expression. A type has no bounds and no defaults, which belong to a {@link Field}.
 *
 * @param item the type of a list's items. Null for any other kind, and for {@link #EMPTY_LIST}
 * @param components the types of a record's components, by name
 * @param optional the components that may have no value
 */
public record Type(Kind kind, @Nullable Type item, Map<String, Type> components, Set<String> optional) {
    public static final Type INT = of(Kind.INT);
    public static final Type DECIMAL = of(Kind.DECIMAL);
    public static final Type BOOL = of(Kind.BOOL);
    public static final Type STRING = of(Kind.STRING);
    public static final Type TIMESTAMP = of(Kind.TIMESTAMP);
    public static final Type DURATION = of(Kind.DURATION);

    /** The type of {@code []}, which can stand for any list. */
    static final Type EMPTY_LIST = of(Kind.LIST);

    /**
     * The kinds of type. In Java, their values are Long, BigDecimal, Boolean, String, Instant, Duration, List and Map.
     */
    public enum Kind {
        INT,
        DECIMAL,
        BOOL,
        STRING,
        TIMESTAMP,
        DURATION,
        LIST,
        RECORD
    }

    /** Returns the type of a kind that has neither items nor components. */
    public static Type of(Kind kind) {
        return new Type(kind, null, Map.of(), Set.of());
    }

    public static Type listOf(Type item) {
        return new Type(Kind.LIST, item, Map.of(), Set.of());
    }

    public static Type recordOf(List<Field> fields) {
        Map<String, Type> components = new LinkedHashMap<>();
        fields.forEach(field -> components.put(field.name(), field.type()));
        return new Type(
                Kind.RECORD,
                null,
                Collections.unmodifiableMap(components),
                fields.stream().filter(Field::optional).map(Field::name).collect(Collectors.toUnmodifiableSet()));
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    /** Returns the type of a list's items. The items of {@code []} count as strings. */
    public Type itemType() {
        return requireNonNullElse(item, STRING);
    }

    public boolean isNumeric() {
        return kind == Kind.INT || kind == Kind.DECIMAL;
    }

    public boolean isTemporal() {
        return kind == Kind.TIMESTAMP || kind == Kind.DURATION;
    }

    /** Returns whether values of this type can be compared with {@code <}. */
    public boolean isOrdered() {
        return isNumeric() || isTemporal() || kind == Kind.STRING;
    }

    /** Returns whether expressions compute values of this type as a {@code long}. */
    public boolean isPrimitive() {
        return kind == Kind.INT || kind == Kind.BOOL;
    }

    /** Returns how many lists and records are nested in a value of this type, counting the value itself. */
    public int depth() {
        return switch (kind) {
            case LIST -> 1 + itemType().depth();
            case RECORD ->
                1 + components.values().stream().mapToInt(Type::depth).max().orElse(0);
            default -> 0;
        };
    }

    /** Returns the narrowest type that has the values of both types, or null if there is none. */
    @Nullable
    Type commonWith(Type other) {
        if (isNumeric() && other.isNumeric()) {
            return kind == Kind.DECIMAL ? this : other;
        }
        if (kind != other.kind) {
            return null;
        }
        if (kind == Kind.RECORD) {
            return components.size() >= other.components.size() ? commonRecord(other) : other.commonRecord(this);
        }
        if (item == null || other.item == null) {
            return item == null ? other : this;
        }
        Type common = item.commonWith(other.item);
        return common == null ? null : listOf(common);
    }

    /** Returns the common type with a record that may lack some of this record's optional components. */
    private @Nullable Type commonRecord(Type narrower) {
        Map<String, Type> common = new LinkedHashMap<>();
        components.forEach((name, type) -> {
            Type other = narrower.components.getOrDefault(name, optional.contains(name) ? type : null);
            Optional.ofNullable(other).map(type::commonWith).ifPresent(found -> common.put(name, found));
        });
        Set<String> eitherOptional = new HashSet<>(optional);
        eitherOptional.addAll(narrower.optional);
        return common.size() == components.size() && common.keySet().containsAll(narrower.components.keySet())
                ? new Type(Kind.RECORD, null, Collections.unmodifiableMap(common), Set.copyOf(eitherOptional))
                : null;
    }

    /** Returns the name of the type with its article, such as "an int" or "a list of strings", for use in a message. */
    public String phrase() {
        return (kind == Kind.INT ? "an " : "a ") + name("");
    }

    private String name(String plural) {
        String word = MessageText.kebabCase(kind) + plural;
        if (kind == Kind.RECORD) {
            return word + " with "
                    + components.entrySet().stream()
                            .map(part -> part.getKey() + ": " + part.getValue())
                            .collect(joining(", ", "{", "}"));
        }
        return item == null ? word : word + " of " + item.name("s");
    }

    @Override
    public String toString() {
        return name("");
    }
}
