package dev.detent.internal.cli.store;

import dev.detent.internal.cli.terminal.JsonLine;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.jdbc.InstanceDetails;
import dev.detent.jdbc.StoredInstance;
import java.time.Instant;
import java.util.List;

/** The parts of what {@code fsm show} prints. */
final class InstanceJson {
    private InstanceJson() {}

    static JsonLine summary(InstanceDetails details, int currentVersion) {
        StoredInstance stored = details.stored();
        return new JsonLine()
                .with("workflow", stored.workflow())
                .with("id", stored.id())
                .with("states", details.states())
                .with("enteredAt", stored.enteredAt().toString())
                .with("revision", stored.revision())
                .with("version", stored.version())
                .with("paused", stored.isPaused())
                .with("canceled", stored.isCanceled())
                .with("done", details.isDone())
                .with("parentId", details.parent().map(StoredInstance::id).orElse(null))
                .with("strandedInVersion", details.model().version() == currentVersion ? null : currentVersion);
    }

    static List<JsonLine> pendingWork(InstanceDetails details) {
        return details.pendingWork().stream()
                .map(item -> new JsonLine()
                        .with("kind", MessageText.kebabCase(item.kind()))
                        .with("name", item.name())
                        .with("status", item.status())
                        .with("due", item.due().map(Instant::toString).orElse(null)))
                .toList();
    }

    static List<JsonLine> errors(InstanceDetails details) {
        return details.failures().stream()
                .map(failure -> new JsonLine()
                        .with("kind", failure.work().map(MessageText::kebabCase).orElse("attempt"))
                        .with("name", failure.name())
                        .with("status", failure.at().map(time -> "at " + time).orElse(failure.status()))
                        .with("error", failure.error()))
                .toList();
    }

    static List<JsonLine> events(InstanceDetails details) {
        return details.prospects().stream()
                .map(prospect -> new JsonLine()
                        .with("event", prospect.event())
                        .with("outcome", MessageText.kebabCase(prospect.kind()))
                        .with("reason", prospect.reason().orElse(null)))
                .toList();
    }
}
