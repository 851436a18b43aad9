package dev.detent.internal.definition;

import dev.detent.internal.definition.Transition.Trigger;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.ParsedTemplate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link Transition}, and is the only caller of that record's constructor.
 *
 * <p>Each method sets the record component of the same name. Lists are not copied. A builder is not thread-safe.
 */
public final class TransitionDefinitionBuilder {
    private SourceSpan place;
    private @Nullable String description;
    private List<Name> sources = List.of();
    private Trigger trigger = Trigger.EVENT;
    private List<Name> events = List.of();
    private @Nullable TimerDeclaration timer;
    private boolean catchUp;
    private @Nullable ParsedExpression guard;
    private @Nullable ParsedTemplate reason;
    private List<Requirement> requirements = List.of();
    private List<Effect> effects = List.of();
    private List<Name> targets = List.of();
    private boolean internal;
    private boolean partial;

    TransitionDefinitionBuilder(SourceSpan place) {
        this.place = place;
    }

    TransitionDefinitionBuilder(Transition original) {
        place = original.place();
        description = original.description();
        sources = original.sources();
        trigger = original.trigger();
        events = original.events();
        timer = original.timer();
        catchUp = original.catchUp();
        guard = original.guard();
        reason = original.reason();
        requirements = original.requirements();
        effects = original.effects();
        targets = original.targets();
        internal = original.internal();
        partial = original.partial();
    }

    public TransitionDefinitionBuilder place(SourceSpan place) {
        this.place = place;
        return this;
    }

    public TransitionDefinitionBuilder description(@Nullable String description) {
        this.description = description;
        return this;
    }

    public TransitionDefinitionBuilder sources(List<Name> sources) {
        this.sources = sources;
        return this;
    }

    public TransitionDefinitionBuilder trigger(Trigger trigger) {
        this.trigger = trigger;
        return this;
    }

    public TransitionDefinitionBuilder events(List<Name> events) {
        this.events = events;
        return this;
    }

    public TransitionDefinitionBuilder timer(@Nullable TimerDeclaration timer) {
        this.timer = timer;
        return this;
    }

    public TransitionDefinitionBuilder catchUp(boolean catchUp) {
        this.catchUp = catchUp;
        return this;
    }

    public TransitionDefinitionBuilder guard(@Nullable ParsedExpression guard) {
        this.guard = guard;
        return this;
    }

    public TransitionDefinitionBuilder reason(@Nullable ParsedTemplate reason) {
        this.reason = reason;
        return this;
    }

    public TransitionDefinitionBuilder requirements(List<Requirement> requirements) {
        this.requirements = requirements;
        return this;
    }

    public TransitionDefinitionBuilder effects(List<Effect> effects) {
        this.effects = effects;
        return this;
    }

    public TransitionDefinitionBuilder targets(List<Name> targets) {
        this.targets = targets;
        return this;
    }

    public TransitionDefinitionBuilder internal(boolean internal) {
        this.internal = internal;
        return this;
    }

    public TransitionDefinitionBuilder partial(boolean partial) {
        this.partial = partial;
        return this;
    }

    public Transition build() {
        return new Transition(
                place,
                description,
                sources,
                trigger,
                events,
                timer,
                catchUp,
                guard,
                reason,
                requirements,
                effects,
                targets,
                internal,
                partial);
    }
}
