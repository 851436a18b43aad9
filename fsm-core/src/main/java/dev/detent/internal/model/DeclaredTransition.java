package dev.detent.internal.model;

import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.model.EffectModel;
import dev.detent.model.SourcePosition;
import dev.detent.model.TransitionModel;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

record DeclaredTransition(
        Optional<String> description,
        List<String> sources,
        Trigger trigger,
        List<String> events,
        Optional<Duration> delay,
        boolean catchesUp,
        Optional<String> guard,
        Optional<String> reason,
        List<EffectModel> effects,
        List<String> targets,
        boolean isInternal,
        SourcePosition position)
        implements TransitionModel {

    static TransitionModel of(Transition transition) {
        Trigger trigger = switch (transition.trigger()) {
            case EVENT -> Trigger.EVENT;
            case AFTER -> Trigger.AFTER;
            case ALWAYS -> Trigger.ALWAYS;
            case DONE -> Trigger.DONE;
            case FAILED -> Trigger.FAILED;
            case EPSILON -> Trigger.EPSILON;
        };
        return new DeclaredTransition(
                Optional.ofNullable(transition.description()),
                Name.texts(transition.sources()),
                trigger,
                Name.texts(transition.events()),
                trigger == Trigger.AFTER ? Optional.of(transition.delay()) : Optional.empty(),
                transition.catchUp(),
                Optional.ofNullable(transition.guard()).map(ParsedExpression::text),
                Optional.ofNullable(transition.reason()),
                DeclaredEffect.allOf(transition.effects()),
                Name.texts(transition.targets()),
                transition.internal(),
                DeclarationPosition.of(transition.place()));
    }
}
