package dev.detent.internal.console.view;

import java.util.Optional;

/**
 * A page that says what has gone wrong, and what to do.
 *
 * @param cause the failure's own text
 * @param isTransient whether the page asks again by itself
 */
public record ErrorPage(int status, String title, String advice, Optional<String> cause, boolean isTransient) {}
