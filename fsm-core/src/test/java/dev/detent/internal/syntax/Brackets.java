package dev.detent.internal.syntax;

import java.util.List;

/** Writes a parse tree with brackets round each production that has not exactly one symbol. */
final class Brackets implements Reducer<String> {
    @Override
    public String token(Token token) {
        return token.text();
    }

    @Override
    public String reduce(Production production, List<String> children) {
        return children.size() == 1 ? children.get(0) : "[" + String.join(" ", children) + "]";
    }
}
