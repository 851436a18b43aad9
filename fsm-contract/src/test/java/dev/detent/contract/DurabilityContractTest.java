package dev.detent.contract;

import dev.detent.jdbc.TestDatabase;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;

/** Runs the promises about upgrades, outages and retries on every runtime. */
class DurabilityContractTest {
    interface Promises
            extends TimerUpgradeContract,
                    MissedRoundsContract,
                    VersionChangeContract,
                    TaskKeyContract,
                    DeadlineContract,
                    SentEventsContract,
                    TypedValuesContract {}

    abstract static class OnAStore implements Promises, ParkedTaskContract {
        private final StoreDriver driver;

        OnAStore(TestDatabase.Kind kind, StoreDriver.Calls calls) {
            driver = new StoreDriver(kind, calls);
        }

        @Override
        public Driver driver() {
            return driver;
        }

        @AfterEach
        void close() {
            driver.close();
        }
    }

    @Nested
    class Sync implements Promises, ParkedTaskContract {
        @Override
        public Driver driver() {
            return new SyncDriver();
        }
    }

    @Nested
    class Async implements Promises, ParkedTaskContract {
        @Override
        public Driver driver() {
            return new AsyncDriver(ForkJoinPool.commonPool());
        }
    }

    @Nested
    class Sqlite extends OnAStore {
        Sqlite() {
            super(TestDatabase.Kind.SQLITE, StoreDriver.Calls.ASYNC);
        }
    }

    @Nested
    class MySql extends OnAStore {
        MySql() {
            super(TestDatabase.Kind.MYSQL, StoreDriver.Calls.ASYNC);
        }
    }

    @Nested
    class MariaDb extends OnAStore {
        MariaDb() {
            super(TestDatabase.Kind.MARIADB, StoreDriver.Calls.BLOCKING);
        }
    }

    @Nested
    class Postgresql extends OnAStore {
        Postgresql() {
            super(TestDatabase.Kind.POSTGRESQL, StoreDriver.Calls.BLOCKING);
        }
    }

    @Nested
    class Kafka implements Promises, ParkedTaskContract {
        private final KafkaDriver driver = new KafkaDriver();

        @Override
        public Driver driver() {
            return driver;
        }

        @AfterEach
        void close() {
            driver.close();
        }
    }
}
