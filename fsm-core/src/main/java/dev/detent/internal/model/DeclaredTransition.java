package dev.detent.internal.model;

import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.TimerDeclaration;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.ParsedTemplate;
import dev.detent.internal.table.Lists;
import dev.detent.model.EffectModel;
import dev.detent.model.RequirementModel;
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
        Optional<String> timing,
        Optional<String> calendar,
        boolean catchesUp,
        Optional<String> guard,
        Optional<String> reason,
        List<RequirementModel> requirements,
        List<EffectModel> effects,
        List<String> targets,
        boolean isInternal,
        SourcePosition position)
        implements TransitionModel {

    private record DeclaredRequirement(String condition, Optional<String> reason) implements RequirementModel {}

    static TransitionModel of(Transition transition) {
        Optional<TimerDeclaration> timer = Optional.ofNullable(transition.timer());
        Trigger trigger = switch (transition.trigger()) {
            case EVENT -> Trigger.EVENT;
            case TIMER -> Trigger.valueOf(timer.orElseThrow().kind().name());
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
                timer.flatMap(TimerDeclaration::fixedDelay),
                timer.map(TimerDeclaration::text),
                timer.map(TimerDeclaration::calendar).map(Name::text),
                transition.catchUp(),
                Optional.ofNullable(transition.guard()).map(ParsedExpression::text),
                Optional.ofNullable(transition.reason()).map(ParsedTemplate::written),
                Lists.map(
                        transition.requirements(),
                        requirement -> new DeclaredRequirement(
                                requirement.condition().text(),
                                Optional.ofNullable(requirement.reason()).map(ParsedTemplate::written))),
                DeclaredEffect.allOf(transition.effects()),
                Name.texts(transition.targets()),
                transition.internal(),
                DeclarationPosition.of(transition.place()));
    }
}
