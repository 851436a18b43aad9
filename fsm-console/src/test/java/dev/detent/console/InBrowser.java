package dev.detent.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/**
 * Gives each test a page in Chromium, and fails the test if a script fails or anything is asked of another server. The
 * browser is the one that the property {@code detent.chromium} names, or else the one on the path. Without either, the
 * tests are skipped.
 */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
abstract class InBrowser {
    private static final int PATIENCE_MILLIS = 30_000;
    private static final int WIDE = 1360;
    private static final int NARROW = 390;

    /** The browser ends with the JVM, when its driver's input closes. */
    private static Browser browser;

    Page page;
    ConsoleServer server;

    private BrowserContext context;
    private final List<String> complaints = new ArrayList<>();

    private static Browser browser() {
        if (browser == null) {
            Optional<Path> program = Optional.ofNullable(System.getProperty("detent.chromium"))
                    .map(Path::of)
                    .or(() -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                            .map(folder -> Path.of(folder, "chromium"))
                            .filter(Files::isExecutable)
                            .findFirst());
            assumeTrue(program.isPresent(), "chromium is not installed");
            PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
            browser = Playwright.create(
                            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(program.get())
                            .setArgs(List.of(
                                    "--disable-gpu",
                                    "--disable-quic",
                                    "--disable-background-networking",
                                    "--disable-component-update",
                                    "--disable-sync")));
        }
        return browser;
    }

    @BeforeEach
    void openPage() {
        context = browser()
                .newContext(new Browser.NewContextOptions()
                        .setViewportSize(WIDE, 860)
                        .setLocale("en-GB")
                        .setTimezoneId("Asia/Kolkata"));
        page = context.newPage();
        page.setDefaultTimeout(PATIENCE_MILLIS);
        page.onPageError(complaints::add);
        page.onDialog(dialog -> complaints.add("a dialog: " + dialog.message()));
        page.onConsoleMessage(message -> {
            if (message.type().equals("error") && !message.text().startsWith("Failed to load resource")) {
                complaints.add(message.text());
            }
        });
        page.onRequest(request -> {
            if (!request.url().startsWith("http://127.0.0.1:")) {
                complaints.add("a request for " + request.url());
            }
        });
    }

    @AfterEach
    void closePage() {
        if (context != null) {
            context.close();
        }
        if (server != null) {
            server.close();
        }
        assertThat(complaints).isEmpty();
    }

    void serve(Console console) {
        server = console.serve(0);
    }

    /** Opens a page of the console, and returns the answer's status. */
    int open(String address) {
        return page.navigate(server.address() + address).status();
    }

    Locator main() {
        return page.getByRole(AriaRole.MAIN);
    }

    Locator link(String name) {
        return page.getByRole(
                AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator region(String name) {
        return page.getByRole(AriaRole.REGION, new Page.GetByRoleOptions().setName(name));
    }

    Locator heading() {
        return page.locator("h1");
    }

    /** Returns the names of the states that the diagram shows as active. */
    Locator activeStates() {
        return page.locator(".canvas .active > text:first-of-type");
    }

    /**
     * Checks that the page fits a wide and a narrow window, and that its controls have labels. With the property {@code
     * detent.screenshots}, saves its pictures in both themes under the name.
     */
    void checkLook(String name) {
        for (int width : List.of(NARROW, WIDE)) {
            page.setViewportSize(width, 860);
            for (ColorScheme scheme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
                page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
                if (Boolean.getBoolean("detent.screenshots")) {
                    page.screenshot(new Page.ScreenshotOptions()
                            .setFullPage(true)
                            .setPath(Path.of(
                                    "target",
                                    "screenshots",
                                    name + "-" + width + "-" + scheme.name().toLowerCase(Locale.ROOT) + ".png")));
                }
            }
            assertThat(page.evaluate("document.documentElement.scrollWidth"))
                    .as("the width of %s", name)
                    .isEqualTo(width);
        }
        assertThat(page.evaluate("""
                        [...document.querySelectorAll('input:not([type=hidden]), select, textarea')]
                            .filter(control => !control.labels.length && !control.ariaLabel)
                            .map(control => control.name)"""))
                .as("the controls of %s that have no label", name)
                .isEqualTo(List.of());
    }
}
