package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.ChildrenDeclaration;
import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.TypeChecker;
import dev.detent.internal.table.ChildWorkflow;
import dev.detent.internal.table.ChildrenPlan;
import dev.detent.internal.table.TaskPlan;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the {@code children} of a state against the parent's data and the child's definition. */
final class ChildrenChecker {
    private final ChildrenDeclaration declared;
    private final ChildWorkflow child;
    private final LabelChecker labels;
    private final Findings findings;

    private ChildrenChecker(ChildrenDeclaration declared, ChildWorkflow child, LabelChecker labels, Findings findings) {
        this.declared = declared;
        this.child = child;
        this.labels = labels;
        this.findings = findings;
    }

    /** Returns the plan. A faulty part is reported and left out. */
    static TaskPlan check(ChildrenDeclaration declared, ChildWorkflow child, LabelChecker labels, Findings findings) {
        return TaskPlan.of(new ChildrenChecker(declared, child, labels, findings).plan(), ChildOutputs.fieldOf(child));
    }

    private ChildrenPlan plan() {
        Expr each = Optional.ofNullable(declared.each()).flatMap(this::list).orElse(null);
        Expr.Read item = each == null ? null : itemOf(each);
        // Without its list the item has no type, and each use of it would be reported.
        boolean knowsItem = (declared.each() == null) == (each == null);
        checkUntil();
        checkItemIsFree();
        return new ChildrenPlan(
                child,
                each,
                item,
                Optional.ofNullable(declared.key())
                        .filter(key -> knowsItem)
                        .flatMap(key -> key(key, item))
                        .orElse(null),
                knowsItem ? data(item) : Map.of(),
                declared.until(),
                failOn(),
                declared.abandons());
    }

    private Optional<Expr> list(ParsedExpression written) {
        Optional<Expr> list = labels.scopeOfChildren(written, "'each'", null)
                .flatMap(scope -> TypeChecker.check(written, scope, findings));
        list.filter(expr -> !expr.type().is(Type.Kind.LIST))
                .ifPresent(expr -> findings.add(
                        DiagnosticCode.TYPE_MISMATCH,
                        written.place(),
                        "'each' must be a list, but this is " + expr.type().phrase(),
                        "name a list, or leave 'each' out for a single child"));
        return list.filter(expr -> expr.type().is(Type.Kind.LIST));
    }

    private Expr.Read itemOf(Expr list) {
        Field item = Field.computed(FieldDeclaration.ITEM, list.type().itemType(), false, list.readsSensitiveField());
        return new Expr.Read(Expr.Origin.DATA, labels.variables().data().size(), item);
    }

    private Optional<Expr> key(ParsedExpression written, Expr.@Nullable Read item) {
        Optional<Expr> key = labels.scopeOfChildren(written, "a child's key", item)
                .flatMap(scope -> TypeChecker.check(written, scope, findings));
        key.ifPresent(expr -> {
            if (!expr.type().is(Type.Kind.STRING) && !expr.type().is(Type.Kind.INT)) {
                findings.add(
                        DiagnosticCode.TYPE_MISMATCH,
                        written.place(),
                        "a child's key must be a string or an int, but this is "
                                + expr.type().phrase(),
                        "give it a value that tells the items apart, such as item.sku");
            } else if (expr.readsSensitiveField()) {
                findings.add(
                        DiagnosticCode.UNSUPPORTED,
                        written.place(),
                        "a child's key is part of its id, which is never masked, so it cannot read a sensitive field",
                        "leave 'key' out, so that each child's key is its position");
            }
        });
        return key;
    }

    private Map<String, Expr> data(Expr.@Nullable Read item) {
        Map<String, Field> fields = new LinkedHashMap<>();
        child.table().fields().data().forEach(field -> fields.put(field.name(), field));
        Map<String, Expr> values = new LinkedHashMap<>();
        Set<String> given = new HashSet<>();
        for (Effect.Update entry : declared.data()) {
            Name name = entry.field();
            Field field = fields.get(name.text());
            if (field == null) {
                findings.add(
                        DiagnosticCode.UNKNOWN_FIELD,
                        name.place(),
                        "the child " + quote(child.name()) + " has no data field " + quote(name.text()),
                        NameSuggester.help(name.text(), fields.keySet(), "data fields"));
                NameSuggester.nearest(name.text(), fields.keySet()).ifPresent(given::add);
            } else if (values.containsKey(name.text())) {
                findings.add(
                        DiagnosticCode.DUPLICATE_KEY, name.place(), quote(name.text()) + " is set twice", "remove one");
            } else {
                given.add(name.text());
                value(entry.value(), field, item).ifPresent(value -> values.put(name.text(), value));
            }
        }
        List<String> missing = Field.names(fields.values().stream()
                .filter(field -> field.isRequired() && !given.contains(field.name()))
                .toList());
        if (!missing.isEmpty()) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    declared.workflow().place(),
                    "the child " + quote(child.name()) + " needs a value for " + MessageText.list(missing),
                    "write data: {" + missing.get(0) + ": ...}, or give the child's field a default");
        }
        return Collections.unmodifiableMap(values);
    }

    private Optional<Expr> value(ParsedExpression written, Field field, Expr.@Nullable Read item) {
        String role = quote(field.name()) + " of the child " + quote(child.name());
        Optional<Expr> value = labels.scopeOfChildren(written, "a child's data", item)
                .flatMap(scope -> TypeChecker.checkValue(written, field, role, scope, findings));
        if (value.filter(Expr::readsSensitiveField).isPresent()
                && !field.sensitive()
                && !field.type().is(Type.Kind.BOOL)) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    written.place(),
                    "this value is sensitive, and " + role + " is not",
                    "mark the child's field 'sensitive: true', so that its journal and its log mask the value too");
        }
        if (value.orElse(null) instanceof Expr.Literal constant) {
            try {
                field.accept(constant.value());
            } catch (BadValueException bad) {
                findings.add(
                        DiagnosticCode.TYPE_MISMATCH,
                        written.place(),
                        "in the child " + quote(child.name()) + ", " + bad.getMessage(),
                        "give it a value that the field allows");
            }
        }
        return value;
    }

    private void checkUntil() {
        int most = declared.each() == null ? 1 : ChildrenPlan.MAX_CHILDREN;
        if (declared.until() > most) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    declared.workflow().place(),
                    String.format(Locale.ROOT, "'until' is %,d, and this state has at most %,d", declared.until(), most)
                            + (most == 1 ? " child" : " children"),
                    most == 1 ? "name a list under 'each', or leave 'until' out" : "write a smaller number, or 'all'");
        }
    }

    private void checkItemIsFree() {
        ParsedExpression each = declared.each();
        if (each != null && Field.names(labels.variables().data()).contains(FieldDeclaration.ITEM)) {
            findings.add(
                    DiagnosticCode.DUPLICATE_KEY,
                    each.place(),
                    "'item' is both a data field and each item of this list",
                    "rename the data field, and list its old name under 'was'");
        }
    }

    private Set<String> failOn() {
        Set<String> names = new HashSet<>();
        for (Name state : declared.failOn()) {
            Integer number = child.table().stateNumbers().get(state.text());
            if (number != null
                    && child.finalStates().contains(child.table().states().get(number))) {
                names.addAll(child.table().namesOf(number));
            } else {
                findings.add(
                        DiagnosticCode.UNKNOWN_STATE,
                        state.place(),
                        "the child " + quote(child.name()) + " has no final state " + quote(state.text()),
                        NameSuggester.help(state.text(), child.finalStates(), "final states"));
            }
        }
        return Set.copyOf(names);
    }
}
