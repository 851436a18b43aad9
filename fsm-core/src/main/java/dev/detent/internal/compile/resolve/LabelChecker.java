package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Requirement;
import dev.detent.internal.definition.TimerDeclaration;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Expr.Origin;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.FieldScope;
import dev.detent.internal.expr.NumberLine;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.ParsedTemplate;
import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.TypeChecker;
import dev.detent.internal.expr.logic.GuardSemantics;
import dev.detent.internal.syntax.Budget;
import dev.detent.internal.table.ChildWorkflow;
import dev.detent.internal.table.Clause;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.TaskKey;
import dev.detent.internal.table.WorkflowFields;
import dev.detent.internal.time.Durations;
import java.util.BitSet;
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
    private final EffectChecker effects;
    private final boolean nondeterministic;
    private final FieldScope.Index index = new FieldScope.Index();
    private final GuardSemantics guardSemantics = new GuardSemantics();
    private final BitSet namedStates = new BitSet();

    LabelChecker(
            Definition definition,
            Map<String, ChildWorkflow> children,
            NameScope states,
            NameScope events,
            Limits limits,
            Findings findings) {
        copyBudget = new Budget(limits, "checking expressions for each of their payloads");
        this.findings = findings;
        this.states = states;

        nondeterministic = definition.nondeterministic();
        fields = new FieldChecker(SensitivityAnalysis.of(definition, children), findings);
        variables = fields.check(definition);
        effects = new EffectChecker(variables, events, findings);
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
        if (!transition.isGuarded()) {
            return Optional.of(new Label(List.of(), operations));
        }
        List<Requirement> conditions = transition.conditions();
        List<Clause> clauses = conditions.stream()
                .flatMap(written -> clause(written, scope).stream())
                .toList();
        return clauses.size() < conditions.size()
                ? Optional.empty()
                : Optional.of(new Label(List.of(Condition.of(clauses, guardSemantics)), operations));
    }

    private Optional<Clause> clause(Requirement written, FieldScope scope) {
        Optional<Expr> condition = TypeChecker.check(written.condition(), Type.BOOL, "a guard", scope, findings);
        ParsedTemplate reason = written.reason();
        List<ParsedExpression> shown = reason == null ? List.of() : reason.expressions();
        List<Expr> values = shown.stream()
                .flatMap(value -> TypeChecker.check(
                        value,
                        withoutCalls(value, "a reason", "a reason can show fields", scope.event(), scope.context()),
                        findings)
                        .stream())
                .toList();
        return condition
                .filter(expr -> values.size() == shown.size())
                .map(expr -> new Clause(expr, guardSemantics.of(expr), written, values));
    }

    /**
     * Returns the scope of an expression that can call neither a Java guard nor {@code active()}, and reports its calls
     * of Java guards.
     */
    private FieldScope withoutCalls(
            ParsedExpression parsed, String subject, String help, @Nullable List<Field> payload, List<Field> context) {
        parsed.javaGuards()
                .forEach(call -> findings.add(
                        DiagnosticCode.UNSUPPORTED, parsed.placeOf(call), subject + " cannot call a Java guard", help));
        FieldScope.States noStates = (state, place) -> {
            findings.add(DiagnosticCode.UNSUPPORTED, place, subject + " cannot call active()", help);
            return NameScope.UNKNOWN;
        };
        return new FieldScope(variables.data(), payload, context, fields.faulty(), noStates, index);
    }

    /** Checks the expression of a timer, which may read only data and {@code now}. Returns empty if the check fails. */
    Optional<Expr> deadline(ParsedExpression written, TimerDeclaration.Kind kind) {
        String help = "a deadline is computed from data and 'now' alone; set a data field to the value that it needs";
        String role = quote(MessageText.kebabCase(kind));
        if (!written.fieldsRead(Origin.CONTEXT).isEmpty()
                || !written.fieldsRead(Origin.EVENT).isEmpty()) {
            findings.add(
                    DiagnosticCode.UNSUPPORTED, written.place(), role + " cannot read the context or an event", help);
            return Optional.empty();
        }
        Type type = kind == TimerDeclaration.Kind.AT ? Type.TIMESTAMP : Type.DURATION;
        // Only a written null makes the value optional. An optional field without a value stops the timer by itself.
        Field value = Field.computed(role, type, written.fieldsRead(Origin.DATA).contains("null"), false);
        Optional<Expr> checked = TypeChecker.checkValue(
                written, value, role, withoutCalls(written, role, help, null, List.of()), findings);
        if (kind == TimerDeclaration.Kind.EVERY
                && checked.orElse(null) instanceof Expr.Literal constant
                && (constant.mayGiveNoValue()
                        || NumberLine.positionOf(constant.value()).signum() <= 0)) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    written.place(),
                    role + " must be a positive duration",
                    Durations.FORMS);
        }
        return checked.filter(expr -> written.javaGuards().isEmpty());
    }

    /**
     * Returns the label of a transition that has already been checked against another payload. Each such copy repeats
     * the work for the written expressions, so it is charged to the limit on work.
     */
    Optional<Label> labelForAnotherPayload(Transition transition, @Nullable List<Field> payload) {
        long size = transition.effects().size();
        for (Requirement condition : transition.conditions()) {
            ParsedTemplate reason = condition.reason();
            size += condition.condition().length()
                    + (reason == null || reason.expressions().isEmpty()
                            ? 0
                            : reason.written().length());
        }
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
        FieldScope scope = withoutCalls(guard, "'given'", help, null, List.of());
        Optional<Expr> given = TypeChecker.check(guard, Type.BOOL, "'given'", scope, findings);
        if (given.filter(Expr::readsNow).isPresent()) {
            findings.add(DiagnosticCode.UNSUPPORTED, guard.place(), "'given' cannot read 'now'", help);
        }

        if (given.filter(expr -> guardSemantics.of(expr).isImpossible()).isPresent()) {
            findings.add(
                    DiagnosticCode.IMPOSSIBLE_GUARD,
                    guard.place(),
                    "this condition is never true, so the rule applies to no run",
                    "check its comparisons, and the fields' min and max");
        }
        return given;
    }

    /** Checks a rule's {@code invariant}, which may read only data. Returns empty if the check fails. */
    Optional<Expr> invariant(ParsedExpression written) {
        String help = "an invariant is a condition on the data alone; name a state under 'in'";
        if (!written.fieldsRead(Origin.CONTEXT).isEmpty()
                || !written.fieldsRead(Origin.EVENT).isEmpty()) {
            findings.add(
                    DiagnosticCode.UNSUPPORTED,
                    written.place(),
                    "an invariant cannot read the context or an event",
                    help);
            return Optional.empty();
        }
        Optional<Expr> condition = TypeChecker.check(
                written,
                Type.BOOL,
                "an invariant",
                withoutCalls(written, "an invariant", help, null, List.of()),
                findings);
        if (condition.filter(Expr::readsNow).isPresent()) {
            findings.add(DiagnosticCode.UNSUPPORTED, written.place(), "an invariant cannot read 'now'", help);
        }
        return condition;
    }

    /** Checks a task's {@code key}, which may read only data and the context. Returns empty if the check fails. */
    Optional<TaskKey> taskKey(ParsedExpression key) {
        String help = "a key is computed from data and context fields alone";
        FieldScope scope = withoutCalls(key, "a task's key", help, null, variables.context());

        Expr expr = TypeChecker.check(key, scope, findings).orElse(null);
        if (expr == null || !key.javaGuards().isEmpty()) {
            return Optional.empty();
        }
        if (!expr.type().is(Type.Kind.STRING) && !expr.type().is(Type.Kind.INT)) {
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

    /**
     * Returns the scope of an expression under {@code children}, which may read only data, {@code now} and the item.
     * Returns empty after reporting that the expression uses anything else.
     */
    Optional<FieldScope> scopeOfChildren(ParsedExpression written, String role, Expr.@Nullable Read item) {
        String help = "children are started from data and 'now' alone; set a data field to the value that they need";
        if (!written.fieldsRead(Origin.CONTEXT).isEmpty()
                || !written.fieldsRead(Origin.EVENT).isEmpty()) {
            findings.add(
                    DiagnosticCode.UNSUPPORTED, written.place(), role + " cannot read the context or an event", help);
            return Optional.empty();
        }
        FieldScope scope = withoutCalls(written, role, help, null, List.of());
        return Optional.of(item == null ? scope : scope.withData(item.field()))
                .filter(own -> written.javaGuards().isEmpty());
    }

    /** Returns the operations for effects that have no payload, such as those of an entry or an exit. */
    List<Operation> operations(List<Effect> written) {
        return operations(written, scope(null));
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

    private List<Operation> operations(List<Effect> written, FieldScope scope) {
        return Lists.map(
                written, effect -> effects.operation(effect, effect.kind() == Effect.Kind.LOG ? logScope() : scope));
    }

    /** Returns a scope that does not report an unknown state, because a log is never a reason to refuse a workflow. */
    private FieldScope logScope() {
        FieldScope.States known =
                (name, place) -> states.find(name) == NameScope.UNKNOWN ? NameScope.UNKNOWN : activeState(name, place);
        return new FieldScope(variables.data(), null, List.of(), fields.faulty(), known, index);
    }
}
