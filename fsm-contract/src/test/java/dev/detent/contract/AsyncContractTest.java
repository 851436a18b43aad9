package dev.detent.contract;

import java.util.concurrent.ForkJoinPool;

class AsyncContractTest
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
        return new AsyncDriver(ForkJoinPool.commonPool());
    }
}
