package dev.detent.internal.store;

import dev.detent.internal.sql.Database;
import dev.detent.jdbc.CommitUnknownException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/**
 * Gathers requests while it serves the ones before. A batch that does not go through is halved until the request that
 * is to blame stands alone, which takes O(log size) tries for each such request. Thread-safe.
 */
final class Batcher<T, R> {
    private static final int LARGEST = 256;

    private record Waiting<T, R>(T request, CompletableFuture<R> answer) {}

    private final Executor threads;
    private final Function<List<T>, List<R>> service;
    private final Queue<Waiting<T, R>> waiting = new ArrayDeque<>();
    private boolean serving;

    /** @param service gives an answer for each request, or none if several cannot be served together */
    Batcher(Executor threads, Function<List<T>, List<R>> service) {
        this.threads = threads;
        this.service = service;
    }

    CompletableFuture<R> submit(T request) {
        Waiting<T, R> next = new Waiting<>(request, new CompletableFuture<>());
        if (isFirstToWait(next)) {
            threads.execute(this::serveAll);
        }
        return next.answer();
    }

    private synchronized boolean isFirstToWait(Waiting<T, R> next) {
        waiting.add(next);
        boolean idle = !serving;
        serving = true;
        return idle;
    }

    private synchronized List<Waiting<T, R>> takeBatch() {
        List<Waiting<T, R>> batch = new ArrayList<>();
        while (batch.size() < LARGEST && !waiting.isEmpty()) {
            batch.add(waiting.remove());
        }
        serving = !batch.isEmpty();
        return batch;
    }

    private void serveAll() {
        for (var batch = takeBatch(); !batch.isEmpty(); batch = takeBatch()) {
            serve(batch);
        }
    }

    private void serve(List<Waiting<T, R>> batch) {
        List<R> answers = List.of();
        try {
            answers = service.apply(batch.stream().map(Waiting::request).toList());
        } catch (RuntimeException | Error failure) {
            if (batch.size() == 1 || concernsAll(failure)) {
                batch.forEach(failed -> failed.answer().completeExceptionally(failure));
                return;
            }
        }
        if (answers.isEmpty()) {
            serve(batch.subList(0, batch.size() / 2));
            serve(batch.subList(batch.size() / 2, batch.size()));
        }
        for (int i = 0; i < answers.size(); i++) {
            batch.get(i).answer().complete(answers.get(i));
        }
    }

    private static boolean concernsAll(Throwable failure) {
        return failure instanceof CommitUnknownException || Database.isOutOfReach(failure);
    }
}
