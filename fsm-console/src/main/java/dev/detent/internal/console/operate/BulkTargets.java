package dev.detent.internal.console.operate;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.detent.internal.console.http.Address;
import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.RequestException;
import dev.detent.jdbc.InstanceQuery;
import dev.detent.jdbc.Page;
import dev.detent.jdbc.StoredInstance;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The instances that an action on a whole query or problem will touch. The confirmation sends this list back, so the
 * action touches no instance that came to match later, and none that has changed.
 *
 * @param rest the cursor of the matches that one action has no room for
 */
public record BulkTargets(List<Target> targets, Optional<String> rest) {
    /** The most instances that one action touches. */
    private static final int MAX = 5_000;

    /** The most matches that are read to find those. */
    private static final int MAX_READ = 20_000;

    private static final int READ_AT_ONCE = 250;
    private static final String PAUSED = "p";

    /** Keeps the confirmation within the 2 MB that servers take as a form, though it is escaped twice. */
    private static final int MAX_ENCODED_LENGTH = 400_000;

    /** One of the instances, with what must still be true of it. A pause leaves the revision as it is. */
    public record Target(String id, long revision, boolean isPaused, List<String> states) {
        static Target parse(String key, String id) {
            return new Target(id, Long.parseLong(key.replace(PAUSED, "")), key.endsWith(PAUSED), List.of());
        }

        String key() {
            return revision + (isPaused ? PAUSED : "");
        }
    }

    static BulkTargets of(InstanceQuery<String> query, Predicate<StoredInstance> isWanted, @Nullable String after) {
        List<Target> targets = new ArrayList<>();
        Optional<String> next = Optional.ofNullable(after);
        int read = 0;
        int length = 0;
        do {
            int limit = Math.min(READ_AT_ONCE, MAX - targets.size());
            Page<StoredInstance> page = query.page(limit, next.orElse(null));
            List<Target> wanted = page.items().stream()
                    .filter(isWanted)
                    .map(instance ->
                            new Target(instance.id(), instance.revision(), instance.isPaused(), instance.states()))
                    .toList();
            targets.addAll(wanted);
            length += encode(wanted).length();
            read += READ_AT_ONCE;
            next = page.next();
        } while (next.isPresent() && targets.size() < MAX && read < MAX_READ && length < MAX_ENCODED_LENGTH);
        return new BulkTargets(targets, next);
    }

    static BulkTargets sentIn(Request request) {
        Map<String, List<String>> idsByKey = new LinkedHashMap<>();
        Address.readInto(idsByKey, request.required("targets"));
        List<Target> targets = new ArrayList<>();
        idsByKey.forEach((key, ids) -> ids.forEach(id -> targets.add(Target.parse(key, id))));
        if (targets.size() > MAX) {
            throw RequestException.malformed("Its list of instances is not one that the console has made.");
        }
        return new BulkTargets(targets, request.optional("rest"));
    }

    /** Returns the list as one field, in the form of a query. A server takes only so many fields. */
    public String encoded() {
        return encode(targets);
    }

    private static String encode(List<Target> targets) {
        return new Address(
                        "",
                        targets.stream()
                                .map(target -> Map.entry(target.key(), target.id()))
                                .toList())
                .query();
    }

    /** Returns how many of the instances are in each configuration, if that is known. */
    public Map<String, Long> countsByStates() {
        return targets.stream()
                .filter(target -> !target.states().isEmpty())
                .collect(groupingBy(target -> String.join(", ", target.states()), TreeMap::new, counting()));
    }
}
