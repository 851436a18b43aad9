package dev.detent.internal.definition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link State}, and is the only caller of that record's constructor.
 *
 * <p>Each method sets the record component of the same name. Lists are not copied. A builder is not thread-safe.
 */
public final class StateDefinitionBuilder {
    private Name name;
    private @Nullable String description;
    private boolean isFinal;
    private boolean accepting;
    private List<Effect> entry = List.of();
    private List<Effect> exit = List.of();
    private List<String> tags = List.of();
    private List<Name> was = List.of();
    private List<Name> allow = List.of();
    private Nesting nesting = Nesting.NONE;
    private List<Name> defer = List.of();
    private @Nullable TaskDeclaration task;
    private @Nullable ChildrenDeclaration childInstances;
    private boolean compensates;
    private List<Name> output = List.of();
    private boolean partial;

    StateDefinitionBuilder(Name name) {
        this.name = name;
    }

    StateDefinitionBuilder(State original) {
        name = original.name();
        description = original.description();
        isFinal = original.isFinal();
        accepting = original.accepting();
        entry = original.entry();
        exit = original.exit();
        tags = original.tags();
        was = original.was();
        allow = original.allow();
        nesting = original.nesting();
        defer = original.defer();
        task = original.task();
        childInstances = original.childInstances();
        compensates = original.compensates();
        output = original.output();
        partial = original.partial();
    }

    public StateDefinitionBuilder name(Name name) {
        this.name = name;
        return this;
    }

    public StateDefinitionBuilder description(@Nullable String description) {
        this.description = description;
        return this;
    }

    public StateDefinitionBuilder isFinal(boolean isFinal) {
        this.isFinal = isFinal;
        return this;
    }

    public StateDefinitionBuilder accepting(boolean accepting) {
        this.accepting = accepting;
        return this;
    }

    public StateDefinitionBuilder entry(List<Effect> entry) {
        this.entry = entry;
        return this;
    }

    public StateDefinitionBuilder exit(List<Effect> exit) {
        this.exit = exit;
        return this;
    }

    public StateDefinitionBuilder tags(List<String> tags) {
        this.tags = tags;
        return this;
    }

    public StateDefinitionBuilder was(List<Name> was) {
        this.was = was;
        return this;
    }

    public StateDefinitionBuilder allow(List<Name> allow) {
        this.allow = allow;
        return this;
    }

    public StateDefinitionBuilder nesting(Nesting nesting) {
        this.nesting = nesting;
        return this;
    }

    public StateDefinitionBuilder defer(List<Name> defer) {
        this.defer = defer;
        return this;
    }

    public StateDefinitionBuilder task(@Nullable TaskDeclaration task) {
        this.task = task;
        return this;
    }

    public StateDefinitionBuilder childInstances(@Nullable ChildrenDeclaration childInstances) {
        this.childInstances = childInstances;
        return this;
    }

    public StateDefinitionBuilder compensates(boolean compensates) {
        this.compensates = compensates;
        return this;
    }

    public StateDefinitionBuilder output(List<Name> output) {
        this.output = output;
        return this;
    }

    public StateDefinitionBuilder partial(boolean partial) {
        this.partial = partial;
        return this;
    }

    public State build() {
        return new State(
                name,
                description,
                isFinal,
                accepting,
                entry,
                exit,
                tags,
                was,
                allow,
                nesting,
                defer,
                task,
                childInstances,
                compensates,
                output,
                partial);
    }
}
