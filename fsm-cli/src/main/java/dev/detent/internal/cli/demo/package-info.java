/** The service behind {@code fsm console --demo}. */
@NullMarked
package dev.detent.internal.cli.demo;

import org.jspecify.annotations.NullMarked;
