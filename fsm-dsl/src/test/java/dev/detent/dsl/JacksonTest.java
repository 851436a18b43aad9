package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.detent.Diagnostic;
import dev.detent.Instance;
import dev.detent.Outcome;
import dev.detent.Workflow;
import dev.detent.testing.ManualClock;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** Results can be returned from a controller: Jackson 2 and 3 write them with no module and no setting. */
class JacksonTest {
    private final ManualClock clock = new ManualClock();
    private final Workflow<String, String, Void> workflow =
            Yamls.draft("""
            data: {n: {type: int, default: 0}}
            events: {pay: , rush: , ship: , note: {text: string}}
            states: {New: {defer: ship, tags: open}, Paid: , Done: {final: true}}
            transitions:
              - {from: New, on: pay, emit: paid, to: Paid}
              - {from: New, on: rush, if: n > 0, reason: too early, to: Done}
              - {from: New, on: note}
              - {from: [New, Paid], after: 1h, to: Done}
              - {from: Paid, on: ship, to: Done}
            """).clock(clock).compile();
    private final Instance<String, String, Void> order = workflow.start();

    private static void assertJson(Object result, String expected) throws JsonProcessingException {
        ObjectMapper mapper = new ObjectMapper();
        assertThat(mapper.readTree(mapper.writeValueAsString(result))).isEqualTo(mapper.readTree(expected));
        assertThat(mapper.readTree(new JsonMapper().writeValueAsString(result))).isEqualTo(mapper.readTree(expected));
    }

    @Test
    void writesAnAppliedOutcome() throws JsonProcessingException {
        assertJson(order.fire("pay"), """
                {"outcome": "applied", "applied": true, "event": "pay", "trigger": "pay", "from": "New", "to": "Paid",
                 "states": ["Paid"], "emitted": ["paid"], "dropped": []}""");
        clock.advance(Duration.ofHours(1));
        assertJson(order.advance(), """
                [{"outcome": "applied", "applied": true, "event": null, "trigger": "after 1h", "from": "Paid",
                  "to": "Done", "states": ["Done"], "emitted": [], "dropped": []}]""");
    }

    @Test
    void writesADeferredOutcome() throws JsonProcessingException {
        assertJson(order.fire("ship"), """
                {"outcome": "deferred", "applied": false, "event": "ship", "from": "New", "to": "New",
                 "states": ["New"], "emitted": []}""");
    }

    @Test
    void writesARefusal() throws JsonProcessingException {
        assertJson(order.fire("rush"), """
                {"outcome": "refused", "applied": false, "event": "rush", "state": "New", "states": ["New"],
                 "why": "guard", "reason": "too early", "guard": "n > 0", "allowed": ["pay", "note"]}""");
        assertJson(order.fire("note", Map.of()), """
                {"outcome": "refused", "applied": false, "event": "note", "state": "New", "states": ["New"],
                 "why": "bad-payload", "reason": "'text' is missing", "guard": null,
                 "allowed": ["pay", "rush", "note"]}""");
    }

    @Test
    void writesAnOutcomeByItsDeclaredTypeToo() throws JsonProcessingException {
        assertThat(new ObjectMapper().writerFor(Outcome.class).writeValueAsString(order.fire("pay")))
                .contains("\"to\":\"Paid\"");
    }

    @Test
    void writesOptions() throws JsonProcessingException {
        assertJson(order.options(), """
                [{"event": "pay", "availability": "yes", "reason": null},
                 {"event": "rush", "availability": "no", "reason": "too early"},
                 {"event": "note", "availability": "needs-payload", "reason": null}]""");
    }

    @Test
    void writesAnInstance() throws JsonProcessingException {
        assertJson(order, """
                {"state": "New", "states": ["New"], "data": {"n": 0}, "tags": ["open"], "accepting": false,
                 "done": false, "revision": 0, "nextDeadline": "%s"}""".formatted(clock.instant().plusSeconds(3_600)));
    }

    @Test
    void writesADiagnosticAndItsRun() throws JsonProcessingException {
        Diagnostic found = Yamls.only("""
                states: {A: , B: , C: {final: true}}
                transitions: [{from: A, on: go, if: g(), to: B}, {from: A, on: end, to: C}]
                """);
        String run = "{\"steps\": [\"go\"], \"data\": {}, \"guards\": {\"g\": true}, \"context\": {}}";

        assertJson(found.run(), run);
        assertJson(found, """
                {"severity": "warning", "code": "dead-end", "message": "%s", "file": "<string>", "line": 1,
                 "column": 15, "help": "%s", "run": %s}""".formatted(found.message(), found.help(), run));
    }

    @Test
    void writesTheSizesOfAWorkflow() throws JsonProcessingException {
        assertJson(workflow.minimization(), """
                {"declared": 3, "deterministic": 3, "minimal": 3, "table": 3, "redundant": []}""");
    }
}
