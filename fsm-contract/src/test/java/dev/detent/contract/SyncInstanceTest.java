package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import dev.detent.Action;
import dev.detent.Call;
import dev.detent.Instance;
import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Option;
import dev.detent.Option.Availability;
import dev.detent.Outcome;
import dev.detent.RestoreException;
import dev.detent.StepFailedException;
import dev.detent.dsl.Workflows;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only the sync runtime offers. */
class SyncInstanceTest {
    private static final String LOOP = "states: A\ntransitions: {from: A, on: go, do: act}";

    @Test
    void optionsAskTheGuardsAndRunNothing() {
        Journal journal = new Journal();
        journal.set("g", false);
        var instance = Journal.draft("""
                        states: [A, B]
                        transitions:
                          - {from: A, on: yes, do: x}
                          - {from: A, on: no, if: g(), reason: closed}
                          - {from: A, on: [maybe, anyway], if: large()}
                          - {from: A, on: anyway, to: B}
                          - {from: B, on: elsewhere, to: A}
                        """)
                .guard("large", call -> call.payload(Integer.class) > 10)
                .compile()
                .start(journal);

        assertThat(instance.options())
                .extracting(Option::event, Option::availability, Option::reason)
                .containsExactly(
                        tuple("yes", Availability.YES, Optional.empty()),
                        tuple("no", Availability.NO, Optional.of("closed")),
                        tuple("maybe", Availability.NEEDS_PAYLOAD, Optional.empty()),
                        tuple("anyway", Availability.YES, Optional.empty()));
        assertThat(journal.take()).containsExactly("g?");
        assertThat(instance.options()).hasToString("[yes: yes, no: no (closed), maybe: needs-payload, anyway: yes]");
    }

    @Test
    void anOptionNeedsAPayloadUnlessItsFieldsHaveDefaultsOrItIsRefusedAnyway() {
        var instance = Workflows.parse("""
                        data: {open: bool}
                        events: {plain: {n: int}, read: {n: int}, shut: {n: int}, easy: {n: {type: int, default: 1}}}
                        states: A
                        transitions:
                          - {from: A, on: plain}
                          - {from: A, on: [read, easy], if: event.n > 0}
                          - {from: A, on: shut, if: open && event.n > 0}
                        """).compile().startWith(Map.of("open", false));

        assertThat(instance.options())
                .extracting(Option::availability)
                .containsExactly(
                        Availability.NEEDS_PAYLOAD, Availability.NEEDS_PAYLOAD, Availability.NO, Availability.YES);
    }

    @Test
    void resumeCannotServeAWorkflowWithData() {
        var workflow =
                Workflows.parse("data: {n: {type: int, default: 0}}\nstates: A").compile();

        assertThatThrownBy(() -> workflow.resume("A"))
                .isInstanceOf(RestoreException.class)
                .hasMessageContainingAll("has data", "restore()");
    }

    @Test
    void resumeRunsNothingAndShowsTheStatesTags() {
        Journal journal = new Journal();
        var instance = Journal.draft("states: {A: , B: {entry: x, accepting: true, tags: [open, billed]}}")
                .compile()
                .resume("B", journal);

        assertThat(instance.tags()).containsExactlyInAnyOrder("open", "billed");
        assertThat(List.of(instance.isAccepting(), instance.isDone())).containsExactly(true, false);
        assertThat(journal.take()).isEmpty();
    }

    @Test
    void firingAnInstanceFromItsOwnActionFailsWithAdvice() {
        AtomicReference<Instance<String, String, Void>> self = new AtomicReference<>();
        self.set(Workflows.parse(LOOP)
                .action("act", call -> self.get().fire("go"))
                .compile()
                .start());

        assertThatThrownBy(() -> self.get().fire("go"))
                .isInstanceOf(StepFailedException.class)
                .hasMessageContaining("call.raise(event)");
        assertThat(self.get().revision()).isZero();
    }

    @Test
    void aListenerCannotBeginAStepBeforeTheOthersHaveHeardOfThisOne() {
        AtomicReference<Instance<String, String, Void>> self = new AtomicReference<>();
        List<Throwable> thrown = new ArrayList<>();
        self.set(Workflows.parse("states: A\ntransitions: {from: A, on: go}")
                .listener(new Listener<>() {
                    @Override
                    public void applied(InstanceView<String, Void> instance, Outcome.Applied<String, String> outcome) {
                        thrown.add(catchThrowable(() -> self.get().fire("go")));
                    }
                })
                .compile()
                .start());

        self.get().fire("go");

        assertThat(thrown).singleElement().asString().contains("from a listener");
        assertThat(self.get().revision()).isOne();
    }

    @Test
    void aCallThatIsKeptCannotBeUsedLater() {
        AtomicReference<Call<String, String, Void>> kept = new AtomicReference<>();
        Workflows.parse(LOOP).action("act", kept::set).compile().start().fire("go");

        assertThatThrownBy(() -> kept.get().raise("go")).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> kept.get().from()).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void anInterruptedActionLeavesTheThreadInterrupted() {
        Action<String, String, Void> interrupted = call -> {
            throw new InterruptedException();
        };
        var instance =
                Workflows.parse(LOOP).action("act", interrupted).compile().start();

        assertThatThrownBy(() -> instance.fire("go")).hasCauseInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aWorkflowWithAContextNeedsOne() {
        assertThatThrownBy(Journal.draft("states: A").compile()::start).hasMessageContaining("needs a context of type");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "format":2  | "format":3            | format 3, which needs a newer Detent
            "format":2, | ``                    | 'format' is missing
            "format":2  | "format":2,"format":2 | Duplicate field
            "format":2  | "format":2,"more":{}  | unknown keys: 'more'
            "format":2  | "format":2,"data":[]  | 'data' must be an object
            :0          | :-1                   | 'revision' cannot be -1
            :0          | :1e3                  | 'revision' must be a whole number
            :0          | :99999999999999999999 | out of range
            ["A"]       | []                    | 'states' must be a list of names
            ["A"]       | [["A"]]               | 'states' must be a list of names
            ["A"]       | ["A","B"]             | can be in just 'A' and 'B'
            ]}          | ``                    | end-of-input
            ]}          | ]}{}                  | more after its end
            {           | [                     | not a JSON object
            """)
    void aDamagedSnapshotIsRefusedWithItsCause(String part, String replacement, String cause) {
        var workflow = Workflows.parse("states: [A, B]").compile();
        String damaged = workflow.start().snapshot().replace(part, replacement);

        assertThatThrownBy(() -> workflow.restore(damaged))
                .isInstanceOf(RestoreException.class)
                .hasMessageContaining(cause);
    }

    record Purchase(long amount, String tier) {}

    @Test
    void aStepOfOneTransitionAllocatesNothing() {
        var instance = Workflows.parse("""
                        events: {go: {amount: int, tier: string}}
                        states: [A, B]
                        transitions:
                          - {from: A, on: go, if: event.amount * 2 > 1000 && event.tier != "x" && open(),
                             do: act, emit: gone, to: B}
                          - {from: B, on: go, to: A}
                          - {from: B, always: true, if: shut(), to: A}
                        """)
                .guard("open", call -> true)
                .guard("shut", call -> false)
                .action("act", call -> {})
                .compile()
                .start();
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        Purchase purchase = new Purchase(5_000, "gold");
        int events = 100_000;
        instance.fire("go", purchase).orThrow();

        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < events; i++) {
            instance.fire("go", purchase).orThrow();
        }

        assertThat((threads.getCurrentThreadAllocatedBytes() - before) / events).isZero();
    }

    @Test
    void dispatchesOnATableTooSparseForACellForEveryStateAndEvent() {
        var builder = Workflows.define("chain", String.class, String.class).finals("s300");
        IntStream.range(0, 300).forEach(i -> builder.from("s" + i).on("e" + i).to("s" + (i + 1)));
        var instance = builder.compile().resume("s150");

        assertThat(instance.fire("e149").isApplied()).isFalse();
        assertThat(instance.fire("no such event").isApplied()).isFalse();
        assertThat(instance.fire("e150").states()).containsExactly("s151");
    }
}
