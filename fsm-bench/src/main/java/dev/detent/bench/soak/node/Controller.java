package dev.detent.bench.soak.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.detent.PermanentFailureException;
import dev.detent.bench.soak.books.Answer;
import dev.detent.bench.soak.books.ClientCall;
import dev.detent.bench.soak.books.Services;
import dev.detent.jdbc.StoreException;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * A node's end of the pipes to the controlling process. Each line has words: a verb, the number of a request, and the
 * arguments. The node halts when its input ends, so it does not outlive the run.
 */
public final class Controller {
    /** From the node: it has begun to work. */
    public static final String READY = "ready";
    /** From the node: an attempt, with the instance's id, the task and the key. It gets a {@link #REPLY}. */
    public static final String TASK = "task";
    /** From the node: a message, with its id, revision, position and name. It gets a {@link #REPLY}. */
    public static final String MESSAGE = "message";
    /** To the node: the reply of a service or of the outbox. */
    public static final String REPLY = "reply";
    /** To the node: a client's call, with its order, key, event and lines. It gets an answer or a failure. */
    public static final String CALL = "call";
    /** From the node: the kind and the detail of an answer. */
    public static final String ANSWER = "answer";
    /** From the node: the call has failed, and is to be repeated. */
    public static final String FAILURE = "failure";

    private final Map<String, CompletableFuture<Services.Reply>> waiting = new ConcurrentHashMap<>();
    private final AtomicLong requests = new AtomicLong();
    private final ExecutorService callers = Executors.newCachedThreadPool();

    /** Joins words into a line. Only the last word may contain spaces. */
    public static String line(Object... words) {
        return Stream.of(words).map(word -> word.toString().replace('\n', ' ')).collect(joining(" ", "", "\n"));
    }

    /** Reads the input in the background, and has each call answered in a thread of its own. */
    void listen(Function<ClientCall, Answer> handler) {
        new Thread(
                        () -> {
                            try {
                                new BufferedReader(new InputStreamReader(System.in, UTF_8))
                                        .lines()
                                        .forEach(line -> receive(List.of(line.split(" ")), handler));
                            } finally {
                                Runtime.getRuntime().halt(0);
                            }
                        },
                        "controller")
                .start();
    }

    private void receive(List<String> words, Function<ClientCall, Answer> handler) {
        String number = words.get(1);
        if (words.get(0).equals(REPLY)) {
            requireNonNull(waiting.remove(number)).complete(Services.Reply.valueOf(words.get(2)));
        } else {
            ClientCall call = new ClientCall(words.get(2), words.get(3), words.get(4), words.subList(5, words.size()));
            callers.execute(() -> answer(number, call, handler));
        }
    }

    private static void answer(String number, ClientCall call, Function<ClientCall, Answer> handler) {
        try {
            Answer answer = handler.apply(call);
            say(ANSWER, number, answer.kind(), answer.detail());
        } catch (StoreException outage) {
            say(FAILURE, number);
        } catch (RuntimeException unexpected) {
            LoggerFactory.getLogger(Controller.class).error("{} failed", call, unexpected);
            say(ANSWER, number, Answer.Kind.ERROR, unexpected);
        }
    }

    /** Calls a service or the outbox and waits for its reply. Throws as a task should if that is not a success. */
    void request(String verb, String... arguments) {
        String number = Long.toString(requests.incrementAndGet());
        CompletableFuture<Services.Reply> reply = new CompletableFuture<>();
        waiting.put(number, reply);
        say(verb, number, String.join(" ", arguments));
        if (reply.join() == Services.Reply.DECLINED) {
            throw new PermanentFailureException("declined");
        } else if (reply.join() == Services.Reply.LOST) {
            throw new IllegalStateException("the request or its reply was lost");
        }
    }

    /** Writes a line in one write, so that a kill cannot tear it. */
    static void say(Object... words) {
        System.out.writeBytes(line(words).getBytes(UTF_8));
        System.out.flush();
    }
}
