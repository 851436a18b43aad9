package dev.detent.internal.console.operate;

import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.Response;
import dev.detent.internal.console.view.Frame;
import dev.detent.jdbc.IncompleteIndexException;
import dev.detent.jdbc.InstanceQuery;
import dev.detent.jdbc.Page;
import dev.detent.jdbc.StoredInstance;
import dev.detent.jdbc.StoredWorkflow;
import dev.detent.model.FieldModel;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * The form of a search, and a page of the instances that it finds.
 *
 * @param mistake why the search cannot be made
 * @param total the number of all matches, if the visitor has asked for it or it is plain to see
 */
public record SearchPage(
        Filters filters,
        List<StoredInstance> instances,
        Optional<String> next,
        boolean isFirst,
        OptionalLong total,
        Optional<String> mistake) {
    private static final int PAGE_SIZE = 50;

    public static Response show(Frame frame, StoredWorkflow workflow) {
        Request request = frame.request();
        Filters filters = Filters.of(request, workflow.model());
        if (request.isPost()) {
            // The form is posted, so that a sensitive value can be encrypted before it is in an address.
            return Response.redirect(filters.address(request.visitor()).href());
        }
        String after = request.optional("after").orElse(null);
        try {
            InstanceQuery<String> query = filters.query(workflow);
            Page<StoredInstance> found = query.page(PAGE_SIZE, after);
            OptionalLong total = after == null && found.next().isEmpty()
                    ? OptionalLong.of(found.items().size())
                    : request.has("count") ? OptionalLong.of(query.count()) : OptionalLong.empty();
            return frame.render(
                    200,
                    "search",
                    new SearchPage(filters, found.items(), found.next(), after == null, total, Optional.empty()));
        } catch (IllegalArgumentException | IncompleteIndexException mistake) {
            return frame.render(
                    mistake instanceof IncompleteIndexException ? 503 : 400,
                    "search",
                    new SearchPage(
                            filters,
                            List.of(),
                            Optional.empty(),
                            true,
                            OptionalLong.empty(),
                            Optional.ofNullable(mistake.getMessage())));
        }
    }

    public String workflow() {
        return filters.model().name();
    }

    /** Returns the chosen state of each of the form's lists, of which the last may have none yet. */
    public List<String> stateSlots() {
        return slots(filters.states(), StateChoices.areCombined(filters.model()));
    }

    public List<String> tagSlots() {
        return tags().isEmpty()
                ? List.of()
                : slots(filters.tags(), tags().size() > filters.tags().size());
    }

    private static List<String> slots(List<String> chosen, boolean mayHaveMore) {
        return chosen.isEmpty() || mayHaveMore
                ? Stream.concat(chosen.stream(), Stream.of("")).toList()
                : chosen;
    }

    public List<String> states() {
        return Stream.concat(StateChoices.of(filters.model()).stream(), filters.states().stream())
                .distinct()
                .toList();
    }

    public List<String> tags() {
        return Stream.concat(
                        filters.model().allStates().stream().flatMap(state -> state.tags().stream()),
                        filters.tags().stream())
                .distinct()
                .toList();
    }

    public List<FieldModel> indexedFields() {
        return filters.model().data().stream().filter(FieldModel::isIndexed).toList();
    }

    public List<Repair> repairs() {
        return Stream.of(Repair.values()).filter(Repair::isForMany).toList();
    }
}
