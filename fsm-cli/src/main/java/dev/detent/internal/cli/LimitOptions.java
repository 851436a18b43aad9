package dev.detent.internal.cli;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Limit;
import dev.detent.internal.cli.terminal.UsageException;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.NameSuggester;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;

/** The option that changes the limits under which a file is read. */
class LimitOptions {
    @CommandLine.Option(
            names = "--limit",
            paramLabel = "NAME=N",
            description = "Change a limit: file-size, nesting, states, transitions, work or table-rows.")
    Map<String, Integer> changedLimits = new LinkedHashMap<>();

    Limits limits() {
        Map<String, Limit> known = new LinkedHashMap<>();
        Stream.of(Limit.values()).forEach(limit -> known.put(MessageText.kebabCase(limit), limit));
        Limits limits = Limits.DEFAULT;
        for (Map.Entry<String, Integer> change : changedLimits.entrySet()) {
            String name = change.getKey();
            Limit limit = known.get(name);
            if (limit == null) {
                throw new UsageException(
                        "unknown limit " + quote(name) + "; " + NameSuggester.help(name, known.keySet(), "limits"));
            }
            if (change.getValue() < 1) {
                throw new UsageException("the limit " + quote(name) + " must be positive");
            }
            limits = limits.with(limit, change.getValue());
        }
        return limits;
    }
}
