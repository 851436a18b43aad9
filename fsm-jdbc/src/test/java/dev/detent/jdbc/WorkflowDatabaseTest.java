package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.detent.Attempt;
import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.PermanentFailureException;
import dev.detent.jdbc.WorkflowOverview.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a tool sees of a database, and can do to it, without the service's Java. */
class WorkflowDatabaseTest extends OnEachDatabase {
    private static final String PAYOUT = """
            workflow: payout
            allow: unhandled-failure
            data: {account: {type: string, default: DE-12345}}
            events: {release: {pin: {type: string, default: ""}}, hold: }
            states: {New: , Held: , Sending: {task: send}, Paid: {final: true}}
            transitions:
              - {from: [New, Held], on: release, if: ready(), reason: not ready, emit: released, to: Sending}
              - {from: New, on: hold, to: Held}
              - {from: New, after: 1h, to: Held}
              - {from: Sending, done: true, to: Paid}
            """;

    private static final String WITHOUT_HELD = PAYOUT.replace("Held", "Waiting") + "version: 2\n";

    private final List<WorkflowEngine> engines = new ArrayList<>();
    private Function<Attempt<Void>, String> error = attempt -> "no answer";
    private WorkflowStore<String, String, Void> payouts;

    @AfterEach
    void closeEngines() {
        engines.forEach(WorkflowEngine::close);
    }

    /** Deploys a version, and returns the workflow as a tool in the same process sees it. */
    private StoredWorkflow deploy(String yaml) {
        WorkflowEngine engine =
                WorkflowEngine.builder(database.pool()).withoutWorkers().build();
        engines.add(engine);
        payouts = engine.register(draft(yaml, "ready")
                .guard("ready", call -> !call.id().equals("unready"))
                .listener(new Listener<>() {
                    @Override
                    public void canceled(InstanceView<String, Void> instance) {
                        heard.add("canceled " + instance.id());
                    }
                })
                .task("send", attempt -> {
                    throw new PermanentFailureException(error.apply(attempt));
                })
                .compile());
        return WorkflowDatabase.of(engine).workflow("payout").orElseThrow();
    }

    private StoredWorkflow fromAnotherProcess() {
        return WorkflowDatabase.of(database.pool()).workflow("payout").orElseThrow();
    }

    private void park(String... ids) {
        for (String id : ids) {
            payouts.start(id);
            payouts.fire(id, "release", Map.of("pin", "pin-4711")).orThrow();
            payouts.runDueWork();
            clock.advance(Duration.ofSeconds(1));
        }
    }

    @Test
    void groupsParkedWorkByItsErrorWithoutIdsAndLongNumbers() {
        StoredWorkflow workflow = deploy(PAYOUT);
        Instant first = clock.instant();
        error = attempt -> "503 for " + attempt.id() + ", request " + attempt.key();
        park("c", "b", "aa");
        error = attempt -> "404 for " + attempt.id() + ", request " + attempt.key();
        park("d");

        assertThat(workflow.overview().problems())
                .extracting(
                        Problem::kind,
                        problem -> problem.name().orElseThrow(),
                        Problem::ids,
                        problem -> problem.since().orElseThrow())
                .containsExactly(
                        tuple(Problem.Kind.PARKED, "send", List.of("c", "b", "aa"), first),
                        tuple(Problem.Kind.PARKED, "send", List.of("d"), first.plusSeconds(3)));
        assertThat(workflow.overview().problems().get(0).error().orElseThrow()).startsWith("503 for c, request ");
    }

    @Test
    void listsTheRarestOfManyErrorsTogether() {
        StoredWorkflow workflow = deploy(PAYOUT);
        error = attempt -> "error" + attempt.id().repeat(2);
        park("abcdefghijklmnopqrstuv".split(""));

        List<Problem> problems = workflow.overview().problems();

        assertThat(problems).hasSize(20);
        assertThat(problems.get(0).ids()).containsExactly("t", "u", "v");
        assertThat(problems.get(0).error()).isEmpty();
    }

    @Test
    void reportsTimersAndMessagesOnlyOnceTheyAreAMinuteLate() {
        StoredWorkflow workflow = deploy(PAYOUT);
        payouts.start("late");
        clock.advance(Duration.ofHours(1));
        payouts.start("released");
        payouts.fire("released", "release");
        clock.advance(Duration.ofSeconds(59));
        assertThat(workflow.overview().problems()).isEmpty();
        assertThat(workflow.overview().undeliveredMessages()).isOne();

        clock.advance(Duration.ofSeconds(1));

        assertThat(workflow.overview().problems())
                .extracting(Problem::kind, problem -> problem.work().orElseThrow(), Problem::ids)
                .containsExactly(
                        tuple(Problem.Kind.OVERDUE, ParkedWork.Kind.TIMER, List.of("late")),
                        tuple(Problem.Kind.OVERDUE, ParkedWork.Kind.TASK, List.of("released")),
                        tuple(Problem.Kind.UNDELIVERED, ParkedWork.Kind.MESSAGE, List.of("released")));
    }

    @Test
    void countsTheInstancesOfEachStateWithTheOldestEntry() {
        StoredWorkflow workflow = deploy(PAYOUT);
        Instant first = clock.instant();
        payouts.start("a");
        clock.advance(Duration.ofMinutes(1));
        Stream.of("b", "c", "d").forEach(payouts::start);
        workflow.operator("ops", "to look at it").pause("b");
        workflow.operator("ops", "a duplicate").cancel("d");

        assertThat(workflow.occupancy()).containsOnlyKeys("New");
        assertThat(workflow.occupancy().get("New"))
                .extracting(WorkflowOverview.Occupancy::instances, WorkflowOverview.Occupancy::oldestEntry)
                .containsExactly(3, first);
        assertThat(workflow.overview())
                .extracting(WorkflowOverview::unfinished, WorkflowOverview::paused)
                .containsExactly(3, 1);
        assertThat(heard).containsOnlyOnce("canceled d");
    }

    @Test
    void findsAStrandedInstanceAndRepairsItWithTheVersionThatWroteIt() {
        deploy(PAYOUT);
        payouts.start("held");
        payouts.fire("held", "hold");
        StoredWorkflow workflow = deploy(WITHOUT_HELD);
        assertThat(workflow.overview().deployments())
                .extracting(WorkflowOverview.Deployment::version, WorkflowOverview.Deployment::instances)
                .containsExactly(tuple(2, 0), tuple(1, 1));
        payouts.runDueWork();

        assertThat(workflow.overview().problems())
                .extracting(Problem::kind, Problem::ids)
                .containsExactly(tuple(Problem.Kind.STRANDED, List.of("held")));
        assertThat(workflow.occupancy()).containsOnlyKeys("Held");
        assertThat(workflow.instancesIn("held").count()).isOne();
        assertThat(workflow.find("held").orElseThrow().model().version()).isOne();

        workflow.operator("ops", "Held is gone").move("held", List.of("New"));

        assertThat(payouts.find("held").orElseThrow().state()).isEqualTo("New");
    }

    @Test
    void masksWhatWasStoredBeforeItsFieldBecameSensitive() {
        deploy(PAYOUT);
        error = attempt -> "unknown account " + attempt.data().get("account");
        park("a");
        WorkflowDatabase tool = WorkflowDatabase.of(database.pool());
        assertThat(everythingShown(tool.workflow("payout").orElseThrow())).contains("DE-12345", "pin-4711");

        deploy(PAYOUT.replace("type: string,", "type: string, sensitive: true,"));

        assertThat(everythingShown(tool.workflow("payout").orElseThrow()))
                .contains("unknown account ***", "pin=***")
                .doesNotContain("DE-12345", "pin-4711");
    }

    private static String everythingShown(StoredWorkflow workflow) {
        InstanceDetails details = workflow.find("a").orElseThrow();
        return List.of(
                        details.data(),
                        details.failures(),
                        workflow.overview().problems(),
                        workflow.history("a", 10, null).items().stream()
                                .map(HistoryEntry::toMap)
                                .toList())
                .toString();
    }

    @Test
    void asksJavaGuardsOnlyWhereTheEngineRuns() {
        StoredWorkflow workflow = deploy(PAYOUT);
        payouts.start("unready");

        assertThat(workflow.find("unready").orElseThrow().prospects().get(0).reason())
                .contains("not ready");
        assertThat(fromAnotherProcess()
                        .find("unready")
                        .orElseThrow()
                        .prospects()
                        .get(0)
                        .reason())
                .contains("it depends on ready(), which only the service can tell");
    }

    @Test
    void findsAnInstancesParentAndChildren() {
        WorkflowEngine engine =
                WorkflowEngine.builder(database.pool()).withoutWorkers().build();
        engines.add(engine);
        var line = draft("{workflow: line, states: {Open: , Closed: {final: true}}, transitions: {from: Open, on:"
                        + " close, to: Closed}}")
                .compile();
        engine.register(draft("""
                        workflow: basket
                        data: {items: list}
                        states: {Open: {children: {workflow: line, each: items, key: item}}, Done: {final: true}}
                        transitions: {from: Open, done: true, to: Done}
                        """).child(line).compile()).startWith("b", Map.of("items", List.of("x", "y")));
        engine.runDueWork();
        WorkflowDatabase tool = WorkflowDatabase.of(database.pool());

        InstanceDetails basket = tool.workflow("basket").orElseThrow().find("b").orElseThrow();

        assertThat(tool.workflowNames()).containsExactly("basket", "line");
        assertThat(basket.children(1)).hasSize(1);
        assertThat(basket.children(5))
                .extracting(StoredInstance::id)
                .containsExactlyElementsOf(basket.childIds().values());
        assertThat(tool.workflow("line")
                        .orElseThrow()
                        .find(basket.childIds().get("x"))
                        .orElseThrow()
                        .parent()
                        .orElseThrow())
                .extracting(StoredInstance::workflow, StoredInstance::id)
                .containsExactly("basket", "b");
    }

    @Test
    void worksOnceAServiceHasMadeTheTables() {
        WorkflowDatabase tool = WorkflowDatabase.of(database.pool());
        assertThatThrownBy(tool::workflowNames)
                .isInstanceOf(UnusableDefinitionException.class)
                .hasMessage("the database has no Detent tables");

        deploy(PAYOUT);

        assertThat(tool.workflowNames()).containsExactly("payout");
        assertThat(tool.workflow("other")).isEmpty();
    }

    @Test
    void masksAValueThatASensitiveFieldNoLongerHas() {
        deploy(PAYOUT);
        error = attempt -> "unknown account " + attempt.data().get("account");
        park("a");
        StoredWorkflow workflow = deploy(PAYOUT.replace("type: string,", "type: string, sensitive: true,"));

        workflow.operator("ops", "the right one").set("a", Map.of("account", "FR-999"));

        assertThat(everythingShown(workflow)).contains("unknown account ***").doesNotContain("DE-12345", "FR-999");
    }

    @Test
    void masksTheJournalAsTheVersionThatWroteTheInstanceDoes() {
        deploy(PAYOUT);
        payouts.start("a");
        deploy(PAYOUT.replace("type: string,", "type: string, sensitive: true,") + "version: 2\n");
        payouts.fire("a", "hold");
        engines.get(0).startWorkers();

        await().until(() -> WorkflowDatabase.of(engines.get(0))
                        .workflow("payout")
                        .orElseThrow()
                        .model()
                        .version()
                == 1);

        assertThat(everythingShown(
                        WorkflowDatabase.of(engines.get(0)).workflow("payout").orElseThrow()))
                .doesNotContain("DE-12345");
    }

    @Test
    void keepsErrorsWithDifferentCodesApart() {
        StoredWorkflow workflow = deploy(PAYOUT);
        List<String> errors = List.of(
                "ORA-00001",
                "ORA-12541",
                "bank error AC01",
                "bank error AM05",
                "SQLSTATE 23505",
                "SQLSTATE 40001",
                "req-1 at 2026-01-01T10:00:00Z of 1234567",
                "req-22 at 2026-01-02T11:00:00Z of 7654321");
        error = attempt -> errors.get(attempt.id().length() - 1);

        park(IntStream.rangeClosed(1, errors.size()).mapToObj("x"::repeat).toArray(String[]::new));

        assertThat(workflow.overview().problems())
                .extracting(problem -> problem.ids().size())
                .containsExactly(2, 1, 1, 1, 1, 1, 1);
    }

    @Test
    void showsAnInstanceThatWasWrittenByAVersionWhichNoLongerLoads() {
        deploy(PAYOUT);
        payouts.start("a");
        deploy(PAYOUT + "version: 2\n");
        database.execute("UPDATE detent_version SET definition = 'states: [' WHERE version = 1");

        assertThat(fromAnotherProcess().find("a").orElseThrow().states()).containsExactly("New");
    }

    @Test
    void readsTheJournalOfAnInstanceWhoseSnapshotIsDamaged() {
        StoredWorkflow workflow = deploy(PAYOUT);
        payouts.start("a");
        database.execute("UPDATE detent_instance SET snapshot = 'oops'");

        assertThat(workflow.history("a", 10, null).items())
                .extracting(HistoryEntry::kind)
                .containsExactly(HistoryEntry.Kind.STARTED);
    }
}
