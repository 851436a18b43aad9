package dev.detent.internal.sql;

/**
 * The time for which a node has claimed work items.
 *
 * @param owner a random number that identifies the node, chosen when the node started
 */
public record Lease(long owner, long from, long until) {}
