package dev.detent.contract;

import org.junit.jupiter.api.AfterEach;

class KafkaContractTest
        implements SelectionContract,
                CompletionContract,
                FailureContract,
                JavaCodeContract,
                SnapshotContract,
                DataContract,
                StatechartContract,
                TimerContract,
                TaskContract,
                DeferralContract,
                MetricsContract,
                LoggingContract {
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
