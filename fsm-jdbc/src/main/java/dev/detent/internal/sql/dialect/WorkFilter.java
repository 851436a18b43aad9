package dev.detent.internal.sql.dialect;

import dev.detent.jdbc.ParkedWork;

/**
 * Describes the work items of one kind that a node could claim for one workflow.
 *
 * @param dueBy the time on that workflow's clock
 * @param version the node's version of the workflow. Items that a newer version wrote are left to that version
 */
public record WorkFilter(String workflow, ParkedWork.Kind kind, long dueBy, int version) {}
