package dev.detent.internal.console.operate;

import dev.detent.jdbc.HistoryEntry;
import dev.detent.jdbc.Page;
import dev.detent.jdbc.StoredInstance;
import dev.detent.jdbc.StoredWorkflow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The entries of a journal that one page shows.
 *
 * @param earlier the revision after which the previous part begins, if there is such a part
 * @param later the cursor of the next part
 */
public record JournalPart(List<HistoryEntry> entries, OptionalLong earlier, Optional<String> later) {
    private static final int REVISIONS_SHOWN = 100;
    private static final int MAX_ENTRIES = 300;

    /** Refusals make entries and no revision, so the latest revisions may have many pages of entries. */
    private static final int MAX_PAGES_TO_THE_END = 30;

    /** Returns the part after the cursor, or else the newest part. */
    static JournalPart of(StoredWorkflow workflow, StoredInstance instance, Optional<String> cursor) {
        String after = cursor.orElse(Long.toString(Math.max(-1, instance.revision() - REVISIONS_SHOWN)));
        Page<HistoryEntry> page = workflow.history(instance.id(), MAX_ENTRIES, after);
        List<HistoryEntry> read = new ArrayList<>(page.items());
        for (int pages = 1; cursor.isEmpty() && page.next().isPresent() && pages < MAX_PAGES_TO_THE_END; pages++) {
            page = workflow.history(instance.id(), MAX_ENTRIES, page.next().get());
            read.addAll(page.items());
        }
        List<HistoryEntry> shown = read.subList(Math.max(0, read.size() - MAX_ENTRIES), read.size());
        boolean isFirst = shown.isEmpty() || (after.equals("-1") && shown.size() == read.size());
        return new JournalPart(
                shown,
                isFirst
                        ? OptionalLong.empty()
                        : OptionalLong.of(Math.max(-1, shown.get(0).revision() - REVISIONS_SHOWN)),
                page.next());
    }
}
