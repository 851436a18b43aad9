package dev.detent.internal.sql;

/**
 * A node's hold on chores.
 *
 * @param owner a number that the node drew when it started
 */
public record Lease(long owner, long from, long until) {}
