package dev.detent.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuthorPagesTest extends InBrowser {
    private static final String REFUND = """
            workflow: refund
            data:
              amount: {type: int, min: 1}
              receipt: {type: string, default: ""}
            context: {limit: {type: int, default: 500}}
            events: {approve: {by: string, level: int}, reject: , reopen: }
            states:
              Requested:
              Rejected: {accepting: true}
              Paying: {task: {run: pay, result: {receipt: string}}}
              Refunded: {final: true}
              Expired: {final: true}
            transitions:
              - {from: Requested, on: approve, if: known() && amount <= context.limit, reason: ask a manager,
                 do: book, to: Paying}
              - {from: Requested, on: reject, to: Rejected}
              - {from: Rejected, on: reopen, to: Requested}
              - {from: Requested, after: 36h, emit: expired, to: Expired}
              - {from: Paying, done: true, set: {receipt: event.receipt}, to: Refunded}
              - {from: Paying, failed: true, to: Requested}
            rules:
              rejected for good: {never: reject .* @Refunded}
              approved first: {never: "^[^approve]* @Refunded"}
            """;

    @TempDir
    Path folder;

    private void save(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    private void show(String text) throws IOException {
        save("refund.yaml", text);
        serve(Console.create().withFiles(List.of(folder.resolve("refund.yaml"))));
        open("");
    }

    private void simulate(String amount) throws IOException {
        show(REFUND);
        link("Simulator").click();
        page.getByLabel("amount").fill(amount);
        button("Start").click();
    }

    private void approve() {
        page.locator("[name='payload.by']").fill("lead, {x}");
        page.locator("[name='payload.level']").fill("2");
        button("approve").click();
    }

    private void expectStep(int number, String state) {
        assertThat(page.locator("#position")).containsText("Step " + number + " of");
        assertThat(activeStates()).hasText(new String[] {state});
    }

    @Test
    void followsTheFileAsItIsSaved() throws IOException {
        show(REFUND);
        assertThat(region("Rules").locator(".badge")).hasText(new String[] {"Violated", "Proven"});
        checkLook("file");

        save("refund.yaml", REFUND.replace("to: Expired", "to: Expird"));
        assertThat(page.locator("article").first()).containsText("did you mean 'Expired'?");
        assertThat(page.locator(".diagram")).containsText("The latest version that compiled.");
        checkLook("file-with-errors");

        Files.delete(folder.resolve("refund.yaml"));
        assertThat(page.getByRole(AriaRole.ALERT)).containsText("no such file");

        save(
                "refund.yaml",
                REFUND.replace("reopen, to: Requested", "reopen, to: Archived")
                        .replace("  Requested:\n", "  Requested:\n  Archived: {final: true}\n"));
        assertThat(region("Rules").locator(".badge")).hasText(new String[] {"Proven", "Proven"});
        assertThat(page.locator(".canvas")).containsText("Archived");
    }

    @Test
    void playsACounterexampleStepByStep() throws IOException {
        show(REFUND);

        link("Play the counterexample").click();

        expectStep(0, "Requested");
        List<String> states = List.of("Rejected", "Requested", "Paying", "Refunded");
        for (int step = 1; step <= states.size(); step++) {
            assertThat(page.locator("#counterexample"))
                    .containsText("Counterexample: a run breaks the rule 'rejected for good'");
            page.keyboard().press("ArrowRight");
            expectStep(step, states.get(step - 1));
        }
        assertThat(page.locator("#counterexample")).containsText("This is where it shows");
        link("← Previous").click();
        expectStep(3, "Paying");
        checkLook("counterexample");
        button("pay fails").click();
        expectStep(4, "Requested");
        assertThat(page.locator("#counterexample")).hasCount(0);
    }

    @Test
    void playsTheRunOfAWarningToo() throws IOException {
        show("""
                data: {tries: {type: int, default: 0, min: 0, max: 1}}
                states: {Open: , Done: {final: true}}
                transitions: [{from: Open, on: again, set: {tries: tries + 1}}, {from: Open, on: finish, to: Done}]
                """);
        link("Play the counterexample").click();

        region("Steps").getByRole(AriaRole.LINK).last().click();

        assertThat(page.locator("#position")).containsText("'tries' must be at most 1");
    }

    @Test
    void simulatesPayloadsTaskResultsAndUndo() throws IOException {
        simulate("80");
        approve();
        expectStep(1, "Paying");
        assertThat(region("Steps")).containsText("{by: \"lead, {x}\", level: 2}");
        assertThat(region("Steps")).containsText("runs book");
        checkLook("simulator");

        page.getByLabel("receipt").fill("R-1");
        button("pay succeeds").click();
        expectStep(2, "Refunded");
        assertThat(region("Data")).containsText("receipt R-1");

        link("Undo").click();
        expectStep(1, "Paying");
        page.reload();
        assertThat(page.locator("#position")).containsText("Step 1 of 1");
    }

    @Test
    void movesTheClock() throws IOException {
        simulate("80");

        page.getByLabel("Time to wait").fill("30h");
        button("Wait").click();
        expectStep(1, "Requested");
        button("To the next timer, in 6h").click();

        expectStep(2, "Expired");
        assertThat(region("Clock")).containsText("2 Jan 2026, 17:30:00");
        assertThat(region("Steps")).containsText("emits expired");
    }

    @Test
    void setsJavaGuardsAndTheContext() throws IOException {
        simulate("900");
        approve();
        assertThat(page.locator("#position")).containsText("Refused: ask a manager");
        page.getByLabel("limit").fill("1000");
        button("Change the fields that are filled in").click();
        expectStep(2, "Requested");
        button("Make known false").click();
        expectStep(3, "Requested");
        approve();
        expectStep(4, "Requested");

        button("Make known true").click();
        expectStep(5, "Requested");
        approve();

        expectStep(6, "Paying");
    }

    @Test
    void saysWhatIsWrongWithAValueAndKeepsTheForm() throws IOException {
        simulate("0");
        assertThat(page.getByRole(AriaRole.ALERT)).containsText("'amount' must be at least 1");
        checkLook("start");
        page.getByLabel("amount").fill("1");
        button("Start").click();

        page.locator("[name='payload.by']").fill("lead");
        page.locator("[name='payload.level']").fill("two");
        button("approve").click();

        assertThat(page.getByRole(AriaRole.ALERT)).containsText("'level' must be");
        assertThat(page.locator("[name='payload.by']")).hasValue("lead");
        expectStep(0, "Requested");
    }

    @Test
    void replaysTheRunWhenTheFileIsSaved() throws IOException {
        simulate("80");
        button("reject").click();
        expectStep(1, "Rejected");

        page.getByLabel("Time to wait").fill("3d");

        save("refund.yaml", REFUND.replace("Rejected", "Declined"));

        expectStep(1, "Declined");
        assertThat(page.locator("#position")).containsText("Accepting");
        assertThat(page.getByLabel("Time to wait")).hasValue("3d");
    }

    @Test
    void keepsSensitiveValuesOutOfTheSimulatorAndItsAddress() throws IOException {
        show(REFUND.replace("by: string", "by: {type: string, sensitive: true}"));
        link("Simulator").click();
        page.getByLabel("amount").fill("5");
        button("Start").click();

        approve();

        expectStep(1, "Paying");
        assertThat(page.url() + page.content()).contains("***").doesNotContain("lead");
    }

    @Test
    void listsAFoldersFilesAndSimulatesAChild() throws IOException {
        serve(Console.create().withFiles(List.of(folder)));
        open("");
        assertThat(main()).containsText("There is no workflow here yet");
        save(
                "line.yaml",
                "{workflow: line, states: {Open: , Closed: {final: true}}, transitions: {from: Open, on: close, to:"
                        + " Closed}}");
        save("basket.yaml", """
                workflow: basket
                data: {items: {type: list, default: [first item]}}
                states: {Open: {children: {workflow: line, each: items, key: item}}, Done: {final: true}}
                transitions: {from: Open, done: true, to: Done}
                """);
        assertThat(page.locator("tbody th")).hasText(new String[] {"basket", "line"});
        checkLook("files");
        link("basket").click();
        link("Simulator").click();
        assertThat(region("Children")).containsText("first item Open");

        button("close").click();

        expectStep(1, "Done");
    }

    @Test
    void offersTheGuardsAndTheContextOfAChild() throws IOException {
        save("line.yaml", """
                context: {limit: int}
                states: {Open: , Closed: {final: true}}
                transitions: {from: Open, on: close, if: known() && context.limit > 3, to: Closed}
                """);
        show("""
                states: {Open: {children: {workflow: line}}, Done: {final: true}}
                transitions: {from: Open, done: true, to: Done}
                """);
        link("Simulator").click();
        page.getByLabel("limit").fill("4");
        button("Start").click();
        assertThat(region("Java guards")).containsText("known()");

        button("close").click();

        expectStep(1, "Done");
    }

    @Test
    void abridgesALongWaitAndRefusesAnEndlessOne() throws IOException {
        show("{states: {Open: {accepting: true}}, transitions: {from: Open, every: 1s, emit: tick}}");
        link("Simulator").click();
        button("Wait").click();
        assertThat(region("Steps")).containsText("tick, and 3,590 more");

        page.getByLabel("Time to wait").fill("900d");
        button("Wait").click();

        assertThat(page.getByRole(AriaRole.ALERT)).containsText("more than 100,000 steps");
        expectStep(1, "Open");
    }
}
