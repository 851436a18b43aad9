package dev.detent.bench.dispatch;

enum OrderState {
    CREATED,
    PAID,
    SHIPPED,
    DELIVERED,
    CANCELED
}
