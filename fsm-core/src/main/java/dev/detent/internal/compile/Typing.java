package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.Place;
import dev.detent.internal.diagnostic.Suggestion;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Expr.Origin;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.FieldScope;
import dev.detent.internal.expr.Formula;
import dev.detent.internal.expr.Meanings;
import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.TypeChecker;
import dev.detent.internal.model.Definition;
import dev.detent.internal.model.Effect;
import dev.detent.internal.model.FieldDeclaration;
import dev.detent.internal.model.Name;
import dev.detent.internal.model.Transition;
import dev.detent.internal.syntax.Budget;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Variables;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks the guards and effects of transitions and states against the fields, and makes labels of them. */
final class Typing {
    private static final int WORK_FOR_A_CHAR = 4;

    private final Budget copies;
    private final Findings findings;
    private final Variables variables;
    private final FieldChecker fields;
    private final Scope states;
    private final Scope events;
    private final boolean nondeterministic;
    private final FieldScope.Index index = new FieldScope.Index();
    private final Meanings meanings = new Meanings();
    private final BitSet namedStates = new BitSet();

    Typing(Definition definition, Scope states, Scope events, Limits limits, Findings findings) {
        copies = new Budget(limits, "checking expressions for each of their payloads");
        this.findings = findings;
        this.states = states;
        this.events = events;
        nondeterministic = definition.nondeterministic();
        fields = new FieldChecker(findings);
        variables = fields.check(definition.schema());
    }

    /** The states that the expressions and rules checked so far ask about. */
    BitSet namedStates() {
        return namedStates;
    }

    List<Field> resultFields(List<FieldDeclaration> result) {
        return fields.check(result, Origin.EVENT);
    }

    Variables variables() {
        return variables;
    }

    Meanings meanings() {
        return meanings;
    }

    /**
     * The transition's own guard and effects; empty if its guard is faulty, since it is then unknown when it is taken.
     *
     * @param payload the fields of its event; null if it has no event
     */
    Optional<Label> label(Transition transition, @Nullable List<Field> payload) {
        FieldScope scope = scope(payload);
        List<Operation> operations = operations(transition.effects(), scope);
        Formula guard = transition.guard();
        if (guard == null) {
            return Optional.of(new Label(List.of(), operations));
        }
        return TypeChecker.check(guard, Type.BOOL, "a guard", scope, findings)
                .map(expr -> new Label(
                        List.of(new Condition(expr, meanings.of(expr), guard, transition.reason())), operations));
    }

    /** The same for a further payload. Such copies multiply what was written, so they are held to the limit on work. */
    Optional<Label> furtherLabel(Transition transition, @Nullable List<Field> payload) {
        Formula guard = transition.guard();
        long size = transition.effects().size() + (guard == null ? 0L : guard.length());
        for (Effect effect : transition.effects()) {
            size += effect.updates().stream()
                    .mapToLong(update -> update.value().length())
                    .sum();
        }
        copies.addWork(size * WORK_FOR_A_CHAR);
        return label(transition, payload);
    }

    /** A rule's {@code given}, which reads only data; empty after reporting. */
    Optional<Expr> given(Formula guard) {
        String help = "it is a condition on the starting data alone";
        guard.javaGuards()
                .forEach(call -> findings.add(Code.UNSUPPORTED, guard.placeOf(call), "'given' cannot call Java", help));
        FieldScope.States noStates = (state, place) -> {
            findings.add(Code.UNSUPPORTED, place, "'given' cannot ask what is active", help);
            return Scope.UNKNOWN;
        };
        FieldScope scope = new FieldScope(variables.data(), null, List.of(), fields.faulty(), noStates, index);
        Optional<Expr> given = TypeChecker.check(guard, Type.BOOL, "'given'", scope, findings);
        if (given.filter(expr -> meanings.of(expr).isImpossible()).isPresent()) {
            findings.add(
                    Code.IMPOSSIBLE_GUARD,
                    guard.place(),
                    "this is never true, so the rule says nothing",
                    "check its comparisons, and the fields' min and max");
        }
        return given;
    }

    /** The operations of an entry or an exit. */
    List<Operation> operations(List<Effect> effects) {
        return operations(effects, scope(null));
    }

    private FieldScope scope(@Nullable List<Field> payload) {
        return new FieldScope(
                variables.data(), payload, variables.context(), fields.faulty(), this::activeState, index);
    }

    private int activeState(String name, Place place) {
        if (nondeterministic) {
            findings.add(
                    Code.UNSUPPORTED,
                    place,
                    "active() cannot be used in a nondeterministic workflow",
                    "name the state under 'from'");
            return Scope.UNKNOWN;
        }
        int state = states.resolve(new Name(name, place));
        if (state != Scope.UNKNOWN) {
            namedStates.set(state);
        }
        return state;
    }

    private List<Operation> operations(List<Effect> effects, FieldScope scope) {
        return Lists.map(effects, effect -> operation(effect, scope));
    }

    private Operation operation(Effect effect, FieldScope scope) {
        return switch (effect.kind()) {
            case SET -> setting(effect, scope);
            case DO -> Operation.named(Operation.Kind.DO, effect.name().text());
            case RAISE -> raising(effect.name());
            case EMIT -> Operation.named(Operation.Kind.EMIT, effect.name().text());
        };
    }

    private Operation raising(Name event) {
        if (!Field.areOptional(variables.payloadOf(event.text()))) {
            findings.add(
                    Code.TYPE_MISMATCH,
                    event.place(),
                    quote(event.text()) + " needs a payload, and a raised event has none",
                    "give its fields defaults, or raise another event");
        }
        return Operation.raising(event.text(), events.resolve(event));
    }

    private Operation setting(Effect effect, FieldScope scope) {
        Map<String, Assignment> assignments = new LinkedHashMap<>();
        for (Effect.Update update : effect.updates()) {
            Name field = update.field();
            if (assignments.containsKey(field.text())) {
                findings.add(Code.DUPLICATE_KEY, field.place(), quote(field.text()) + " is set twice", "remove one");
            } else {
                assignment(update, scope).ifPresent(assignment -> assignments.put(field.text(), assignment));
            }
        }
        return Operation.setting(List.copyOf(assignments.values()));
    }

    private Optional<Assignment> assignment(Effect.Update update, FieldScope scope) {
        Name name = update.field();
        Expr.Read target = scope.find(Origin.DATA, name.text()).orElse(null);
        if (target == null) {
            if (!fields.faulty().contains(name.text())) {
                findings.add(
                        Code.UNKNOWN_FIELD,
                        name.place(),
                        "there is no data field " + quote(name.text()) + " to set",
                        () -> Suggestion.help(name.text(), Field.names(variables.data()), "data fields"),
                        () -> Trace.NONE);
            }
            return Optional.empty();
        }
        Optional<Expr> value = TypeChecker.check(update.value(), target.type(), quote(name.text()), scope, findings);
        List<String> allowed = target.field().allowed();
        if (value.orElse(null) instanceof Expr.Literal constant
                && !allowed.isEmpty()
                && !allowed.contains(constant.value())) {
            String text = constant.value().toString();
            findings.add(
                    Code.TYPE_MISMATCH,
                    update.value().place(),
                    quote(name.text()) + " cannot be " + quote(text),
                    Suggestion.help(text, allowed, "allowed values"));
        }
        return value.map(expr -> new Assignment(target, expr, update.value()));
    }
}
