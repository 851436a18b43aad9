package dev.detent.internal.sql;

import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.Optional;

/** Looks behind JDBC wrappers. One that an application has written for itself often leaves unwrapping out. */
final class Wrappers {
    private Wrappers() {}

    /** Returns nothing if the wrapper has no object of the type, or does not give it. */
    static <T> Optional<T> unwrap(Wrapper wrapper, Class<T> type) {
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
