package dev.detent.internal.syntax;

/**
 * A piece of a text that the lexer has matched as one terminal.
 *
 * @param kind the token's name; a literal's kind is its text
 * @param offset the index of the token's first char in the text
 */
public record Token(String kind, String text, int offset) {}
