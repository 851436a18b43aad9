package dev.detent.bench.dispatch;

import java.util.stream.IntStream;

/**
 * Orders that take a script's events in turn, one each. There is one more of them than a multiple of the script's
 * length, so each order's next event is the one that follows its last in the script, and is legal.
 */
final class Orders {
    private static final OrderState[] STATUSES = OrderState.values();

    private final Order[] orders;

    /** As in a table's column. Storing a reference in each order would cost the collector as much as an event. */
    private final byte[] statuses;

    private final ResumingSubject.Step subject;

    /** The status before each event of the script. */
    private final OrderState[] before;

    private int next;

    Orders(int atLeast, OrderEvent[] script, ResumingSubject.Step subject) {
        this.subject = subject;
        Instance oracle = new SwitchDispatch().start(OrderWorkflow.withOneAction(), new Order());
        before = new OrderState[script.length];
        for (int i = 0; i < script.length; i++) {
            before[i] = oracle.state();
            oracle.fire(script[i]);
        }
        orders = new Order[(atLeast / script.length + 1) * script.length + 1];
        statuses = new byte[orders.length];
        for (int i = 0; i < orders.length; i++) {
            orders[i] = new Order();
            statuses[i] = code(before[i % before.length]);
        }
    }

    void fire(OrderEvent event) {
        statuses[next] = code(subject.fire(STATUSES[statuses[next]], event, orders[next]));
        next = next + 1 == orders.length ? 0 : next + 1;
    }

    /** Whether each order has taken its share of so many events, and has the status that follows from those. */
    boolean haveTaken(long events) {
        return IntStream.range(0, orders.length).allMatch(i -> {
            long share = events / orders.length + (i < events % orders.length ? 1 : 0);
            return orders[i].transitions() == share
                    && STATUSES[statuses[i]] == before[(int) ((i + share) % before.length)];
        });
    }

    @SuppressWarnings("EnumOrdinal") // It never leaves this JVM.
    private static byte code(OrderState status) {
        return (byte) status.ordinal();
    }
}
