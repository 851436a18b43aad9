package dev.detent.bench.durable;

import dev.detent.bench.harness.Named;
import java.sql.SQLException;
import java.util.List;

/** A way to keep orders in a database. To add one, implement this and list it in {@link DurableGroup}. */
interface DurableSubject extends Named {
    /** An order goes round these, from the first state. */
    List<String> STATES = List.of("Created", "Paid", "Shipped");

    /** Each leaves the state at its own index. */
    List<String> EVENTS = List.of("pay", "ship", "reopen");

    /** The event that an order at this revision takes. */
    record Event(String id, int revision) {
        String name() {
            return EVENTS.get(revision % EVENTS.size());
        }
    }

    /** Stores orders with the ids from 0. This is not timed. */
    Running start(Scratch database, int orders) throws SQLException;

    /** The stored orders. */
    interface Running {
        /** Does an operation for each event, and returns once all are committed. No id comes twice. */
        void run(List<Event> events) throws SQLException;

        /** Whether the database shows what so many operations should have left. */
        boolean stopAndCheck(long operations) throws SQLException;
    }
}
