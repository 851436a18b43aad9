package dev.detent.internal.definition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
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
                .trigger(Transition.Trigger.AFTER)
                .events(names)
                .delay(Duration.ofSeconds(1))
                .reason("r")
                .targets(names)
                .internal(true)
                .partial(true)
                .build();

        assertThat(state.toBuilder().build()).isEqualTo(state);
        assertThat(transition.toBuilder().build()).isEqualTo(transition);
    }
}
