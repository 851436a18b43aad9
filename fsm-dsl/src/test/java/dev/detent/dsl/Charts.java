package dev.detent.dsl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.Diagnostic;
import dev.detent.Instance;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Loads SCXML from files in a folder. A body is what stands in the root, and starts on line 2. */
record Charts(Path folder) {
    static String document(String body) {
        return "<scxml xmlns='http://www.w3.org/2005/07/scxml'>\n" + body + "</scxml>";
    }

    WorkflowDraft<String, String, Void> file(String name, byte[] bytes) {
        try {
            return Workflows.load(Files.write(folder.resolve(name), bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    WorkflowDraft<String, String, Void> whole(String document) {
        return file("chart.scxml", document.getBytes(UTF_8));
    }

    WorkflowDraft<String, String, Void> draft(String body) {
        return whole(document(body));
    }

    /** The active leaves after these events, whether taken or refused. */
    List<String> after(String body, String... events) {
        Instance<String, String, Void> instance = draft(body).compile().start();
        List.of(events).forEach(instance::fire);
        return instance.states();
    }

    static List<Diagnostic> errors(WorkflowDraft<?, ?, ?> draft) {
        return draft.check().stream()
                .filter(found -> found.severity() == Diagnostic.Severity.ERROR)
                .toList();
    }

    /** Each error as {@code code line:column}. */
    List<String> errors(String body) {
        return Yamls.summaries(errors(draft(body)));
    }
}
