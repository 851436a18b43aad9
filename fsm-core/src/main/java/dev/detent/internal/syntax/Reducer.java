package dev.detent.internal.syntax;

import java.util.List;

/**
 * Makes a value of a text, from the bottom up and from left to right. It may have been called for a part of a text
 * that is then rejected. What it throws reaches the parser's caller.
 */
public interface Reducer<T> {
    T token(Token token);

    /** Gets a value for each symbol of the production's body, in a list that it may keep. */
    T reduce(Production production, List<T> children);
}
