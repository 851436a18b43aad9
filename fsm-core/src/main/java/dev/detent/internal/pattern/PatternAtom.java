package dev.detent.internal.pattern;

import dev.detent.internal.automata.SymbolSet;

/**
 * A place in a pattern's text that reads one event: a name, a dot or a set in brackets.
 *
 * @param start the offset of the atom's first char
 * @param end the offset after the atom's last char
 * @param line the line of the source on which the atom starts, from 1
 * @param column the column at which the atom starts, in code points from 1
 * @param events the numbers of the events that the atom matches
 */
public record PatternAtom(int start, int end, int line, int column, SymbolSet events) {}
