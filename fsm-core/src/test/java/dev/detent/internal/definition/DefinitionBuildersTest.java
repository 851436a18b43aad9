package dev.detent.internal.definition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.ParsedTemplate;
import dev.detent.internal.time.Delay;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DefinitionBuildersTest {
    private static final SourceSpan PLACE = SourceSpan.startOf(new SourceText("test", "a"));
    private static final Name NAME = new Name("a", PLACE);

    @Test
    void everyComponentHasABuilderField() {
        Map.of(
                        Definition.class,
                        DefinitionBuilder.class,
                        State.class,
                        StateDefinitionBuilder.class,
                        Transition.class,
                        TransitionDefinitionBuilder.class)
                .forEach((record, builder) -> assertThat(builder.getDeclaredFields())
                        .extracting(Field::getName)
                        .containsAll(Stream.of(record.getRecordComponents())
                                .map(RecordComponent::getName)
                                .toList()));
    }

    @Test
    void aChangedCopyOfADefinitionKeepsItsOtherComponents() {
        Definition original = Definition.builder(NAME)
                .version(3)
                .description("d")
                .states(List.of(State.plain(NAME)))
                .initial(List.of(NAME))
                .events(List.of(NAME))
                .transitions(List.of(Transition.builder(PLACE).build()))
                .calendars(List.of(new CalendarDeclaration(NAME, NAME, null, null, List.of())))
                .nondeterministic(true)
                .allow(List.of(NAME))
                .prefixMatching(true)
                .scxml(true)
                .partial(true)
                .build();

        assertThat(original.minimized().minimize()).isTrue();
        assertThat(original.minimized().toBuilder().minimize(false).build()).isEqualTo(original);
    }

    @Test
    void aCopyOfAStateOrATransitionEqualsTheOriginal() {
        List<Name> names = List.of(NAME);
        State state = State.builder(NAME)
                .description("d")
                .isFinal(true)
                .accepting(true)
                .tags(List.of("t"))
                .was(names)
                .allow(names)
                .defer(names)
                .partial(true)
                .build();
        Transition transition = Transition.builder(PLACE)
                .description("d")
                .sources(names)
                .trigger(Transition.Trigger.TIMER)
                .events(names)
                .timer(new TimerDeclaration(TimerDeclaration.Kind.AFTER, Delay.ofMillis(1), null, NAME))
                .reason(new ParsedTemplate("r", List.of("r"), List.of()))
                .requirements(List.of(new Requirement(ParsedExpression.javaGuard("g", PLACE), null)))
                .targets(names)
                .internal(true)
                .partial(true)
                .build();

        assertThat(state.toBuilder().build()).isEqualTo(state);
        assertThat(transition.toBuilder().build()).isEqualTo(transition);
    }
}
