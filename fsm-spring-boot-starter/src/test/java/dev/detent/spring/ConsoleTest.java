package dev.detent.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.console.ConsoleServlet;
import dev.detent.jdbc.HistoryEntry;
import dev.detent.jdbc.TestDatabase;
import dev.detent.jdbc.WorkflowEngine;
import dev.detent.spring.shop.Purchase;
import dev.detent.spring.shop.Purchases;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.Principal;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.context.annotation.Bean;
import org.springframework.security.web.csrf.CsrfFilter;
import org.springframework.security.web.csrf.HttpSessionCsrfTokenRepository;

/** The console within the shop, behind Spring Security's CSRF filter. */
@Timeout(180)
class ConsoleTest {
    private static final String CANCEL =
            "/ops/flows/action?workflow=order-parcel&id=p%2F%C3%A4&action=cancel&revision=0";

    private final HttpClient client =
            HttpClient.newBuilder().cookieHandler(new CookieManager()).build();
    private RunningShop shop;

    /** Signs each request in as the user of its header, whose name is also their role. */
    static class SignIn {
        @Bean
        Filter signIn() {
            return (request, response, chain) -> chain.doFilter(
                    new HttpServletRequestWrapper((HttpServletRequest) request) {
                        @Override
                        public Principal getUserPrincipal() {
                            return () -> getHeader("User");
                        }

                        @Override
                        public boolean isUserInRole(String role) {
                            return role.equals(getHeader("User"));
                        }
                    },
                    response);
        }

        @Bean
        Filter csrf() {
            return new CsrfFilter(new HttpSessionCsrfTokenRepository());
        }
    }

    static class WithRule extends SignIn {
        @Bean
        ConsoleAccessRule rule() {
            return request -> ConsoleServlet.Access.WRITE;
        }
    }

    private void start(Class<?> configuration, String... properties) {
        shop = new RunningShop(
                TestDatabase.Kind.SQLITE,
                configuration,
                Stream.concat(
                                Stream.of(
                                        "server.port=0",
                                        "server.address=127.0.0.1",
                                        "detent.workers.enabled=false",
                                        "logging.level.root=OFF"),
                                Stream.of(properties))
                        .toArray(String[]::new));
    }

    @AfterEach
    void stop() {
        if (shop != null) {
            shop.close();
        }
    }

    /** A request without a form is a GET. */
    private HttpResponse<String> send(String user, String path, String form) throws Exception {
        String port = shop.context.getEnvironment().getProperty("local.server.port");
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header("User", user);
        if (form != null) {
            request.header("Content-Type", "application/x-www-form-urlencoded")
                    .POST(HttpRequest.BodyPublishers.ofString(form));
        }
        return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private static String hiddenField(String name, String page) {
        return "&" + name + "="
                + Pattern.compile("name=\"" + name + "\" value=\"([^\"]+)")
                        .matcher(page)
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1);
    }

    @Test
    void letsItsRoleInAndWritesTheUserInTheJournal() throws Exception {
        start(
                SignIn.class,
                "detent.console.enabled=true",
                "detent.console.role=ops",
                "detent.console.allow-writes=true",
                "detent.console.path=ops/flows/");
        var parcels =
                shop.context.getBean(WorkflowEngine.class).store("order-parcel").orElseThrow();
        shop.context.getBean(Purchases.class).save(new Purchase("p/ä"));
        parcels.start("p/ä");

        assertThat(send("guest", "/ops/flows/", null).statusCode()).isEqualTo(403);
        assertThat(send("ops", "/ops/flows", null).headers().firstValue("Location"))
                .contains("flows/");
        assertThat(send("ops", "/ops/flows/", null).body()).contains("order-parcel");
        assertThat(send("ops", "/ops/flows/assets/htmx.min.js", null).body()).contains("htmx");

        String page = send("ops", CANCEL, null).body();
        String form = "stage=confirm&actor=another&reason=doppelt+f%C3%BCr+uns" + hiddenField("_csrf", page);
        assertThat(send("ops", CANCEL, form).statusCode()).isEqualTo(403);
        assertThat(send("guest", CANCEL, form + hiddenField("csrf", page)).statusCode())
                .isEqualTo(403);
        assertThat(send("ops", CANCEL, form + hiddenField("csrf", page)).statusCode())
                .isEqualTo(303);

        assertThat(parcels.queries().history("p/ä", 10, null).items())
                .filteredOn(entry -> entry.kind() == HistoryEntry.Kind.CANCELED)
                .extracting(entry ->
                        entry.actor().orElseThrow() + ": " + entry.reason().orElseThrow())
                .containsExactly("ops: doppelt für uns");
    }

    @Test
    void isReadOnlyByDefaultWhateverTheRuleSays() throws Exception {
        start(WithRule.class, "detent.console.enabled=true");

        assertThat(send("ops", "/detent/", null).body()).contains("Read-only");
        assertThat(send("ops", CANCEL.replace("/ops/flows", "/detent"), null).statusCode())
                .isEqualTo(403);
    }

    @Test
    void asksAGuardThatReadsItsEntityLazily() throws Exception {
        start(WithRule.class, "detent.console.enabled=true");
        shop.context.getBean(Purchases.class).save(new Purchase("empty"));
        shop.orders.start("empty");

        assertThat(send("ops", "/detent/instance?workflow=order&id=empty", null).body())
                .contains("the order is empty");
    }

    @Test
    void isOffUntilItIsEnabled() throws Exception {
        start(WithRule.class);

        assertThat(send("ops", "/detent/", null).statusCode()).isEqualTo(404);
    }

    @Test
    void refusesToStartWithoutAnAccessRule() {
        assertThatThrownBy(() -> start(SignIn.class, "detent.console.enabled=true", "detent.console.role= "))
                .hasStackTraceContaining("The console is enabled with no access rule.");
    }

    @Test
    void refusesToStartWhereItCannotBeServed() {
        assertThatThrownBy(() ->
                        start(SignIn.class, "detent.console.enabled=true", "spring.main.web-application-type=none"))
                .hasStackTraceContaining("it needs a servlet web application with dev.detent:fsm-console");
    }
}
