package dev.detent.internal.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ElasticExecutorTest {
    /** Shorter than the minute for which a thread that is not a spare stays idle. */
    private static final Duration PATIENCE = Duration.ofSeconds(40);

    private final String name = "elastic-" + UUID.randomUUID();
    private final ElasticExecutor executor = new ElasticExecutor(name, 2);
    private final CountDownLatch release = new CountDownLatch(1);

    @AfterEach
    void endThreads() {
        release.countDown();
        executor.shutdown();
    }

    private <T> FutureTask<T> submit(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        executor.execute(task);
        return task;
    }

    /** Submits tasks that wait for the release in a way that the executor is not told of. */
    private List<FutureTask<Thread>> hang(int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> submit(() -> {
                    release.await();
                    return Thread.currentThread();
                }))
                .toList();
    }

    private static List<Thread> threadsNamed(String name) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals(name))
                .toList();
    }

    private static void assertAllEnd(List<Thread> threads) throws InterruptedException {
        for (Thread thread : threads) {
            thread.join(PATIENCE.toMillis());
            assertThat(thread.isAlive()).as("%s is alive", thread).isFalse();
        }
    }

    @Test
    void tasksThatDoNotBlockShareTheDaemonThreadsOfItsParallelism() throws Exception {
        assertThat(threadsNamed(name)).isEmpty();
        // The watchdog would rightly replace a thread that the operating system has paused.
        ElasticExecutor unwatched = new ElasticExecutor(name, 2, Duration.ofHours(1));
        Set<Thread> threads = new HashSet<>();

        for (int task = 0; task < 1_000; task++) {
            threads.add(CompletableFuture.supplyAsync(Thread::currentThread, unwatched)
                    .get());
        }
        unwatched.shutdown();

        assertThat(threads)
                .hasSizeBetween(1, 2)
                .allMatch(thread -> thread.isDaemon() && thread.getName().equals(name));
    }

    @Test
    void aTaskRunsBehindHundredsThatHang() {
        List<FutureTask<Thread>> hung = hang(500);

        assertThat(submit(() -> "ran")).succeedsWithin(PATIENCE).isEqualTo("ran");
        assertThat(hung).noneMatch(FutureTask::isDone);
    }

    @Test
    void aTaskRunsBehindThreadsThatAreBlockedInNativeCode() throws IOException {
        List<Pipe> pipes = List.of(Pipe.open(), Pipe.open());
        try {
            pipes.forEach(pipe -> submit(() -> pipe.source().read(ByteBuffer.allocate(1))));

            assertThat(submit(() -> "ran")).succeedsWithin(PATIENCE).isEqualTo("ran");
        } finally {
            for (Pipe pipe : pipes) {
                pipe.sink().close();
                pipe.source().close();
            }
        }
    }

    /** The watchdog alone would need two checks for each level, which adds up to more than the test's patience. */
    @Test
    void aTaskThatJoinsAnotherGetsASpareThreadWithoutTheWatchdog() {
        assertThat(nested(1_200)).succeedsWithin(PATIENCE).isEqualTo(1_200);
    }

    private CompletableFuture<Integer> nested(int depth) {
        return CompletableFuture.supplyAsync(
                () -> depth == 0 ? 0 : nested(depth - 1).join() + 1, executor);
    }

    @Test
    void spareThreadsAndTheWatchdogEndWhenIdleAndComeBackWhenNeeded() throws Exception {
        CountDownLatch hanging = new CountDownLatch(41);
        for (int task = 0; task < 41; task++) {
            submit(() -> {
                hanging.countDown();
                release.await();
                return null;
            });
        }
        hanging.await();
        List<Thread> grown = threadsNamed(name);
        CountDownLatch sparesEnded = new CountDownLatch(grown.size() - 2);
        for (Thread thread : grown) {
            new Thread(new FutureTask<>(() -> {
                        thread.join();
                        sparesEnded.countDown();
                        return thread;
                    }))
                    .start();
        }

        release.countDown();

        assertThat(grown).hasSizeGreaterThan(40);
        assertThat(sparesEnded.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        assertAllEnd(threadsNamed(name + "-watchdog"));
        CountDownLatch allBegun = new CountDownLatch(10);
        var meeting = IntStream.range(0, 10)
                .mapToObj(number -> submit(() -> {
                    allBegun.countDown();
                    allBegun.await();
                    return number;
                }))
                .toList();
        assertThat(meeting).allSatisfy(task -> assertThat(task).succeedsWithin(PATIENCE));
    }

    @Test
    void aShutdownRefusesNewTasksRunsTheQueuedOnesAndEndsEveryThread() throws InterruptedException {
        List<FutureTask<Thread>> hung = hang(10);
        FutureTask<String> queued = submit(() -> "ran");

        executor.shutdown();

        assertThatThrownBy(() -> executor.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
        assertThat(queued).succeedsWithin(PATIENCE);
        release.countDown();
        assertThat(hung).allSatisfy(task -> assertThat(task).succeedsWithin(PATIENCE));
        assertAllEnd(threadsNamed(name));
        assertAllEnd(threadsNamed(name + "-watchdog"));
    }

    @Test
    void aTaskThatRacesWithTheShutdownIsEitherRefusedOrRun() {
        for (int round = 0; round < 200; round++) {
            ElasticExecutor closing = new ElasticExecutor(name, 2);
            List<CompletableFuture<Void>> accepted = new CopyOnWriteArrayList<>();
            AtomicInteger refused = new AtomicInteger();
            closing.execute(closing::shutdown);
            for (int task = 0; task < 200; task++) {
                try {
                    accepted.add(CompletableFuture.runAsync(() -> {}, closing));
                } catch (RejectedExecutionException shutDown) {
                    refused.incrementAndGet();
                }
            }

            assertThat(CompletableFuture.allOf(accepted.toArray(CompletableFuture<?>[]::new)))
                    .as("the tasks that were accepted, beside %s that were refused", refused)
                    .succeedsWithin(PATIENCE);
        }
    }

    @Test
    void aTaskThatThrowsOrInterruptsItsThreadDoesNotAffectTheNext() {
        ElasticExecutor single = new ElasticExecutor(name, 1);
        CompletableFuture<Throwable> uncaught = new CompletableFuture<>();
        Error failure = new AssertionError("broken");

        single.execute(() -> {
            Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> uncaught.complete(thrown));
            Thread.currentThread().interrupt();
            throw failure;
        });
        var interrupted = CompletableFuture.supplyAsync(Thread::interrupted, single);
        single.shutdown();

        assertThat(uncaught).succeedsWithin(PATIENCE).isSameAs(failure);
        assertThat(interrupted).succeedsWithin(PATIENCE).isEqualTo(false);
    }
}
