package dev.detent.internal.console.operate;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.detent.internal.console.http.Address;
import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.RequestException;
import dev.detent.jdbc.InstanceQuery;
import dev.detent.jdbc.Operator;
import dev.detent.jdbc.Page;
import dev.detent.jdbc.StoredInstance;
import dev.detent.model.WorkflowModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The instances that an action on a whole query or problem will touch. The confirmation sends this list back, so the
 * action touches no instance that came to match later, and none that has changed.
 *
 * @param rest the cursor of the matches that one action has no room for
 */
public record BulkTargets(List<Target> targets, Optional<String> rest) {
    /** The most matches that one action reads. */
    static final int MAX = 5_000;

    /** Keeps the confirmation within the 2 MB that servers take as a form, though it is escaped twice. */
    private static final int MAX_ENCODED_LENGTH = 800_000;

    private static final int READ_AT_ONCE = 250;
    private static final String ANY_REVISION = "any";

    /**
     * One of the instances.
     *
     * @param revision the revision that it must still have, or a word that stands for any
     */
    public record Target(String id, String revision, List<String> states) {
        Operator<String> guard(Operator<String> operator) {
            return revision.equals(ANY_REVISION) ? operator : operator.withExpectedRevision(Long.parseLong(revision));
        }
    }

    static BulkTargets of(InstanceQuery<String> query, Repair repair, WorkflowModel model, @Nullable String after) {
        InstanceQuery<String> narrowed =
                repair == Repair.RETRY ? query.parked() : repair == Repair.RESUME ? query.paused() : query;
        List<Target> targets = new ArrayList<>();
        Optional<String> next = Optional.ofNullable(after);
        int read = 0;
        do {
            Page<StoredInstance> page = narrowed.page(READ_AT_ONCE, next.orElse(null));
            page.items().stream()
                    .filter(instance -> appliesTo(instance, repair, model))
                    .forEach(instance -> targets.add(
                            new Target(instance.id(), Long.toString(instance.revision()), instance.states())));
            read += READ_AT_ONCE;
            next = page.next();
        } while (next.isPresent() && read < MAX && encode(targets).length() < MAX_ENCODED_LENGTH / 2);
        return new BulkTargets(targets, next);
    }

    /** Returns the instances of a problem. They need no revision, since a retry is refused once nothing is parked. */
    static BulkTargets of(Trouble trouble) {
        List<Target> targets = trouble.problem().ids().stream()
                .limit(MAX)
                .map(id -> new Target(id, ANY_REVISION, List.of()))
                .toList();
        while (encode(targets).length() > MAX_ENCODED_LENGTH) {
            targets = targets.subList(0, targets.size() / 2);
        }
        return new BulkTargets(targets, Optional.empty());
    }

    private static boolean appliesTo(StoredInstance instance, Repair repair, WorkflowModel model) {
        boolean isDone = instance.isCanceled()
                || instance.states().stream()
                        .allMatch(name -> model.state(name)
                                .filter(state ->
                                        state.isFinal() && state.parent().isEmpty())
                                .isPresent());
        return switch (repair) {
            case PAUSE -> !isDone && !instance.isPaused();
            case CANCEL -> !isDone;
            default -> true;
        };
    }

    static BulkTargets sentIn(Request request) {
        Map<String, List<String>> idsByRevision = new LinkedHashMap<>();
        Address.readInto(idsByRevision, request.required("targets"));
        List<Target> targets = new ArrayList<>();
        idsByRevision.forEach((revision, ids) -> ids.forEach(id -> targets.add(new Target(id, revision, List.of()))));
        if (targets.size() > MAX
                || !idsByRevision.keySet().stream().allMatch(key -> key.matches(ANY_REVISION + "|\\d{1,18}"))) {
            throw RequestException.malformed("Its list of instances is not one that the console has made.");
        }
        return new BulkTargets(targets, request.optional("rest"));
    }

    public String encoded() {
        return encode(targets);
    }

    private static String encode(List<Target> targets) {
        return new Address(
                        "",
                        targets.stream()
                                .map(target -> Map.entry(target.revision(), target.id()))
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
