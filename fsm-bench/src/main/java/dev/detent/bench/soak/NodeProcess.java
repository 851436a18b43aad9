package dev.detent.bench.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.detent.bench.soak.books.Answer;
import dev.detent.bench.soak.books.ClientCall;
import dev.detent.bench.soak.books.Delivery;
import dev.detent.bench.soak.books.Difference;
import dev.detent.bench.soak.books.Ledger;
import dev.detent.bench.soak.books.Loss;
import dev.detent.bench.soak.books.MockOutbox;
import dev.detent.bench.soak.books.Services;
import dev.detent.bench.soak.node.Controller;
import dev.detent.bench.soak.server.Workspace;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** One node, which is a new JVM after each kill. It serves the requests that {@link Controller} describes. */
final class NodeProcess {
    /** A service takes up to this long to reply, so that faults strike tasks that are under way. */
    private static final int MAX_REPLY_MILLIS = 20;

    private static final int DELIVERIES_FOR_A_LOSS = 100;

    private record PendingCall(ClientCall call, CompletableFuture<Void> answered) {}

    private final String name;
    private final Workspace workspace;
    private final ProcessBuilder program;
    private final Ledger ledger;
    private final Services services;
    private final MockOutbox outbox;
    private final List<Difference> failures = new CopyOnWriteArrayList<>();
    private volatile Jvm jvm;

    NodeProcess(String name, Workspace workspace, ProcessBuilder program, Ledger ledger, Services services)
            throws IOException {
        this.name = name;
        this.workspace = workspace;
        this.program = program;
        this.ledger = ledger;
        this.services = services;
        outbox = new MockOutbox(ledger, () -> Loss.oneIn(DELIVERIES_FOR_A_LOSS));
        jvm = new Jvm();
    }

    String name() {
        return name;
    }

    /** Returns whether the node has started to work and has not ended since. A paused node counts as ready. */
    boolean isReady() {
        return jvm.isReady;
    }

    /** Returns a difference for each time that the node has ended without being killed. */
    List<Difference> failures() {
        return List.copyOf(failures);
    }

    /** Sends SIGKILL, and returns once all that the node had said has been recorded. */
    void kill() {
        jvm.isKilled = true;
        // The handle's way leaves the pipe open, with the last lines in it.
        jvm.process.toHandle().destroyForcibly();
        jvm.ended.join();
    }

    void start() throws IOException {
        jvm = new Jvm();
    }

    void signal(String signal) throws IOException {
        if (!Workspace.signal(jvm.process, signal)) {
            throw new IOException(name + " has ended by itself; see " + workspace.log(name));
        }
    }

    /** Appends the stacks of the node's threads to its log, which may show why work is stuck. */
    void logThreads() throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        ProcessBuilder dump = new ProcessBuilder(jcmd, Long.toString(jvm.process.pid()), "Thread.print")
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(workspace.log(name).toFile()));
        workspace.start(name, dump, "KILL").onExit().join();
    }

    CompletableFuture<Void> send(ClientCall call) {
        return jvm.send(call);
    }

    private final class Jvm {
        final Process process = workspace.start(name, program, "KILL");
        final CompletableFuture<Void> ended = new CompletableFuture<>();
        /** Only this thread blocks if a paused node's pipe is full. It drops the lines for a node that has ended. */
        private final ScheduledExecutorService writer =
                new ScheduledThreadPoolExecutor(1, new ThreadPoolExecutor.DiscardPolicy());

        private final PrintWriter input = new PrintWriter(process.outputWriter(UTF_8));
        private final Map<String, PendingCall> pending = new ConcurrentHashMap<>();
        private final AtomicLong calls = new AtomicLong();
        volatile boolean isReady;
        volatile boolean isKilled;

        Jvm() throws IOException {
            new Thread(this::read, name).start();
        }

        CompletableFuture<Void> send(ClientCall call) {
            String number = Long.toString(calls.incrementAndGet());
            PendingCall sent = new PendingCall(call, new CompletableFuture<>());
            pending.put(number, sent);
            write(0, Controller.CALL, number, call.order(), call.key(), call.event(), String.join(" ", call.skus()));
            return sent.answered();
        }

        @SuppressWarnings("FutureReturnValueIgnored") // A PrintWriter throws nothing.
        private void write(int delayMillis, Object... words) {
            writer.schedule(() -> input.append(Controller.line(words)).flush(), delayMillis, TimeUnit.MILLISECONDS);
        }

        private void read() {
            String cause = "it has ended by itself";
            try (Stream<String> lines = process.inputReader(UTF_8).lines()) {
                lines.forEach(this::receive);
            } catch (RuntimeException failure) {
                cause = failure.toString();
            }
            isReady = false;
            if (!isKilled) {
                failures.add(new Difference(Difference.Kind.NODE_FAILED, name, cause));
            }
            writer.shutdownNow();
            process.destroyForcibly().onExit().join();
            pending.values()
                    .forEach(call -> call.answered().completeExceptionally(new IOException(name + " has ended")));
            ended.complete(null);
        }

        private void receive(String line) {
            List<String> words = List.of(line.split(" ", -1));
            switch (words.get(0)) {
                case Controller.READY -> isReady = true;
                case Controller.TASK ->
                    write(
                            ThreadLocalRandom.current().nextInt(MAX_REPLY_MILLIS),
                            Controller.REPLY,
                            words.get(1),
                            services.call(words.get(2), words.get(3), words.get(4)));
                case Controller.MESSAGE -> {
                    Delivery message = new Delivery(
                            words.get(2), Long.parseLong(words.get(3)), Integer.parseInt(words.get(4)), words.get(5));
                    write(0, Controller.REPLY, words.get(1), outbox.deliver(message));
                }
                case Controller.ANSWER -> {
                    PendingCall call = requireNonNull(pending.remove(words.get(1)));
                    ledger.answered(
                            call.call(),
                            new Answer(
                                    Answer.Kind.valueOf(words.get(2)),
                                    String.join(" ", words.subList(3, words.size()))));
                    call.answered().complete(null);
                }
                case Controller.FAILURE ->
                    requireNonNull(pending.remove(words.get(1)))
                            .answered()
                            .completeExceptionally(new IOException("the store has failed"));
                default -> throw new IllegalStateException("it has said: " + line);
            }
        }
    }
}
