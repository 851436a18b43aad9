package dev.detent.bench.dispatch;

enum OrderEvent {
    PAY,
    SHIP,
    DELIVER,
    CANCEL,
    REOPEN
}
