package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Expr.Origin;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.FieldScope;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.TypeChecker;
import dev.detent.internal.expr.logic.GuardSemantics;
import dev.detent.internal.syntax.Budget;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.TaskKey;
import dev.detent.internal.table.WorkflowFields;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Type-checks the guards and effects of transitions and states against the fields, and turns them into labels. */
public final class LabelChecker {
    private static final int WORK_PER_CHAR = 4;

    private final Budget copyBudget;
    private final Findings findings;
    private final WorkflowFields variables;
    private final FieldChecker fields;
    private final NameScope states;
    private final NameScope events;
    private final boolean nondeterministic;
    private final FieldScope.Index index = new FieldScope.Index();
    private final GuardSemantics guardSemantics = new GuardSemantics();
    private final BitSet namedStates = new BitSet();

    LabelChecker(Definition definition, NameScope states, NameScope events, Limits limits, Findings findings) {
        copyBudget = new Budget(limits, "checking expressions for each of their payloads");
        this.findings = findings;
        this.states = states;
        this.events = events;
        nondeterministic = definition.nondeterministic();
        fields = new FieldChecker(SensitivityAnalysis.of(definition), findings);
        variables = fields.check(definition.schema());
    }

    /** Returns the states that are named by the expressions and rules checked so far. */
    public BitSet namedStates() {
        return namedStates;
    }

    List<Field> resultFields(List<FieldDeclaration> result) {
        return fields.check(result, Origin.EVENT);
    }

    public WorkflowFields variables() {
        return variables;
    }

    public GuardSemantics guardSemantics() {
        return guardSemantics;
    }

    /**
     * Returns a label with the transition's own guard and effects. Returns empty if the guard is faulty, because it is
     * then unknown when the transition is taken.
     *
     * @param payload the payload fields of the transition's trigger; null if the trigger cannot have a payload
     */
    Optional<Label> label(Transition transition, @Nullable List<Field> payload) {
        FieldScope scope = scope(payload);
        List<Operation> operations = operations(transition.effects(), scope);
        ParsedExpression guard = transition.guard();
        if (guard == null) {
            return Optional.of(new Label(List.of(), operations));
        }
        return TypeChecker.check(guard, Type.BOOL, "a guard", scope, findings)
                .map(expr -> new Label(
                        List.of(new Condition(expr, guardSemantics.of(expr), guard, transition.reason())), operations));
    }

    /**
     * Returns the label of a transition that has already been checked against another payload. Each such copy repeats
     * the work for the written expressions, so it is charged to the limit on work.
     */
    Optional<Label> labelForAnotherPayload(Transition transition, @Nullable List<Field> payload) {
        ParsedExpression guard = transition.guard();
        long size = transition.effects().size() + (guard == null ? 0L : guard.length());
        for (Effect effect : transition.effects()) {
            size += effect.updates().stream()
                    .mapToLong(update -> update.value().length())
                    .sum();
        }
        copyBudget.addWork(size * WORK_PER_CHAR);
        return label(transition, payload);
    }

    /** Checks a rule's {@code given}, which may read only data. Returns empty if the type check fails. */
    Optional<Expr> given(ParsedExpression guard) {
        String help = "'given' is a condition on the starting data alone";
        guard.javaGuards()
                .forEach(call -> findings.add(
                        DiagnosticCode.UNSUPPORTED, guard.placeOf(call), "'given' cannot call Java", help));
        FieldScope.States noStates = (state, place) -> {
            findings.add(DiagnosticCode.UNSUPPORTED, place, "'given' cannot call active()", help);
            return NameScope.UNKNOWN;
        };
        FieldScope scope = new FieldScope(variables.data(), null, List.of(), fields.faulty(), noStates, index);
        Optional<Expr> given = TypeChecker.check(guard, Type.BOOL, "'given'", scope, findings);
        if (given.filter(expr -> guardSemantics.of(expr).isImpossible()).isPresent()) {
            findings.add(
                    DiagnosticCode.IMPOSSIBLE_GUARD,
                    guard.place(),
                    "this condition is never true, so the rule applies to no run",
                    "check its comparisons, and the fields' min and max");
        }
        return given;
    }

    /** Checks a task's {@code key}, which may read only data and the context. Returns empty if the check fails. */
    Optional<TaskKey> taskKey(ParsedExpression key) {
        String help = "a key is computed from data and context fields alone";
        key.javaGuards()
                .forEach(call -> findings.add(
                        DiagnosticCode.UNSUPPORTED, key.placeOf(call), "a task's key cannot call a Java guard", help));
        FieldScope.States noStates = (state, place) -> {
            findings.add(DiagnosticCode.UNSUPPORTED, place, "a task's key cannot call active()", help);
            return NameScope.UNKNOWN;
        };
        FieldScope scope =
                new FieldScope(variables.data(), null, variables.context(), fields.faulty(), noStates, index);
        Expr expr = TypeChecker.check(key, scope, findings).orElse(null);
        if (expr == null || !key.javaGuards().isEmpty()) {
            return Optional.empty();
        }
        if (expr.type() != Type.STRING && expr.type() != Type.INT) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    key.place(),
                    "a task's key must be a string or an int, but this is "
                            + expr.type().phrase(),
                    "give it a value that identifies the work, such as the number of an order");
            return Optional.empty();
        }
        return Optional.of(new TaskKey(expr, key.text()));
    }

    /** Returns the operations for effects that have no payload, such as those of an entry or an exit. */
    List<Operation> operations(List<Effect> effects) {
        return operations(effects, scope(null));
    }

    private FieldScope scope(@Nullable List<Field> payload) {
        return new FieldScope(
                variables.data(), payload, variables.context(), fields.faulty(), this::activeState, index);
    }

    private int activeState(String name, SourceSpan place) {
        if (nondeterministic) {
            findings.add(
                    DiagnosticCode.UNSUPPORTED,
                    place,
                    "active() cannot be used in a nondeterministic workflow",
                    "name the state under 'from'");
            return NameScope.UNKNOWN;
        }
        int state = states.resolve(new Name(name, place));
        if (state != NameScope.UNKNOWN) {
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
                    DiagnosticCode.TYPE_MISMATCH,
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
                findings.add(
                        DiagnosticCode.DUPLICATE_KEY,
                        field.place(),
                        quote(field.text()) + " is set twice",
                        "remove one");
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
                        DiagnosticCode.UNKNOWN_FIELD,
                        name.place(),
                        "there is no data field " + quote(name.text()) + " to set",
                        () -> NameSuggester.help(name.text(), Field.names(variables.data()), "data fields"),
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
                    DiagnosticCode.TYPE_MISMATCH,
                    update.value().place(),
                    quote(name.text()) + " cannot be " + quote(text),
                    NameSuggester.help(text, allowed, "allowed values"));
        }
        return value.map(expr -> new Assignment(target, expr, update.value()));
    }
}
