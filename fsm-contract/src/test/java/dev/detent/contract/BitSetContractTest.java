package dev.detent.contract;

import dev.detent.Limit;

/** The parts of the contract that regions and history matter to, with every such chart on bit sets. */
class BitSetContractTest
        implements SelectionContract, CompletionContract, FailureContract, StatechartContract, DeferralContract {
    @Override
    public Driver driver() {
        return new SyncDriver();
    }

    @Override
    public Driver.Run<String, String> start(String yaml, Journal journal) {
        return driver().start(Journal.draft(yaml).limit(Limit.TABLE_ROWS, 1).compile(), journal);
    }
}
