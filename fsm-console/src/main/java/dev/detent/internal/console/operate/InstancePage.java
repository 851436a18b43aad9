package dev.detent.internal.console.operate;

import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.RequestException;
import dev.detent.internal.console.http.Response;
import dev.detent.internal.console.view.Drawing;
import dev.detent.internal.console.view.Frame;
import dev.detent.internal.console.view.Words;
import dev.detent.jdbc.HistoryEntry;
import dev.detent.jdbc.InstanceDetails;
import dev.detent.jdbc.StoredInstance;
import dev.detent.jdbc.StoredWorkflow;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One instance: where it is, what it waits for, what has gone wrong, and how it got there.
 *
 * @param taken the action that has led to this page
 */
public record InstancePage(
        InstanceDetails details,
        Drawing drawing,
        int currentVersion,
        Optional<StoredInstance> parent,
        List<StoredInstance> children,
        int childLimit,
        List<InstanceDetails.PendingItem> pendingWork,
        List<InstanceDetails.Failure> failures,
        List<InstanceDetails.Prospect> prospects,
        JournalPart journal,
        Optional<Repair> taken) {
    private static final int CHILDREN_SHOWN = 20;
    private static final int MAX_CHILDREN = 10_000;

    public static Response show(Frame frame, StoredWorkflow workflow) {
        Request request = frame.request();
        InstanceDetails details = detailsOf(request, workflow);
        int childLimit = (int) Math.max(
                1, Math.min(MAX_CHILDREN, request.has("children") ? request.number("children") : CHILDREN_SHOWN));
        return frame.render(
                200,
                "instance",
                new InstancePage(
                        details,
                        Drawing.of(details.model()),
                        workflow.model().version(),
                        details.parent(),
                        details.children(childLimit + 1),
                        childLimit,
                        details.pendingWork(),
                        details.failures(),
                        details.prospects(),
                        JournalPart.of(workflow, details.stored(), request.optional("after")),
                        Repair.named(request.text("taken"))));
    }

    static InstanceDetails detailsOf(Request request, StoredWorkflow workflow) {
        String id = request.required("id");
        return workflow.find(id)
                .orElseThrow(() -> new RequestException(
                        404,
                        "There is no such instance",
                        "The workflow '" + workflow.model().name() + "' has no instance '" + id
                                + "'. It was never started, or it has been purged."));
    }

    public StoredInstance stored() {
        return details.stored();
    }

    public boolean isStranded() {
        return details.model().version() != currentVersion;
    }

    public boolean isParked() {
        return failures.stream().anyMatch(InstanceDetails.Failure::isParked);
    }

    /** Returns the failures without the attempts that only repeat an error. The journal has every attempt. */
    public List<InstanceDetails.Failure> distinctFailures() {
        Set<String> errors = new HashSet<>();
        return failures.stream()
                .filter(failure -> errors.add(failure.error()) || failure.work().isPresent())
                .toList();
    }

    /** Returns the parent, if there is one, and then the children that are shown. */
    public List<StoredInstance> relatives() {
        return Stream.concat(parent.stream(), children.stream().limit(childLimit))
                .toList();
    }

    /** Returns a higher limit, if that would show more children. */
    public OptionalInt moreChildren() {
        return children.size() > childLimit && childLimit < MAX_CHILDREN
                ? OptionalInt.of(childLimit * 10)
                : OptionalInt.empty();
    }

    /** Returns the states that the shown part of the journal has been in. */
    public List<String> visited() {
        return journal.entries().stream()
                .flatMap(entry -> entry.states().stream())
                .distinct()
                .toList();
    }

    /** Returns the actions that are not bound to be refused. */
    public List<Repair> repairs() {
        return Stream.of(Repair.values())
                .filter(repair -> switch (repair) {
                    case RETRY -> isParked();
                    case MOVE -> !stored().isCanceled();
                    case SET ->
                        !stored().isCanceled() && !details.model().data().isEmpty();
                    case PAUSE -> !details.isDone() && !stored().isPaused();
                    case RESUME -> stored().isPaused();
                    case CANCEL -> !details.isDone();
                })
                .toList();
    }

    /** Returns the color of a journal's entry. */
    public static String toneOf(HistoryEntry entry) {
        if (entry.error().isPresent()) {
            return "bad";
        }
        return switch (entry.kind()) {
            case STARTED, RESTORED, APPLIED -> "info";
            case REFUSED -> "warn";
            case RETRIED, CANCELED, MOVED, SET, PAUSED, RESUMED -> "operator";
            default -> "quiet";
        };
    }

    /** Returns an entry's heading, which is its trigger unless that only repeats its kind. */
    public static String titleOf(HistoryEntry entry) {
        if (entry.kind() == HistoryEntry.Kind.SET) {
            return "Data changed";
        }
        return entry.kind() != HistoryEntry.Kind.APPLIED
                        && entry.event().isEmpty()
                        && entry.trigger().matches("\\(\\w+\\)|")
                ? Words.capitalized(entry.kind())
                : entry.trigger();
    }

    public static String toneOf(InstanceDetails.Prospect prospect) {
        return switch (prospect.kind()) {
            case APPLIED -> "good";
            case FAILED -> "bad";
            case DEFERRED, UNKNOWN -> "info";
            case REFUSED -> "quiet";
        };
    }

    public static String labelOf(InstanceDetails.Prospect prospect) {
        return prospect.kind() == InstanceDetails.Prospect.Kind.UNKNOWN
                ? "Depends"
                : Words.capitalized(prospect.kind());
    }
}
