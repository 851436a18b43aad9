package dev.detent.dsl;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Attaches the file and line of the user's call to each name that the user passes to this package. */
final class CallSite {
    private static final Set<String> OWN_CLASSES = Stream.of(
                    CalendarBuilder.class,
                    CallSite.class,
                    ChildrenBuilder.class,
                    ConditionListBuilder.class,
                    DefinitionCollector.class,
                    EffectListBuilder.class,
                    FieldType.class,
                    RuleBuilder.class,
                    StateBuilder.class,
                    TaskBuilder.class,
                    TransitionBuilder.class,
                    WorkflowBuilder.class,
                    WorkflowDraft.class,
                    Workflows.class)
            .map(Class::getName)
            .collect(Collectors.toUnmodifiableSet());

    private CallSite() {}

    static Name name(String text) {
        if (requireNonNull(text, "a name is null").isEmpty()) {
            throw new IllegalArgumentException("a name cannot be empty");
        }
        StackWalker.StackFrame caller = StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> !OWN_CLASSES.contains(frame.getClassName()))
                        .findFirst())
                .orElseThrow();
        SourceText file = new SourceText(requireNonNullElse(caller.getFileName(), caller.getClassName()), "");
        return new Name(text, new SourceSpan(file, Math.max(0, caller.getLineNumber()), 0, 0));
    }

    /**
     * Returns the text of an expression or a pattern as an excerpt. A finding shows that text in place of the source
     * line of the call, and points at a column within the text.
     */
    static SourceExcerpt excerpt(String text) {
        SourceSpan call = name("call").place();
        SourceText shown = new SourceText(call.source().name(), text.replaceAll("[\\r\\n]", " "), call.line());
        return new SourceExcerpt(
                text, offset -> new SourceSpan(shown, call.line(), 1 + text.codePointCount(0, offset), 1));
    }

    static List<Name> names(String... texts) {
        List<Name> names = new ArrayList<>();
        for (String text : texts) {
            names.add(name(text));
        }
        return names;
    }
}
