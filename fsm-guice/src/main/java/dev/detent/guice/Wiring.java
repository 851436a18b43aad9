package dev.detent.guice;

import com.google.inject.ProvisionException;
import com.google.inject.spi.Message;
import dev.detent.Action;
import dev.detent.AsyncAction;
import dev.detent.AsyncTask;
import dev.detent.Diagnostic;
import dev.detent.Guard;
import dev.detent.Listener;
import dev.detent.Task;
import dev.detent.dsl.WorkflowDraft;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The guards, actions, tasks, listeners and context loader that were found in a module's classes, and the problems that
 * were found with those classes. An owner is the class or method that implements a name, written as an error message
 * shows it.
 */
final class Wiring<S, E, C> {
    private final List<String> problems = new ArrayList<>();
    private final Map<String, String> owners = new HashMap<>();
    private final List<Consumer<WorkflowDraft<S, E, C>>> parts = new ArrayList<>();
    private @Nullable Function<String, C> loader;

    void guard(String name, String owner, Guard<S, E, C> guard) {
        add("guard", name, owner, draft -> draft.guard(name, guard));
    }

    void action(String name, String owner, Action<S, E, C> action) {
        add("action", name, owner, draft -> draft.action(name, action));
    }

    void asyncAction(String name, String owner, AsyncAction<S, E, C> action) {
        add("action", name, owner, draft -> draft.asyncAction(name, action));
    }

    void task(String name, String owner, Task<C> task) {
        add("task", name, owner, draft -> draft.task(name, task));
    }

    void asyncTask(String name, String owner, AsyncTask<C> task) {
        add("task", name, owner, draft -> draft.asyncTask(name, task));
    }

    void listener(Listener<S, E, C> listener) {
        parts.add(draft -> draft.listener(listener));
    }

    void loader(String owner, Function<String, C> contexts) {
        if (claim("the loader of contexts", owner)) {
            loader = contexts;
        }
    }

    Optional<Function<String, C>> loader() {
        return Optional.ofNullable(loader);
    }

    void require(boolean fits, String problem) {
        if (!fits) {
            problems.add(problem);
        }
    }

    void applyTo(WorkflowDraft<S, E, C> draft) {
        parts.forEach(part -> part.accept(draft));
    }

    /**
     * Throws a {@link ProvisionException} if any problem was found with the classes. The exception also lists the
     * workflow's own errors.
     */
    void throwIfProblems(WorkflowDraft<S, E, C> draft) {
        if (!problems.isEmpty()) {
            Stream<String> errors = draft.check().stream()
                    .filter(found -> found.severity() == Diagnostic.Severity.ERROR)
                    .map(Diagnostic::toString);
            throw new ProvisionException(
                    Stream.concat(problems.stream(), errors).map(Message::new).toList());
        }
    }

    private void add(String noun, String name, String owner, Consumer<WorkflowDraft<S, E, C>> part) {
        if (claim("the %s '%s'".formatted(noun, name), owner)) {
            parts.add(part);
        }
    }

    private boolean claim(String role, String owner) {
        String earlier = owners.putIfAbsent(role, owner);
        require(earlier == null, "%s and %s are both %s".formatted(earlier, owner, role));
        return earlier == null;
    }
}
