package dev.detent.contract;

class SyncContractTest implements SelectionContract, CompletionContract, FailureContract, SnapshotContract {
    @Override
    public Driver driver() {
        return new SyncDriver();
    }
}
