package dev.detent.internal.console.operate;

import dev.detent.OperatorException;
import dev.detent.RestoreException;
import dev.detent.async.UndeliveredException;
import dev.detent.jdbc.Operator;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.UnusableDefinitionException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What an action on many instances has done. Each instance has a commit of its own.
 *
 * @param skipped why the action was refused, by the instance's id
 * @param failure the failure of the database that has stopped the action
 */
public record BulkReport(BulkPage bulk, int taken, Map<String, String> skipped, Optional<String> failure) {
    static BulkReport after(BulkPage page, Operator<String> operator) {
        int taken = 0;
        Map<String, String> skipped = new LinkedHashMap<>();
        for (BulkTargets.Target target : page.targets().targets()) {
            try {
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

    public int notReached() {
        return bulk.targets().targets().size() - taken - skipped.size();
    }
}
