package dev.detent.bench.durable;

import java.util.Locale;

/** The console's pages, each with a text that shows that it has what was asked for. */
enum ConsolePage {
    OVERVIEW("", "the mail server is down"),
    WORKFLOW("workflow?workflow=request", "data-count"),
    SEARCH("instances?workflow=request&state=Review&where=approver%3Duser7", "r70-"),
    COUNT("instances?workflow=request&state=Approved&count=true", " instances</strong>"),
    INSTANCE("instance?workflow=request&id=r1-7", "parked after"),
    PROBLEM("problem?workflow=request&problem=parked-task-send&like=r1-7", "r1-1"),
    ACTION("action?workflow=request&id=r0-7&action=move&revision=0", "Move it to"),
    BULK("bulk?workflow=request&action=retry", "What this will touch");

    final String address;
    final String proof;

    ConsolePage(String address, String proof) {
        this.address = address;
        this.proof = proof;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
