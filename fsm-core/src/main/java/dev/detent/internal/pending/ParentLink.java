package dev.detent.internal.pending;

/**
 * What a child instance knows of its parent.
 *
 * @param rootId the id of the instance at the top of the family, whose context all the others share
 * @param group the name of the {@link ChildGroup} that the child belongs to
 * @param startDue when the child's start is due, or {@link PendingWork#NEVER} once it has started or been canceled
 */
public record ParentLink(
        String workflow, String id, String rootId, String group, int position, String key, long startDue) {
    public boolean awaitsStart() {
        return startDue != PendingWork.NEVER;
    }

    ParentLink started() {
        return new ParentLink(workflow, id, rootId, group, position, key, PendingWork.NEVER);
    }

    /** Returns this link for a parent that has been restored under the given id. */
    public ParentLink withParentId(String changed) {
        return new ParentLink(workflow, changed, rootId, group, position, key, startDue);
    }
}
