package dev.detent.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import dev.detent.jdbc.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ActionsTest extends InBrowser {
    private Payouts payouts;

    @BeforeEach
    void startService() {
        payouts = new Payouts(TestDatabase.Kind.SQLITE);
        payouts.deploy(Payouts.YAML);
        serve(payouts.console().withWrites());
    }

    @AfterEach
    void stopService() {
        if (payouts != null) {
            payouts.close();
        }
    }

    private void begin(String id, String action) {
        open("instance?workflow=payout&id=" + id);
        link(action + "…").click();
    }

    private void sign() {
        page.getByLabel("Reason").fill("as agreed");
        page.getByLabel("Your name").fill("ops");
    }

    private void review() {
        sign();
        button("Review").click();
    }

    private void confirm(String participle) {
        button("Confirm").click();
        assertThat(page.getByRole(AriaRole.STATUS)).hasText("The instance was " + participle + ".");
    }

    @Test
    void retriesParkedWork() {
        payouts.park("the bank is closed", "a");
        begin("a", "Retry");
        review();
        assertThat(main()).containsText("1 parked item");
        assertThat(payouts.actionsOn("a")).isEmpty();

        confirm("retried");

        payouts.engine.runDueWork();
        assertThat(payouts.find("a").state()).isEqualTo("Paid");
        assertThat(payouts.actionsOn("a")).containsExactly("RETRIED ops: as agreed");
    }

    @Test
    void movesAnInstanceAfterSayingWhichRuleThatBypasses() {
        payouts.start("a");
        begin("a", "Move");
        page.getByLabel("Paid").check();
        checkLook("move");
        review();
        assertThat(main()).containsText("This bypasses the rule released first.");
        checkLook("confirmation");

        button("Back").click();
        assertThat(page.getByLabel("Paid")).isChecked();
        button("Review").click();
        confirm("moved");

        assertThat(activeStates()).hasText(new String[] {"Paid"});
        assertThat(payouts.actionsOn("a")).containsExactly("MOVED ops: as agreed");
    }

    @Test
    void changesOnlyTheFieldsThatWereEditedAndShowsNoSensitiveValue() {
        payouts.start("a", Map.of("seller", "carriage\rreturn"));
        begin("a", "Change data");
        assertThat(page.content()).doesNotContain(Payouts.ACCOUNT);
        page.getByLabel("New value of account").fill("FR7630006000");
        page.getByLabel("New value of amount").fill(" 20");
        checkLook("set");
        review();
        assertThat(main()).containsText("amount 10 → 20");
        assertThat(page.content()).doesNotContain(Payouts.ACCOUNT, "FR7630006000");

        confirm("changed");

        assertThat(payouts.find("a").data())
                .isEqualTo(Map.of("seller", "carriage\rreturn", "account", "FR7630006000", "amount", 20L, "note", ""));
        assertThat(page.content()).doesNotContain(Payouts.ACCOUNT, "FR7630006000");
    }

    @Test
    void keepsTheFormWhenAnActionIsRefused() {
        payouts.start("a");
        begin("a", "Change data");
        page.getByLabel("New value of amount").fill("5000");

        review();

        assertThat(page.getByRole(AriaRole.ALERT)).containsText("'amount' must be at most 1000");
        assertThat(page.getByLabel("New value of amount")).hasValue("5000");
        assertThat(page.getByLabel("Reason")).hasValue("as agreed");
        assertThat(payouts.actionsOn("a")).isEmpty();
    }

    @Test
    void pausesResumesAndCancelsByKeyboardAlone() {
        payouts.start("a");
        open("instance?workflow=payout&id=a");
        for (String action : List.of("Pause", "Resume", "Cancel")) {
            tabTo(link(action + "…"));
            page.keyboard().press("Enter");
            tabTo(page.getByLabel("Reason"));
            page.keyboard().type("as agreed");
            page.keyboard().press("Tab");
            page.keyboard().type("ops");
            page.keyboard().press("Enter");
            tabTo(button("Confirm"));
            page.keyboard().press("Enter");
            assertThat(page.getByRole(AriaRole.STATUS)).isVisible();
        }

        assertThat(heading()).containsText("Canceled");
        assertThat(payouts.actionsOn("a"))
                .containsExactly("PAUSED ops: as agreed", "RESUMED ops: as agreed", "CANCELED ops: as agreed");
    }

    private void tabTo(Locator control) {
        for (int presses = 0;
                presses < 30 && !(Boolean) control.evaluate("own => own === document.activeElement");
                presses++) {
            page.keyboard().press("Tab");
        }
        assertThat(control).isFocused();
    }

    @Test
    void doesNothingToAnInstanceThatHasChangedSinceItWasShown() {
        payouts.start("a");
        begin("a", "Cancel");
        review();
        payouts.store.fire("a", "hold");

        button("Confirm").click();

        assertThat(heading()).hasText("The instance has changed");
        assertThat(payouts.find("a").isCanceled()).isFalse();
        checkLook("stale");
    }

    @Test
    void repairsAStrandedInstance() {
        payouts.start("a", "hold");
        payouts.deploy(Payouts.YAML.replace("Held", "Waiting") + "version: 2\n");
        payouts.engine.runDueWork();
        open("workflow?workflow=payout");
        assertThat(region("States")).containsText("Held Not in v2");
        link("a").click();
        assertThat(main()).containsText("Version 2 cannot restore this instance");
        link("Move…").click();
        page.getByLabel("Requested").check();
        review();

        confirm("moved");

        assertThat(payouts.find("a").state()).isEqualTo("Requested");
    }

    @Test
    void retriesTheInstancesOfOneErrorAndNoOthers() {
        payouts.park("the bank is closed", "a", "b");
        payouts.park("unknown account", "c");
        open("");
        link("Retry…").first().click();
        assertThat(region("What this will touch").getByRole(AriaRole.LINK)).hasText(new String[] {"a", "b"});
        payouts.park("the bank is closed", "later");
        sign();

        button("Retry 2 instances").click();

        assertThat(heading()).hasText("2 instances were retried");
        payouts.engine.runDueWork();
        assertThat(Stream.of("a", "b", "c", "later").map(id -> payouts.find(id).state()))
                .containsExactly("Paid", "Paid", "Sending", "Sending");
    }

    @Test
    void touchesOnlyTheMatchesOfAQueryThatWereShownAndHaveNotChanged() {
        Stream.of("a", "b", "changed").forEach(payouts::start);
        payouts.start("finished", "release");
        payouts.start("other", Map.of("seller", "south"));
        open("instances?workflow=payout&where=seller%3Dnorth");
        link("Cancel…").click();
        assertThat(region("What this will touch")).containsText("seller = north Requested 3 instances");
        checkLook("bulk");
        payouts.store.fire("changed", "hold");
        payouts.start("later");
        sign();

        button("Cancel 3 instances").click();

        assertThat(heading()).hasText("2 instances were canceled");
        assertThat(region("1 skipped")).containsText("it has revision 1, and the action was meant for revision 0");
        assertThat(Stream.of("a", "b", "changed", "finished", "other", "later")
                        .filter(id -> payouts.find(id).isCanceled()))
                .containsExactly("a", "b");
        checkLook("bulk-report");
    }

    @Test
    void pausesResumesAndRetriesAWholeQuery() {
        payouts.start("a");
        payouts.park("the bank is closed", "b");
        for (String action : List.of("Pause 2 instances", "Resume 2 instances", "Retry 1 instance")) {
            open("instances?workflow=payout");
            link(action.split(" ")[0] + "…").click();
            sign();
            button(action).click();
            assertThat(page.getByRole(AriaRole.STATUS)).containsText("None was skipped.");
        }

        assertThat(payouts.actionsOn("b"))
                .containsExactly("PAUSED ops: as agreed", "RESUMED ops: as agreed", "RETRIED ops: as agreed");
        open("bulk?workflow=payout&action=resume");
        assertThat(heading()).hasText("There is nothing to resume");
    }

    @Test
    void showsNamesIdsDataAndErrorsAsText() {
        String markup = "\"'><img src=x onerror=alert(1)></textarea></title>&amp;";
        String id = "../?a=b&c#%2F +\n" + markup;
        String state = "<b onmouseover=alert(1)>&'";
        payouts.deploy(Payouts.YAML.replace("Held", '"' + state + '"') + "version: 2\n");
        payouts.error = markup;
        payouts.start(id, Map.of("note", "\n" + markup + "\nend", "seller", markup), "hold", "release");
        open("");
        assertThat(page.locator(".trouble pre")).hasText(markup);
        link("Retry…").click();
        sign();
        button("Retry 1 instance").click();
        open("workflow?workflow=payout");
        assertThat(page.locator("[data-state='1'] text")).hasText(state);
        link("Sending").click();
        page.locator("tbody a").click();
        link("Change data…").click();
        page.getByLabel("Change note").check();
        page.getByLabel("New value of seller").fill(markup + "!");
        page.getByLabel("Reason").fill(markup);
        page.getByLabel("Your name").fill(markup);
        button("Review").click();

        confirm("changed");

        assertThat(page.title()).contains(markup);
        assertThat(main().locator("img, b")).hasCount(0);
        assertThat(payouts.find(id).data())
                .containsEntry("note", "\n" + markup + "\nend")
                .containsEntry("seller", markup + "!");
        assertThat(payouts.actionsOn(id)).containsExactly("RETRIED ops: as agreed", "SET " + markup + ": " + markup);
        checkLook("markup");
    }

    @Test
    void skipsAnInstanceOfAProblemThatHasSinceBeenParkedAgain() {
        payouts.park("the bank is closed", "a", "b");
        open("");
        link("Retry…").click();
        payouts.error = "this may have been paid already";
        Stream.of("hold", "release")
                .forEach(event -> payouts.store.fire("b", event).orThrow());
        payouts.engine.runDueWork();
        sign();

        button("Retry 2 instances").click();

        assertThat(heading()).hasText("1 instance was retried");
        assertThat(payouts.actionsOn("b")).isEmpty();
    }

    @Test
    void leavesOutAnInstanceOfAProblemThatHasOtherParkedWork() {
        payouts.deploy("""
                workflow: payout
                version: 2
                data: {account: string}
                states: {Both: {parallel: true, states: {Mail: {task: send}, Card: {task: charge}}}}
                """);
        payouts.error = "down";
        payouts.start("a");
        open("");

        link("Retry…").first().click();

        assertThat(main()).containsText("1 instance left out.");
        assertThat(heading()).hasText("There is nothing to retry");
    }

    @Test
    void takesNoActionAgainOnAReloadOrOnGoingBack() {
        payouts.start("a");
        open("bulk?workflow=payout&action=pause");
        sign();
        button("Pause 1 instance").click();
        assertThat(heading()).hasText("1 instance was paused");
        page.waitForLoadState();
        payouts.store.operator("other", "it is fine").resume("a");

        page.reload();

        assertThat(heading()).hasText("Pause 1 instance");
        begin("a", "Cancel");
        review();
        page.waitForLoadState();
        confirm("canceled");
        page.goBack();
        assertThat(heading()).hasText("The instance has changed");
        assertThat(payouts.actionsOn("a"))
                .containsExactly("PAUSED ops: as agreed", "RESUMED other: it is fine", "CANCELED ops: as agreed");
    }

    @Test
    void cancelsNoInstanceThatHasBeenPausedMeanwhile() {
        Stream.of("a", "b").forEach(payouts::start);
        begin("a", "Cancel");
        review();
        payouts.store.operator("other", "wait").pause("a");
        button("Confirm").click();
        assertThat(heading()).hasText("The instance has changed");

        open("bulk?workflow=payout&action=cancel");
        payouts.store.operator("other", "wait").pause("b");
        sign();
        button("Cancel 2 instances").click();

        assertThat(region("1 skipped")).containsText("b it has been paused meanwhile");
        assertThat(Stream.of("a", "b").filter(id -> payouts.find(id).isCanceled()))
                .containsExactly("a");
    }
}
