package dev.detent.internal.syntax;

import java.util.List;

/** One alternative of a rule. */
public record Production(String head, List<String> body) {
    public Production {
        body = List.copyOf(body);
    }

    /** As in {@code E: E + T}, the way that a grammar file has it. */
    @Override
    public String toString() {
        return head + ": " + (body.isEmpty() ? "\"\"" : String.join(" ", body));
    }
}
