package dev.detent.internal.console.http;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Whoever has sent a request, once the server has let them in.
 *
 * @param user the name under which the application knows the visitor
 * @param applicationFields the hidden fields that the application needs in every form
 */
public record Visitor(BrowserKey key, Optional<String> user, boolean mayWrite, Map<String, String> applicationFields) {
    static final String CSRF_FIELD = "csrf";

    /** Returns the hidden fields of every form that is posted. */
    public Map<String, String> formFields() {
        Map<String, String> fields = new LinkedHashMap<>(applicationFields);
        fields.put(CSRF_FIELD, key.csrfToken());
        return fields;
    }
}
