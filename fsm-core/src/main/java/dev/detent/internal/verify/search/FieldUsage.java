package dev.detent.internal.verify.search;

import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Type;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Records how the expressions of some tables use their fields, which decides what values a search must tell apart. */
public final class FieldUsage {
    /**
     * Fields that occur together in a calculation, a comparison or a {@code set}, and the constants that occur with
     * them.
     */
    record FieldGroup(Set<SearchVariable> members, Set<Object> constants) {}

    private final Map<SearchVariable, Set<Object>> thresholds = new HashMap<>();
    private final Map<SearchVariable, FieldGroup> groups = new HashMap<>();
    private final Set<SearchVariable> read = new HashSet<>();
    private final Set<String> assigned = new HashSet<>();
    private boolean asksJava;

    private FieldUsage(List<Table> tables, @Nullable Expr given, Predicate<Assignment> matters) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Assignment> assignments = new ArrayList<>();
        for (Table table : tables) {
            table.edges().map(Edge::label).filter(seen::add).forEach(label -> {
                label.guards().stream().filter(seen::add).forEach(guard -> scan(guard.expression(), null));
                label.operations().stream()
                        .filter(seen::add)
                        .forEach(operation -> assignments.addAll(operation.assignments()));
            });
        }
        if (given != null) {
            scan(given, null);
        }
        for (int before = -1; before != assigned.size() + read.size(); ) {
            before = assigned.size() + read.size();
            assignments.stream()
                    .filter(entry -> matters.test(entry)
                            || isRead(SearchVariable.of(entry.target()))
                            || isAssigned(entry.target().field().name()))
                    .filter(seen::add)
                    .forEach(this::scan);
        }
    }

    /**
     * Returns the usage of the fields that decide the course of a run. The other fields are left out, because following
     * a running total that no guard reads would only make a search endless.
     */
    public static FieldUsage ofControlFlow(Table table, @Nullable Expr given) {
        return new FieldUsage(List.of(table), given, FieldUsage::mayFail);
    }

    public static FieldUsage all(List<Table> tables) {
        return new FieldUsage(tables, null, entry -> true);
    }

    /**
     * Returns whether an assignment can fail its step. Arithmetic overflow is ignored, because the small values that a
     * search tries do not cause it.
     */
    public static boolean mayFail(Assignment entry) {
        Field field = entry.target().field();
        return field.min() != null
                || field.max() != null
                || (!field.allowed().isEmpty() && !(entry.value() instanceof Expr.Literal))
                || divides(entry.value());
    }

    private static boolean divides(Expr expr) {
        return expr instanceof Expr.Apply apply
                && (apply.operator() == Expr.Operator.DIVIDE
                        || apply.operator() == Expr.Operator.REMAINDER
                        || apply.operands().stream().anyMatch(FieldUsage::divides));
    }

    /** Returns the field that an expression compares with constants, or null if the expression does anything else. */
    static Expr.@Nullable Read comparedField(Expr.Apply apply) {
        List<Expr> variable = apply.operands().stream()
                .filter(operand -> !(operand instanceof Expr.Literal))
                .toList();
        Expr only = variable.size() != 1
                ? null
                : variable.get(0) instanceof Expr.Apply inner && inner.operator() == Expr.Operator.PROMOTE
                        ? inner.operands().get(0)
                        : variable.get(0);
        if (!(only instanceof Expr.Read field) || field.type() == Type.LIST || field.type() == Type.BOOL) {
            return null;
        }
        return switch (apply.operator()) {
            case EQUAL, ONE_OF, IN -> field;
            case LESS, GREATER -> field.type().isNumeric() ? field : null;
            default -> null;
        };
    }

    /** Returns the constants that the field is compared with. */
    public Set<Object> thresholds(SearchVariable field) {
        return thresholds.getOrDefault(field, Set.of());
    }

    /** Returns the field's group. The result is empty if the field is only compared with constants and is never set. */
    Optional<FieldGroup> group(SearchVariable field) {
        return Optional.ofNullable(groups.get(field));
    }

    boolean isRead(SearchVariable field) {
        return read.contains(field);
    }

    public Set<SearchVariable> readFields() {
        return Collections.unmodifiableSet(read);
    }

    public boolean isAssigned(String dataField) {
        return assigned.contains(dataField);
    }

    /**
     * Returns whether an expression calls a Java guard or reads the context, so that its value can change with no step
     * in between.
     */
    boolean dependsOnJava() {
        return asksJava || read.stream().anyMatch(field -> field.kind() == SearchVariable.Kind.CONTEXT);
    }

    private void scan(Assignment assignment) {
        assigned.add(assignment.target().field().name());
        List<Object> related = new ArrayList<>(List.of(SearchVariable.of(assignment.target())));
        scan(assignment.value(), related);
        join(related);
    }

    /**
     * Records the fields and the Java guards that an expression uses.
     *
     * @param related collects the fields and constants of the calculation that the expression is part of; null if the
     *     expression is a whole condition
     */
    private void scan(Expr expr, @Nullable List<Object> related) {
        asksJava |= expr instanceof Expr.JavaGuard;
        if (expr instanceof Expr.Read field) {
            read.add(SearchVariable.of(field));
        }
        if (!(expr instanceof Expr.Apply apply)) {
            if (related != null && expr.type() != Type.BOOL) {
                related.addAll(expr instanceof Expr.Read field ? List.of(SearchVariable.of(field)) : constants(expr));
            }
            return;
        }
        Expr.Read field = comparedField(apply);
        if (field != null) {
            read.add(SearchVariable.of(field));
            apply.operands()
                    .forEach(operand -> thresholds
                            .computeIfAbsent(SearchVariable.of(field), key -> new LinkedHashSet<>())
                            .addAll(constants(operand)));
            return;
        }
        List<Object> own = related == null || apply.type() == Type.BOOL ? new ArrayList<>() : related;
        for (Expr operand : apply.operands()) {
            scan(operand, own);
        }
        if (apply.type() == Type.BOOL) {
            join(own);
        }
    }

    private static List<?> constants(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            return literal.value() instanceof List<?> items ? items : List.of(literal.value());
        }
        return List.of();
    }

    private void join(List<Object> related) {
        FieldGroup joined = related.stream()
                .map(groups::get)
                .filter(Objects::nonNull)
                .max(Comparator.comparingInt(group -> group.members().size()))
                .orElseGet(() -> new FieldGroup(new LinkedHashSet<>(), new LinkedHashSet<>()));
        for (Object part : related) {
            if (!(part instanceof SearchVariable field)) {
                joined.constants().add(part);
            } else if (!joined.members().contains(field)) {
                FieldGroup other = groups.getOrDefault(field, new FieldGroup(Set.of(field), Set.of()));
                joined.members().addAll(other.members());
                joined.constants().addAll(other.constants());
                other.members().forEach(member -> groups.put(member, joined));
            }
        }
    }
}
