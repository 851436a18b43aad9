package dev.detent.contract;

class SyncContractTest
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
    @Override
    public Driver driver() {
        return new SyncDriver();
    }
}
