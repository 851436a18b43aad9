package dev.detent.internal.run;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.expr.Field;
import dev.detent.internal.model.RuntimeFields;
import dev.detent.internal.simulate.SimulatedInstance;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import dev.detent.internal.time.Delay;
import dev.detent.model.FieldModel;
import dev.detent.testing.Simulation;
import java.util.List;
import java.util.stream.Stream;

/** An input that a simulated instance can be given next. */
record SimulatedInput(Kind kind, String name, List<String> child, String step, List<FieldModel> fields)
        implements Simulation.Input {
    static List<Simulation.Input> allOf(SimulatedInstance<?, ?, ?> root, Definition definition) {
        return of(root, List.of(), definition).toList();
    }

    private static Stream<Simulation.Input> of(
            SimulatedInstance<?, ?, ?> instance, List<String> keys, Definition definition) {
        Table table = instance.interpreter().table();
        Stream<Stimulus> events =
                instance.awaitedEvents().stream().map(event -> stimulus(Stimulus.Kind.EVENT, event, keys));
        Stream<Stimulus> endings = instance.runningTasks().stream()
                .distinct()
                .flatMap(task ->
                        Stream.of(Stimulus.Kind.DONE, Stimulus.Kind.FAILED).map(kind -> stimulus(kind, task, keys)));
        Stream<Simulation.Input> own = Stream.concat(events, endings)
                .map(step -> new SimulatedInput(
                        Kind.valueOf(step.kind().name()),
                        step.name(),
                        keys,
                        step.textWithoutPayload(),
                        RuntimeFields.modelsOf(
                                fieldsOf(table, step), definition.name().place())));
        return Stream.concat(
                own,
                instance.childStates().keySet().stream()
                        .flatMap(key -> of(
                                instance.descendant(List.of(key)).orElseThrow(),
                                Stream.concat(keys.stream(), Stream.of(key)).toList(),
                                definition)));
    }

    private static Stimulus stimulus(Stimulus.Kind kind, String name, List<String> keys) {
        return new Stimulus(kind, name, Delay.ZERO, null, keys);
    }

    /** Returns the fields that a workflow declares for the payload of a step. */
    static List<Field> fieldsOf(Table table, Stimulus step) {
        return switch (step.kind()) {
            case EVENT -> table.fields().payloadOf(step.name());
            case DONE ->
                table.schedule()
                        .javaTasks()
                        .filter(task -> task.name().equals(step.name()))
                        .flatMap(task -> task.result().stream())
                        .distinct()
                        .toList();
            case FAILED -> List.of(TaskPlan.ERROR.withDefault("failed"));
            case END -> table.fields().outputOf(step.name());
            default -> List.of();
        };
    }
}
