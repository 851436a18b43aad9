package dev.detent.async;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.snapshot.StoredFamily;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A call that takes an instance's snapshot, with those of its children, and that may evict
 * them all. The instance takes no step while its children are asked, so the snapshots agree with each other.
 */
final class SnapshotCall<S, E, C, R> extends Envelope<S, E, C, R> {
    private final boolean evicts;
    private final boolean isFromParent;
    private final BiFunction<String, List<StoredFamily.Descendant>, R> result;
    private CompletableFuture<List<StoredFamily.Descendant>> descendants = CompletableFuture.completedFuture(List.of());
    private @Nullable R answer;

    SnapshotCall(boolean evicts, boolean isFromParent, BiFunction<String, List<StoredFamily.Descendant>, R> result) {
        this.evicts = evicts;
        this.isFromParent = isFromParent;
        this.result = result;
    }

    @Override
    boolean isInternal() {
        return isFromParent;
    }

    @Override
    CompletableFuture<?> pause() {
        return descendants;
    }

    @Override
    void begin(InstanceCell<S, E, C> cell) {
        if (evicts && !isFromParent && cell.isAwaitedByParent()) {
            throw new IllegalStateException(quote(cell.id)
                    + " is a child that its parent waits for; evict the parent, whose snapshot includes it");
        }
        descendants = cell.core.family.collectChildren(cell, evicts);
        if (descendants.isDone()) {
            resume(cell);
        } else {
            cell.pause();
        }
    }

    @Override
    void resume(InstanceCell<S, E, C> cell) {
        answer = result.apply(cell.instance().snapshot(), descendants.join());
        if (evicts) {
            cell.release();
        }
    }

    @Override
    void answer(InstanceCell<S, E, C> cell) {
        reply.complete(answer);
    }
}
