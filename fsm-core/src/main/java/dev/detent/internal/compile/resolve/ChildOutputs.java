package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.State;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Type;
import dev.detent.internal.table.ChildWorkflow;
import dev.detent.internal.table.ChildrenPlan;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.TaskPlan;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks the {@code output} of final states, and gives the type in which a parent reads the outputs of its children.
 */
final class ChildOutputs {
    /** An output is stored within the list of children, and stored JSON has a limited depth. */
    private static final int MAX_DEPTH = 2;

    private ChildOutputs() {}

    /** Returns the fields that each final state names. A faulty name is reported and left out. */
    static Map<String, List<Field>> check(
            Definition definition, List<Field> data, Set<String> faulty, Findings findings) {
        Map<String, List<Field>> outputs = new HashMap<>();
        for (State state : definition.allStates()) {
            if (state.output().isEmpty()) {
                continue;
            }
            if (!state.isFinal() || !definition.states().contains(state)) {
                findings.add(
                        DiagnosticCode.UNSUPPORTED,
                        state.output().get(0).place(),
                        quote(state.name().text()) + " does not finish the instance, so it cannot have 'output'",
                        "give 'output' to a final state at the top level");
            }
            outputs.put(
                    state.name().text(),
                    state.output().stream()
                            .filter(name -> !faulty.contains(name.text()))
                            .flatMap(name -> field(name, data, findings).stream())
                            .distinct()
                            .toList());
        }
        return outputs;
    }

    private static Optional<Field> field(Name name, List<Field> data, Findings findings) {
        Optional<Field> field =
                data.stream().filter(own -> own.name().equals(name.text())).findFirst();
        if (field.isEmpty()) {
            findings.add(
                    DiagnosticCode.UNKNOWN_FIELD,
                    name.place(),
                    "there is no data field " + quote(name.text()) + " to give to a parent",
                    NameSuggester.help(name.text(), Field.names(data), "data fields"));
        } else if (List.of(ChildrenPlan.KEY, ChildrenPlan.STATE).contains(name.text())) {
            findings.add(
                    DiagnosticCode.DUPLICATE_KEY,
                    name.place(),
                    "a parent reads " + quote(name.text()) + " of every child, so no output can have that name",
                    "rename the field, and list its old name under 'was'");
        } else if (field.get().type().depth() > MAX_DEPTH) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    name.place(),
                    quote(name.text()) + " has a list within a list, which is too deep for an output",
                    "give the parent a list of values, or of records without lists");
        }
        return field;
    }

    /**
     * Returns the field {@code event.children}. Each output is optional in it, because a child may end in a state, or
     * under a version, that does not give the output.
     */
    static Field fieldOf(ChildWorkflow child) {
        return fieldOf(child, List.of());
    }

    private static Field fieldOf(ChildWorkflow child, List<String> states) {
        Map<String, Field> parts = new LinkedHashMap<>();
        parts.put(ChildrenPlan.KEY, Field.of(ChildrenPlan.KEY, Type.STRING));
        parts.put(
                ChildrenPlan.STATE,
                new Field(
                        ChildrenPlan.STATE,
                        Type.STRING,
                        states,
                        null,
                        null,
                        null,
                        null,
                        false,
                        List.of(),
                        false,
                        List.of()));

        child.finalStates().stream()
                .flatMap(state -> child.table().fields().outputOf(state).stream())
                .forEach(own -> parts.put(
                        own.name(),
                        new Field(
                                own.name(),
                                own.type(),
                                List.of(),
                                null,
                                null,
                                null,
                                null,
                                true,
                                own.parts(),
                                own.sensitive(),
                                own.formerNames())));
        List<Field> components = List.copyOf(parts.values());
        Field item = composite(FieldDeclaration.ITEM, Type.recordOf(components), components);
        return composite(ChildrenPlan.CHILDREN, Type.listOf(item.type()), List.of(item));
    }

    private static Field composite(String name, Type type, List<Field> parts) {
        return new Field(
                name, type, List.of(), null, null, null, null, false, parts, Field.anySensitive(parts), List.of());
    }

    /**
     * Returns the fields of an internal trigger as expressions see them. There a child's {@code state} allows only its
     * final states, so that a misspelt or a former name is found. At run time it may be a state of another version.
     */
    static @Nullable List<Field> payloadToCheck(Schedule schedule, int trigger) {
        List<Field> payload = schedule.payloadOf(trigger);
        ChildrenPlan plan = payload == null
                ? null
                : schedule.taskOf(schedule.internalTrigger(trigger).state()).children();
        return payload == null || plan == null
                ? payload
                : Lists.map(
                        payload,
                        field -> field.equals(TaskPlan.ERROR)
                                ? field
                                : fieldOf(plan.workflow(), plan.workflow().finalStates()));
    }
}
