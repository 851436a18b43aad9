package dev.detent.spring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.jdbc.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

class TransactionPhasesTest {
    /** Like a manager of global transactions, this one binds no connection of the store's data source. */
    @Test
    void checksRunLastAlthoughTheTransactionBindsNoConnectionOfTheStore() {
        try (var managed = new TestDatabase(TestDatabase.Kind.SQLITE);
                var stored = new TestDatabase(TestDatabase.Kind.SQLITE)) {
            var manager = new JdbcTransactionManager(managed.pool());
            var phases = new TransactionPhases(manager, new StoreDataSource(stored.pool()));
            List<String> calls = new ArrayList<>();

            new TransactionTemplate(manager).executeWithoutResult(status -> {
                phases.runBeforeCommit(() -> calls.add("first check"));
                TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void beforeCommit(boolean isReadOnly) {
                        phases.runBeforeCommit(() -> calls.add("second check"));
                        calls.add("callback");
                    }
                });
            });

            assertThat(calls).containsExactly("callback", "first check", "second check");
        }
    }
}
