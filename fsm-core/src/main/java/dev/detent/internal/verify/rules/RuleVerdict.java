package dev.detent.internal.verify.rules;

/** What is known of a rule once it has been checked. */
public enum RuleVerdict {
    PROVEN,
    VIOLATED,
    UNPROVEN
}
