package dev.detent.internal.binding;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Maps a user's states or events to the table's numbers, and back. An enum constant is looked up by its ordinal. */
public final class ValueNumbering<T> {
    public static final int UNKNOWN = -1;

    private final NameMapping<T> naming;
    private final List<T> values;
    private final Map<T, Integer> numbers = new HashMap<>();
    private final int[] byOrdinal;

    /**
     * Numbers the values in the order of their names.
     *
     * @param aliases further names for the same numbers; an alias is ignored if the user's type has no value for it
     */
    public ValueNumbering(NameMapping<T> naming, List<String> names, Map<String, Integer> aliases) {
        this.naming = naming;
        values = names.stream().map(name -> naming.valueOf(name).orElseThrow()).toList();
        values.forEach(value -> numbers.put(value, numbers.size()));
        aliases.forEach(
                (alias, number) -> naming.valueOf(alias).ifPresent(value -> numbers.putIfAbsent(value, number)));
        byOrdinal = naming.constants().stream()
                .mapToInt(name -> numbers.getOrDefault(naming.valueOf(name).orElseThrow(), UNKNOWN))
                .toArray();
    }

    public List<T> values() {
        return values;
    }

    public T value(int number) {
        return values.get(number);
    }

    @SuppressWarnings("EnumOrdinal") // The ordinal indexes an array made in this JVM, and is never stored.
    public int numberOf(T value) {
        return value instanceof Enum<?> constant
                ? byOrdinal[constant.ordinal()]
                : numbers.getOrDefault(requireNonNull(value, "the state or event is null"), UNKNOWN);
    }

    /** Returns the number of the value that the name stands for in any accepted spelling, or {@link #UNKNOWN}. */
    public int numberOfName(String name) {
        return naming.valueOf(name).map(this::numberOf).orElse(UNKNOWN);
    }

    /** Returns the user's value for a declared name: the string itself, or the matching enum constant. */
    public T valueOf(String name) {
        return naming.valueOf(name).orElseThrow();
    }

    /** Returns the value that the user's type has for a name, whether or not the table has that name. */
    public Optional<T> anyValueOf(String name) {
        return naming.valueOf(name);
    }

    public String nameOf(T value) {
        return naming.nameOf(value);
    }
}
