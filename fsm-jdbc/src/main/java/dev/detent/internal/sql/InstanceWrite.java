package dev.detent.internal.sql;

/** What one call writes for one instance in one transaction. */
public sealed interface InstanceWrite permits InstanceChange, LockChange {
    String id();
}
