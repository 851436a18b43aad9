package dev.detent.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.ColorScheme;
import dev.detent.jdbc.TestDatabase;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OperatorPagesTest extends InBrowser {
    private Payouts payouts;

    @BeforeEach
    void startService() {
        payouts = new Payouts(TestDatabase.Kind.SQLITE);
        serve(payouts.console());
    }

    @AfterEach
    void stopService() {
        if (payouts != null) {
            payouts.close();
        }
    }

    private Locator ids() {
        return page.locator("tbody th");
    }

    @Test
    void saysThatThereIsNothingYet() {
        open("");
        assertThat(main()).containsText("No workflow has been deployed yet");
        checkLook("no-workflows");

        payouts.deploy(Payouts.YAML);

        assertThat(main()).containsText("All is well.");
        link("payout").click();
        link("Search instances").click();
        assertThat(main()).containsText("There are no instances yet");
        checkLook("no-instances");
    }

    @Test
    void putsTroubleFirst() {
        payouts.deploy(Payouts.YAML);
        payouts.start("late", "hold");
        payouts.park("unknown account " + Payouts.ACCOUNT, "a");
        payouts.park("the bank is closed", "b", "c", "d", "e");
        payouts.clock.advance(Duration.ofDays(31));

        open("");

        assertThat(page.locator(".trouble h3")).hasText(new String[] {
            "Parked tasks send", "Parked tasks send", "Overdue timers after 30d", "Undelivered messages released"
        });
        assertThat(page.locator(".trouble pre")).hasText(new String[] {"the bank is closed", "unknown account ***"});
        assertThat(region("Workflows").locator("tbody tr").last())
                .hasText(Pattern.compile("payout\\s+6\\s+6\\s+0\\s+5\\s+v1\\s+no workers"));
        assertThat(link("Retry…")).hasCount(0);
        checkLook("overview");
        link("All 4").click();
        assertThat(region("Instances").getByRole(AriaRole.LINK)).hasText(new String[] {"b", "c", "d", "e"});
        checkLook("problem");
    }

    @Test
    void showsLiveCountsOnTheDiagramThatLeadToTheInstances() {
        payouts.deploy(Payouts.YAML);
        payouts.start("a", "hold");
        payouts.start("b");
        open("workflow?workflow=payout");
        assertThat(page.locator(".count")).hasText(new String[] {"1 · 2 d", "1 · 2 d"});
        checkLook("workflow");
        button("Zoom in").click();
        String zoomed = page.locator(".canvas svg").getAttribute("viewBox");

        payouts.start("c", "hold");

        assertThat(page.locator(".count")).hasText(new String[] {"1 · 2 d", "2 · 2 d"});
        assertThat(page.locator(".canvas svg")).hasAttribute("viewBox", zoomed);
        assertThat(button("Zoom in")).isFocused();
        button("Fit").click();
        page.locator("[data-state='1']").click();
        assertThat(ids()).hasText(new String[] {"a", "c"});
    }

    @Test
    void pansAndZoomsByPointerAndByKeyboard() {
        payouts.deploy(Payouts.YAML);
        payouts.start("a");
        open("workflow?workflow=payout");
        Locator state = page.locator("[data-state='0'] rect");
        BoundingBox fitted = state.boundingBox();

        page.mouse().move(fitted.x + 10, fitted.y + 20);
        page.mouse().down();
        page.mouse().move(fitted.x + 50, fitted.y + 20);
        page.mouse().up();
        assertThat(state.boundingBox().x).isCloseTo(fitted.x + 40, within(1.0));
        page.locator(".canvas").press("ArrowRight");
        assertThat(state.boundingBox().x).isCloseTo(fitted.x - 20, within(1.0));
        page.keyboard().press("+");
        assertThat(state.boundingBox().width).isCloseTo(fitted.width * 1.3, within(1.0));
        page.keyboard().press("0");
        assertThat(state.boundingBox().x).isCloseTo(fitted.x, within(1.0));
    }

    @Test
    void searchesWithEveryFilterAndKeepsThemInTheAddress() {
        payouts.deploy(Payouts.YAML);
        payouts.start("small", Map.of("amount", 5), "hold");
        payouts.start("large", Map.of("amount", 700), "hold");
        payouts.start("requested", Map.of("amount", 700));
        payouts.clock.advance(Duration.ofHours(3));
        payouts.start("recent", Map.of("amount", 700), "hold");
        payouts.park("closed", "parked");
        payouts.store.operator("ops", "to look at it").pause("small");
        open("instances?workflow=payout");

        page.getByLabel("Tag").selectOption("waiting");
        page.getByLabel("There for at least").fill("2h");
        button("Search").click();
        assertThat(ids()).hasText(new String[] {"large", "requested", "small"});
        page.getByLabel("State").selectOption("Held");
        page.getByLabel("Field").selectOption("amount");
        page.getByLabel("Comparison").selectOption(">=");
        page.getByLabel("Value").fill("100");
        page.keyboard().press("Enter");

        assertThat(ids()).hasText(new String[] {"large"});
        assertThat(page.url())
                .endsWith("instances?workflow=payout&state=Held&tag=waiting&olderThan=2h&where=amount%3E%3D100");
        checkLook("search");
        link("Remove amount >= 100").click();
        page.getByLabel("Paused").check();
        button("Search").click();
        assertThat(ids()).hasText(new String[] {"small"});
        link("Clear").click();
        page.getByLabel("Parked").check();
        button("Search").click();
        assertThat(ids()).hasText(new String[] {"parked"});
    }

    @Test
    void keepsASensitiveFilterOutOfTheAddressAndThePage() {
        payouts.deploy(Payouts.YAML);
        payouts.start("wanted");
        payouts.start("other", Map.of("account", "FR76"));
        open("instances?workflow=payout");

        page.getByLabel("Field").selectOption("account");
        page.getByLabel("Value").fill(Payouts.ACCOUNT);
        button("Search").click();

        assertThat(ids()).hasText(new String[] {"wanted"});
        assertThat(page.url() + page.content()).contains("account = ***").doesNotContain(Payouts.ACCOUNT);
    }

    @Test
    void pagesThroughTheMatchesAndCountsThemWhenAsked() {
        payouts.deploy(Payouts.YAML);
        IntStream.range(100, 152).forEach(number -> payouts.start("p" + number));
        open("instances?workflow=payout");

        link("Count all").click();
        assertThat(page.locator("#total")).hasText("52 instances");
        link("Next page").click();

        assertThat(ids()).hasText(new String[] {"p150", "p151"});
    }

    @Test
    void saysWhyASearchCannotBeMade() {
        payouts.deploy(Payouts.YAML);

        assertThat(open("instances?workflow=payout&olderThan=soon")).isEqualTo(400);
        assertThat(page.getByRole(AriaRole.ALERT)).containsText("'soon' is not a duration");
        assertThat(page.getByLabel("There for at least")).hasValue("soon");
        open("instances?workflow=payout&state=Hled");
        assertThat(page.getByRole(AriaRole.ALERT)).containsText("did you mean 'Held'?");
    }

    @Test
    void showsWhereAnInstanceIsAndHowItGotThere() {
        payouts.deploy(Payouts.YAML);
        payouts.park("unknown account " + Payouts.ACCOUNT, "a");
        open("");

        page.getByLabel("Find an instance by its id").fill(" a ");
        page.keyboard().press("Enter");

        assertThat(activeStates()).hasText(new String[] {"Sending"});
        assertThat(region("Errors").locator("pre")).hasText(new String[] {"unknown account ***"});
        assertThat(region("Pending work").locator("li")).containsText(new String[] {"Task send", "Message released"});
        assertThat(region("Data")).containsText("account ***");
        assertThat(region("Journal").locator("li strong"))
                .hasText(new String[] {"Started", "release", "attempt 1 of 1 at 'send' failed", "failed:send"});
        assertThat(page.locator("#position time"))
                .containsText(DateTimeFormatter.ofPattern("HH:mm:ss")
                        .format(payouts.clock.instant().atZone(ZoneId.of("Asia/Kolkata"))));
        assertThat(page.content()).doesNotContain(Payouts.ACCOUNT, "Move…");
        checkLook("instance");
    }

    @Test
    void saysWhyEachEventWouldBeRefused() {
        payouts.deploy(Payouts.YAML);
        payouts.start("a", Map.of("amount", 900), "hold");

        open("instance?workflow=payout&id=a");

        assertThat(region("If an event came now").locator("li")).hasText(new String[] {
            "release Refused it is over the limit",
            "hold Refused 'Held' does not take 'hold'",
            "audit Refused 'Held' does not take 'audit'"
        });
    }

    @Test
    void leadsFromAParentToItsChildAndBack() {
        payouts.deploy(Payouts.YAML);
        payouts.start("a", "audit");
        open("instance?workflow=payout&id=a");

        region("Children").getByRole(AriaRole.LINK).click();
        assertThat(activeStates()).hasText(new String[] {"Open"});
        region("Parent").getByRole(AriaRole.LINK).click();

        assertThat(activeStates()).hasText(new String[] {"Auditing"});
    }

    @Test
    void showsTheEndOfALongJournalFirst() {
        payouts.deploy(Payouts.YAML);
        payouts.start("a");
        IntStream.rangeClosed(1, 130)
                .forEach(amount -> payouts.store.operator("ops", "again").set("a", Map.of("amount", 100 + amount)));
        Locator entries = region("Journal").locator(".timeline > li");

        open("instance?workflow=payout&id=a");

        assertThat(entries).hasCount(100);
        assertThat(entries.last()).containsText("rev 130");
        link("Earlier entries").click();
        assertThat(entries.first()).containsText("Started");
    }

    @Test
    void saysWhatIsMissing() {
        payouts.deploy(Payouts.YAML);

        assertThat(open("instance?workflow=payout&id=b")).isEqualTo(404);
        assertThat(heading()).hasText("There is no such instance");
        checkLook("no-such-instance");
        assertThat(open("workflow?workflow=other")).isEqualTo(404);
        assertThat(open("find?id=b")).isEqualTo(404);
        checkLook("find");
        assertThat(open("elsewhere")).isEqualTo(404);
        assertThat(open("instance?workflow=payout")).isEqualTo(400);
    }

    @Test
    void remembersTheThemeThatTheReaderChose() {
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        open("");
        assertThat(page.locator("body")).hasCSS("background-color", "rgb(15, 18, 24)");

        button("Switch between light and dark").click();
        page.reload();

        assertThat(page.locator("body")).hasCSS("background-color", "rgb(245, 246, 248)");
    }

    @Test
    void showsTheLatestStepAfterManyRefusals() {
        payouts.deploy(Payouts.YAML);
        payouts.start("a", Map.of("amount", 900));
        IntStream.range(0, 310).forEach(key -> payouts.store.fireOnce("a", "key-" + key, "release"));
        payouts.store.fire("a", "hold");

        open("instance?workflow=payout&id=a");

        assertThat(region("Journal").locator(".timeline > li").last()).containsText("Held");
        assertThat(link("From the start")).isVisible();
    }

    @Test
    void findsAValueThatBeginsLikeASign() {
        payouts.deploy(Payouts.YAML);
        payouts.start("a", Map.of("seller", "\\=x"));
        payouts.start("b", Map.of("seller", "=x"));
        for (String id : List.of("a", "b")) {
            open("instances?workflow=payout");
            page.getByLabel("Value").fill((String) payouts.find(id).data().get("seller"));
            button("Search").click();
            assertThat(ids()).hasText(new String[] {id});
        }
    }
}
