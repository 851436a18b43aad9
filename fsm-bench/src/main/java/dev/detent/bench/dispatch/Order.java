package dev.detent.bench.dispatch;

/** The service's own object, which the guard reads and the actions write. */
final class Order {
    private int stock = 1;
    private long transitions;

    String id() {
        return "order-17";
    }

    boolean inStock() {
        return stock > 0;
    }

    void sellOut() {
        stock = 0;
    }

    void count() {
        transitions++;
    }

    long transitions() {
        return transitions;
    }
}
