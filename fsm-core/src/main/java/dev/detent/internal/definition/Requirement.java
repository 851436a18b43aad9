package dev.detent.internal.definition;

import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.ParsedTemplate;
import org.jspecify.annotations.Nullable;

/**
 * One condition of a transition, with the reason that the caller is given if the condition is the first to be false.
 */
public record Requirement(
        ParsedExpression condition, @Nullable ParsedTemplate reason) {}
