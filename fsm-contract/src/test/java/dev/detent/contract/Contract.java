package dev.detent.contract;

/** What every runtime must do. A runtime's test class implements each part, and supplies its driver. */
interface Contract {
    Driver driver();

    default Driver.Run<String, String> start(String yaml, Journal journal) {
        return driver().start(Journal.draft(yaml).compile(), journal);
    }
}
