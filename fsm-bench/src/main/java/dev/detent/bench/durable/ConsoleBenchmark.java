package dev.detent.bench.durable;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Locale;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Times one page of a console that another process serves. JMH extends this class, and fills its fields. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class ConsoleBenchmark {
    /** The number of instances, which only labels the row. */
    @Param("10000")
    String workload;

    @Param("overview")
    String subject;

    @Param("")
    String console;

    private final HttpClient client = HttpClient.newHttpClient();

    @Benchmark
    public int readPage() throws IOException, InterruptedException {
        ConsolePage page = ConsolePage.valueOf(subject.toUpperCase(Locale.ROOT));
        HttpResponse<String> answer = client.send(
                HttpRequest.newBuilder(URI.create(console + page.address)).build(),
                HttpResponse.BodyHandlers.ofString());
        if (answer.statusCode() != 200 || !answer.body().contains(page.proof)) {
            throw new IllegalStateException(
                    "the page " + subject + " has the status " + answer.statusCode() + ", or lacks its content");
        }
        return answer.body().length();
    }
}
