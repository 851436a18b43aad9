package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.detent.SendOptions;
import dev.detent.dsl.Workflows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Data, errors and definitions may have any text, whatever the encoding of a PostgreSQL database is. */
class DatabaseEncodingTest extends OnPostgres {
    private static final String TEXT = "caf\u00e9 \u20ac " + Character.toString(0x1F4E6);

    private static final String PARCEL = """
            workflow: parcel
            description: %1$s
            allow: unhandled-failure
            data: {label: {type: string, default: "%1$s"}, labels: {type: list, default: []}}
            events: {send: {label: string}, leave: }
            states:
              New:
              Printing: {task: {run: print, result: {label: string}}}
              Packing: {children: {workflow: line, each: labels, data: {note: item}}}
              Stamping: {task: {run: stamp, attempts: 1}}
            transitions:
              - {from: New, on: send, set: {label: event.label}, emit: {sent: {label: event.label}}, to: Printing}
              - {from: Printing, done: true, set: {labels: "[event.label]"}, to: Packing}
              - {from: Printing, on: leave, to: New}
              - {from: Packing, done: true, to: Stamping}
              - {from: Stamping, done: true, to: New}
            """.formatted(TEXT);

    private static final String LINE = """
            workflow: line
            data: {note: string}
            states: {Packing: , Packed: {final: true, output: note}}
            transitions: {from: Packing, always: true, to: Packed}
            """;

    private final String name = "test_" + UUID.randomUUID().toString().replace("-", "");

    /** Makes this test's own database, and returns its URL. */
    private String createDatabase(String encoding) {
        database.execute("CREATE DATABASE " + name + " ENCODING '" + encoding + "' LOCALE 'C' TEMPLATE template0");
        return database.url()
                .replaceFirst("(//[^/?]*)[^?]*", "$1/" + name)
                .replaceFirst("currentSchema=\\w+", "currentSchema=public");
    }

    @AfterEach
    void dropDatabase() {
        database.execute("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"LATIN1", "SQL_ASCII"})
    void anyTextIsStoredAndReadAgain(String encoding) {
        String url = createDatabase(encoding);
        List<Object> delivered = new ArrayList<>();
        var draft = Workflows.parse(PARCEL)
                .clock(clock)
                .child(Workflows.parse(LINE).clock(clock).compile())
                .task("print", attempt -> Map.of("label", TEXT))
                .task("stamp", attempt -> {
                    throw new IllegalStateException(TEXT);
                });

        try (HikariDataSource pool = TestDatabase.pool(url);
                var store = builder(draft, pool)
                        .withoutWorkers()
                        .outbox(message -> delivered.add(message.payload().get("label")))
                        .build()) {
            store.start("17");
            var options = SendOptions.none().withKey("k").withActor(TEXT);
            store.fire("17", "send", Map.of("label", TEXT), options).orThrow();
            store.fire("17", "leave").orThrow();
            store.fire("17", "send", Map.of("label", TEXT)).orThrow();
            store.runDueWork();

            assertThat(state(store, "17")).isEqualTo("Stamping");
            assertThat(store.find("17").orElseThrow().data()).containsEntry("labels", List.of(TEXT));
            assertThat(delivered).containsExactly(TEXT, TEXT);
            assertThat(store.fire("17", "send", Map.of("label", TEXT), options).isApplied())
                    .isTrue();
            assertThat(store.queries().history("17", 9, null).items().get(1).actor())
                    .contains(TEXT);
            assertThat(store.queries().parked(9, null).items())
                    .singleElement()
                    .extracting(ParkedWork::error)
                    .asString()
                    .contains("caf");
            assertThat(WorkflowDatabase.of(pool)
                            .workflow("parcel")
                            .orElseThrow()
                            .model()
                            .description())
                    .contains(TEXT);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Packing", "Labeled\u20ac"})
    void aResultIsKeptAndItsStepIsParkedIfAChildsKeyOrANameDoesNotFit(String target) {
        String url = createDatabase("LATIN1");
        var attempts = new AtomicInteger();
        var draft = Workflows.parse("""
                        workflow: parcel
                        allow: [unhandled-failure, unreachable-state]
                        data: {labels: {type: list, of: string, default: []}}
                        states:
                          Printing: {task: {run: print, result: {label: string}}}
                          Packing: {children: {workflow: line, each: labels, key: item, data: {note: item}}}
                          Labeled\u20ac: {final: true}
                          Packed: {final: true}
                        transitions:
                          - {from: Printing, done: true, set: {labels: "[event.label]"}, to: %s}
                          - {from: Packing, done: true, to: Packed}
                        """.formatted(target))
                .clock(clock)
                .child(Workflows.parse(LINE).clock(clock).compile())
                .task("print", attempt -> {
                    attempts.incrementAndGet();
                    return Map.of("label", TEXT);
                });

        try (HikariDataSource pool = TestDatabase.pool(url);
                var store = builder(draft, pool).withoutWorkers().parkAfter(2).build()) {
            store.start("17");
            for (int round = 0; round < 3; round++) {
                store.runDueWork();
                clock.advance(Duration.ofMinutes(5));
            }

            assertThat(attempts).hasValue(1);
            assertThat(store.queries().parked(9, null).items())
                    .singleElement()
                    .extracting(ParkedWork::error)
                    .asString()
                    .contains("an id, a key or a name has a character that the database's encoding lacks");

            store.operator("ann", "packed by hand").move("17", List.of("Packed"));
            store.runDueWork();
            assertThat(state(store, "17")).isEqualTo("Packed");
            assertThat(store.queries().parked(9, null).items()).isEmpty();
        }
    }
}
