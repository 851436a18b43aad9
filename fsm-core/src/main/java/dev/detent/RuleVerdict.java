package dev.detent;

/** What is known of a rule once it has been checked. */
public enum RuleVerdict {
    /** No run breaks the rule. */
    PROVEN,
    /** A run breaks the rule, and a diagnostic has that run. */
    VIOLATED,
    /** Neither a proof nor a run that breaks the rule was found. */
    UNPROVEN
}
