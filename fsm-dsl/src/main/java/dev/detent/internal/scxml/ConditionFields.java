package dev.detent.internal.scxml;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Requirement;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.Type;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The generated fields that carry the decisions of {@code <if>} elements.
 *
 * <p>An effect has no condition. A {@code <raise>} within an {@code <if>} therefore always queues its event, with the
 * condition in the payload field {@code _if}, and every transition on that event requires the field to be true. The
 * event keeps its position in the queue, and is dropped if it should not have been raised. The data fields {@code
 * _if1}, {@code _if2} and so on keep a decision from one effect of a block to the next.
 */
final class ConditionFields {
    private static final String PAYLOAD_FIELD = "_if";

    private final ScriptVariables variables;
    private final Set<Term> fields = new HashSet<>();
    private final Map<Term, FieldDeclaration> data = new LinkedHashMap<>();
    private final Map<String, List<FieldDeclaration>> payloads = new LinkedHashMap<>();

    ConditionFields(ScriptVariables variables) {
        this.variables = variables;
    }

    /** Returns the data field with this index, which is declared only once an effect sets it. */
    Term field(int index) {
        Term field = Term.leaf(Term.Form.FIELD, Type.Kind.BOOL, variables.unusedName("_if" + (index + 1)));
        fields.add(field);
        return field;
    }

    boolean contains(Term field) {
        return fields.contains(field);
    }

    void noteSet(Term field, SourceSpan place) {
        if (contains(field)) {
            data.computeIfAbsent(field, first -> declaration(new Name(field.text(), place), false));
        }
    }

    Effect raiseIf(Name event, ParsedExpression condition) {
        Name field = new Name(PAYLOAD_FIELD, event.place());
        payloads.computeIfAbsent(event.text(), first -> List.of(declaration(field, true)));
        return new Effect(Effect.Kind.RAISE, event, List.of(new Effect.Update(field, condition)));
    }

    private static FieldDeclaration declaration(Name name, boolean byDefault) {
        return FieldDeclaration.of(name, Type.Kind.BOOL, List.of()).orElse(byDefault);
    }

    Collection<FieldDeclaration> data() {
        return data.values();
    }

    Map<String, List<FieldDeclaration>> payloads() {
        return payloads;
    }

    /**
     * Returns the transition, with a separate one for those of its events that are raised under a condition. Call this
     * after the whole document has been read.
     */
    List<Transition> guarded(Transition transition, AttributeValueReader values) {
        Map<Boolean, List<Name>> events = transition.events().stream()
                .collect(Collectors.partitioningBy(event -> payloads.containsKey(event.text())));
        List<Name> plain = events.getOrDefault(false, List.of());
        List<Name> conditional = events.getOrDefault(true, List.of());
        if (conditional.isEmpty()) {
            return List.of(transition);
        }
        ParsedExpression own = transition.guard();
        Transition guarded = transition.toBuilder()
                .events(conditional)
                .guard(values.expression("event." + PAYLOAD_FIELD, own == null ? transition.place() : own.place())
                        .orElse(null))
                .requirements(own == null ? List.of() : List.of(new Requirement(own, null)))
                .build();
        return plain.isEmpty()
                ? List.of(guarded)
                : List.of(transition.toBuilder().events(plain).build(), guarded);
    }
}
