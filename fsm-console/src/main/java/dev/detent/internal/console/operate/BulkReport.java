package dev.detent.internal.console.operate;

import dev.detent.OperatorException;
import dev.detent.RestoreException;
import dev.detent.async.UndeliveredException;
import dev.detent.jdbc.Operator;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.StoredWorkflow;
import dev.detent.jdbc.UnusableDefinitionException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What an action on many instances has done. Each instance has a commit of its own.
 *
 * @param skipped why the action was refused, by the instance's id
 * @param failure the failure of the database that has stopped the action
 */
public record BulkReport(BulkPage bulk, int taken, Map<String, String> skipped, Optional<String> failure) {
    static BulkReport after(BulkPage page, StoredWorkflow workflow, Operator<String> operator) {
        Set<String> leftOut = Set.copyOf(page.leftOut());
        int taken = 0;
        Map<String, String> skipped = new LinkedHashMap<>();
        for (BulkTargets.Target target : page.targets().targets()) {
            try {
                if (leftOut.contains(target.id())) {
                    throw new OperatorException("other work of it has been parked meanwhile");
                }
                // The other actions are refused, or do no harm, if the instance has been paused.
                if (page.repair() == Repair.CANCEL && !target.isPaused() && isPaused(workflow, target.id())) {
                    throw new OperatorException("it has been paused meanwhile");
                }
                page.repair().take(operator.withExpectedRevision(target.revision()), target.id(), List.of(), Map.of());
                taken++;
            } catch (OperatorException
                    | RestoreException
                    | UndeliveredException
                    | UnusableDefinitionException refusal) {
                skipped.put(target.id(), String.valueOf(refusal.getMessage()));
            } catch (StoreException failure) {
                return new BulkReport(
                        page, taken, skipped, Optional.of("At '" + target.id() + "', " + failure.getMessage()));
            }
        }
        return new BulkReport(page, taken, skipped, Optional.empty());
    }

    private static boolean isPaused(StoredWorkflow workflow, String id) {
        return workflow.find(id).filter(details -> details.stored().isPaused()).isPresent();
    }

    public int notReached() {
        return bulk.targets().targets().size() - taken - skipped.size();
    }
}
