package dev.detent.examples;

/** A service's own entity. The entity stores its status, and the workflow has the rules. */
final class Order {
    enum Status {
        CREATED,
        PAID,
        SHIPPED,
        DELIVERED,
        CANCELED
    }

    enum Event {
        PAY,
        SHIP,
        DELIVER,
        CANCEL
    }

    private final boolean inStock;
    private Status status = Status.CREATED;
    private boolean charged;

    Order(boolean inStock) {
        this.inStock = inStock;
    }

    boolean inStock() {
        return inStock;
    }

    Status status() {
        return status;
    }

    void setStatus(Status status) {
        this.status = status;
    }

    boolean isCharged() {
        return charged;
    }

    void setCharged(boolean charged) {
        this.charged = charged;
    }
}
