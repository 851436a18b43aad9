package dev.detent.internal.sql;

import static java.util.stream.Collectors.toMap;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads instances. One statement reads an instance and the outcome of an idempotency key, so the two are consistent.
 */
public record InstanceReader(String workflow) {
    /** An instance to load, and the idempotency key of the event that is being sent, if any. */
    public record Lookup(String id, @Nullable String key) {}

    /** The instance's row, and the outcome of an earlier event with the same idempotency key. */
    public record Found(Optional<InstanceRow> row, Optional<String> firstOutcome) {}

    private static final Found NOTHING = new Found(Optional.empty(), Optional.empty());

    private static final String WITHOUT_KEY = query("NULL", "?");
    private static final String WITH_KEY = query(outcomeOf("?"), "?");

    /**
     * Loads many instances. The LIMIT forces an index look-up for each id. Given a plain list of ids, PostgreSQL may
     * scan all the instances of a workflow that it estimates to be small.
     */
    private static final String MANY = "SELECT found.* FROM unnest(?, ?) AS wanted (id, key) CROSS JOIN LATERAL ("
            + query(outcomeOf("wanted.key"), "wanted.id") + " LIMIT 1) AS found";

    /** Returns a result for each look-up, in order. The look-ups must have distinct ids. */
    public List<Found> load(SqlSession sql, List<Lookup> lookups) throws SQLException {
        if (sql.dialect == Dialect.POSTGRESQL && lookups.size() > 1) {
            return loadInOneTrip(sql, lookups);
        }
        List<Found> found = new ArrayList<>();
        for (Lookup lookup : lookups) {
            Optional<Found> one = lookup.key() == null
                    ? sql.first(WITHOUT_KEY, InstanceReader::read, workflow, lookup.id())
                    : sql.first(WITH_KEY, InstanceReader::read, lookup.key(), workflow, lookup.id());
            found.add(one.orElse(NOTHING));
        }
        return found;
    }

    private List<Found> loadInOneTrip(SqlSession sql, List<Lookup> lookups) throws SQLException {
        String[] ids = lookups.stream().map(Lookup::id).toArray(String[]::new);
        String[] keys = lookups.stream().map(Lookup::key).toArray(String[]::new);
        Map<String, Found> byId = sql.list(MANY, InstanceReader::read, ids, keys, workflow).stream()
                .collect(toMap(found -> found.row().orElseThrow().id(), found -> found));
        return Stream.of(ids).map(id -> byId.getOrDefault(id, NOTHING)).toList();
    }

    private static Found read(ResultSet row) throws SQLException {
        return new Found(Optional.of(InstanceRow.read(row)), Optional.ofNullable(row.getString(7)));
    }

    private static String query(String outcome, String id) {
        return "SELECT " + InstanceRow.COLUMNS + ", " + outcome + " FROM detent_instance i WHERE workflow = ? AND id = "
                + id;
    }

    private static String outcomeOf(String key) {
        return "(SELECT outcome FROM detent_outcome o WHERE o.workflow = i.workflow AND o.id = i.id AND event_key = "
                + key + ")";
    }
}
