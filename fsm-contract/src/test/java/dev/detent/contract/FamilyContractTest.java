package dev.detent.contract;

import dev.detent.jdbc.TestDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

/** Runs the contracts of children and compensation on each runtime. */
class FamilyContractTest {
    abstract static class OnRuntime implements ChildrenContract, CompensationContract {
        private FamilyFixture family;

        abstract FamilyDriver driver();

        @BeforeEach
        void open(@TempDir Path folder) {
            family = new FamilyFixture(driver(), folder);
        }

        @AfterEach
        void close() {
            if (family != null) {
                family.close();
            }
        }

        @Override
        public FamilyFixture family() {
            return family;
        }
    }

    @Nested
    class Sync extends OnRuntime {
        @Override
        FamilyDriver driver() {
            return new SyncFamilyDriver();
        }
    }

    @Nested
    class Async extends OnRuntime implements AttemptsInFlightContract {
        @Override
        FamilyDriver driver() {
            return new AsyncFamilyDriver();
        }
    }

    @Nested
    class Sqlite extends OnRuntime implements AttemptsInFlightContract {
        @Override
        FamilyDriver driver() {
            return new StoreFamilyDriver(TestDatabase.Kind.SQLITE);
        }
    }

    @Nested
    class Postgresql extends OnRuntime implements AttemptsInFlightContract {
        @Override
        FamilyDriver driver() {
            return new StoreFamilyDriver(TestDatabase.Kind.POSTGRESQL);
        }
    }

    @Nested
    class MySql extends OnRuntime implements AttemptsInFlightContract {
        @Override
        FamilyDriver driver() {
            return new StoreFamilyDriver(TestDatabase.Kind.MYSQL);
        }
    }

    @Nested
    class MariaDb extends OnRuntime implements AttemptsInFlightContract {
        @Override
        FamilyDriver driver() {
            return new StoreFamilyDriver(TestDatabase.Kind.MARIADB);
        }
    }

    @Nested
    class Kafka extends OnRuntime implements AttemptsInFlightContract {
        @Override
        FamilyDriver driver() {
            return new KafkaFamilyDriver();
        }
    }
}
