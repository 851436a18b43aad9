package dev.detent.internal.sql.connection;

import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.Optional;

/** Unwraps JDBC objects. A wrapper that an application has written for itself often does not support unwrapping. */
public final class Wrappers {
    private Wrappers() {}

    /** Returns the wrapped object of the type, or empty if the wrapper has none or does not expose it. */
    public static <T> Optional<T> unwrap(Wrapper wrapper, Class<T> type) {
        try {
            return wrapper.isWrapperFor(type)
                    ? Optional.<Object>ofNullable(wrapper.unwrap(type))
                            .filter(type::isInstance)
                            .map(type::cast)
                    : Optional.empty();
        } catch (SQLException | UnsupportedOperationException refused) {
            return Optional.empty();
        }
    }
}
