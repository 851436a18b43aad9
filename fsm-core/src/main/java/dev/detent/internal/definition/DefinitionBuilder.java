package dev.detent.internal.definition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link Definition}, and is the only caller of that record's constructor.
 *
 * <p>Each method sets the record component of the same name. Lists are not copied. A builder is not thread-safe.
 */
public final class DefinitionBuilder {
    private Name name;
    private int version = 1;
    private @Nullable String description;
    private List<State> states = List.of();
    private List<Name> initial = List.of();
    private @Nullable List<Name> events;
    private List<Transition> transitions = List.of();
    private List<Rule> rules = List.of();
    private FieldDeclarations schema = FieldDeclarations.EMPTY;
    private List<CalendarDeclaration> calendars = List.of();
    private @Nullable PatternDeclaration pattern;
    private boolean minimize;
    private boolean nondeterministic;
    private List<Name> allow = List.of();
    private boolean prefixMatching;
    private boolean scxml;
    private boolean partial;

    DefinitionBuilder(Name name) {
        this.name = name;
    }

    DefinitionBuilder(Definition original) {
        name = original.name();
        version = original.version();
        description = original.description();
        states = original.states();
        initial = original.initial();
        events = original.events();
        transitions = original.transitions();
        rules = original.rules();
        schema = original.schema();
        calendars = original.calendars();
        pattern = original.pattern();
        minimize = original.minimize();
        nondeterministic = original.nondeterministic();
        allow = original.allow();
        prefixMatching = original.prefixMatching();
        scxml = original.scxml();
        partial = original.partial();
    }

    public DefinitionBuilder name(Name name) {
        this.name = name;
        return this;
    }

    public DefinitionBuilder version(int version) {
        this.version = version;
        return this;
    }

    public DefinitionBuilder description(@Nullable String description) {
        this.description = description;
        return this;
    }

    public DefinitionBuilder states(List<State> states) {
        this.states = states;
        return this;
    }

    public DefinitionBuilder initial(List<Name> initial) {
        this.initial = initial;
        return this;
    }

    public DefinitionBuilder events(@Nullable List<Name> events) {
        this.events = events;
        return this;
    }

    public DefinitionBuilder transitions(List<Transition> transitions) {
        this.transitions = transitions;
        return this;
    }

    public DefinitionBuilder rules(List<Rule> rules) {
        this.rules = rules;
        return this;
    }

    public DefinitionBuilder schema(FieldDeclarations schema) {
        this.schema = schema;
        return this;
    }

    public DefinitionBuilder calendars(List<CalendarDeclaration> calendars) {
        this.calendars = calendars;
        return this;
    }

    public DefinitionBuilder pattern(@Nullable PatternDeclaration pattern) {
        this.pattern = pattern;
        return this;
    }

    public DefinitionBuilder minimize(boolean minimize) {
        this.minimize = minimize;
        return this;
    }

    public DefinitionBuilder nondeterministic(boolean nondeterministic) {
        this.nondeterministic = nondeterministic;
        return this;
    }

    public DefinitionBuilder allow(List<Name> allow) {
        this.allow = allow;
        return this;
    }

    public DefinitionBuilder prefixMatching(boolean prefixMatching) {
        this.prefixMatching = prefixMatching;
        return this;
    }

    public DefinitionBuilder scxml(boolean scxml) {
        this.scxml = scxml;
        return this;
    }

    public DefinitionBuilder partial(boolean partial) {
        this.partial = partial;
        return this;
    }

    public Definition build() {
        return new Definition(
                name,
                version,
                description,
                states,
                initial,
                events,
                transitions,
                rules,
                schema,
                calendars,
                pattern,
                minimize,
                nondeterministic,
                allow,
                prefixMatching,
                scxml,
                partial);
    }
}
