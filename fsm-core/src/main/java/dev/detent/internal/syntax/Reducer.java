package dev.detent.internal.syntax;

import java.util.List;

/**
 * Builds a value from a text as it is parsed, from the bottom up and from left to right. A reducer may be called for
 * the first part of a text that is later rejected. An exception thrown by a reducer reaches the parser's caller.
 */
public interface Reducer<T> {
    T token(Token token);

    /** Returns the value of a production, given the value of each symbol in its body. The reducer may keep the list. */
    T reduce(Production production, List<T> children);
}
