package dev.detent.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.detent.jdbc.TestDatabase;
import dev.detent.jdbc.WorkflowDatabase;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The console on PostgreSQL, by its URL, while the server turns its connections away. */
class DatabaseDownTest extends InBrowser {
    @Test
    void saysThatTheDatabaseIsDownAndRecoversByItself() {
        try (Payouts payouts = new Payouts(TestDatabase.Kind.POSTGRESQL)) {
            payouts.deploy(Payouts.YAML);
            payouts.start("a");
            String role = "console_" + UUID.randomUUID().toString().replace("-", "");
            payouts.database.execute("CREATE ROLE " + role + " NOLOGIN PASSWORD 'unspoken' IN ROLE pg_read_all_data");
            try {
                serve(Console.create()
                        .withDatabase(WorkflowDatabase.at(
                                payouts.database.url() + "&user=" + role + "&password=unspoken", true)));

                assertThat(open("instance?workflow=payout&id=a")).isEqualTo(503);
                assertThat(heading()).hasText("The database is not answering");
                assertThat(page.content()).doesNotContain("unspoken");
                checkLook("database-down");

                payouts.database.execute("ALTER ROLE " + role + " LOGIN");
                assertThat(activeStates()).hasText(new String[] {"Requested"});

                payouts.database.execute("ALTER ROLE " + role + " NOLOGIN");
                assertThat(page.getByRole(AriaRole.ALERT))
                        .hasText("The database is not answering. This page may be out of date.");
                assertThat(activeStates()).hasText(new String[] {"Requested"});
            } finally {
                payouts.database.execute("DROP ROLE " + role);
            }
        }
    }
}
