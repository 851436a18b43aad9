package dev.detent.internal.syntax;

/**
 * A piece of a text.
 *
 * @param kind the token's name; a literal's kind is its text
 * @param offset the index of its first char in the text
 */
public record Token(String kind, String text, int offset) {}
