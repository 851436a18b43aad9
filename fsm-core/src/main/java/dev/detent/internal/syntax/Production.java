package dev.detent.internal.syntax;

import java.util.List;

/** One alternative of a rule. */
public record Production(String head, List<String> body) {
    public Production {
        body = List.copyOf(body);
    }

    /** Returns the production in the notation of a grammar file, such as {@code E: E + T}. */
    @Override
    public String toString() {
        return head + ": " + (body.isEmpty() ? "\"\"" : String.join(" ", body));
    }
}
