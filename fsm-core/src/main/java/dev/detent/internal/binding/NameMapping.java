package dev.detent.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.diagnostic.MessageText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How the names of states or events correspond to a user's type, which is {@code String} or an enum. */
public final class NameMapping<T> {
    private final Class<T> type;
    private final Map<String, T> constants = new LinkedHashMap<>();
    private final Map<String, List<T>> loosely = new HashMap<>();

    public NameMapping(Class<T> type) {
        if (type != String.class && !type.isEnum()) {
            throw new IllegalArgumentException("states and events are enums or strings, not " + type.getName());
        }
        this.type = type;
        if (type.isEnum()) {
            for (T constant : type.getEnumConstants()) {
                constants.put(nameOf(constant), constant);
                loosely.computeIfAbsent(MessageText.lettersAndDigits(nameOf(constant)), key -> new ArrayList<>())
                        .add(constant);
            }
        }
    }

    public Class<T> type() {
        return type;
    }

    /** The names of the enum's constants, in order; none for strings. */
    public Set<String> constants() {
        return constants.keySet();
    }

    public String nameOf(T value) {
        return value instanceof Enum<?> constant ? constant.name() : (String) requireNonNull(value, "a name is null");
    }

    /** The constant so named, or else the only one that differs in case and separators alone: onHold is ON_HOLD. */
    public Optional<T> valueOf(String name) {
        if (!type.isEnum()) {
            return Optional.of(type.cast(name));
        }
        String letters = MessageText.lettersAndDigits(name);
        List<T> alike = letters.isEmpty() ? List.of() : loosely.getOrDefault(letters, List.of());
        return Optional.ofNullable(alike.size() == 1 ? alike.get(0) : constants.get(name));
    }
}
