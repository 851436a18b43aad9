package dev.detent.internal.verify.search;

import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Type;
import dev.detent.internal.table.ChildWorkflow;
import dev.detent.internal.table.ChildrenPlan;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records how the expressions of some tables use their fields, which decides what values a search must tell apart. */
public final class FieldUsage {
    /**
     * Fields that occur together in a calculation, a comparison or a {@code set}, and the constants that occur with
     * them.
     */
    record FieldGroup(Set<SearchVariable> members, Set<Object> constants) {}

    /** The most constant delays that the fields of deadlines are tried around. */
    private static final int MAX_DELAYS = 3;

    private static final Set<Expr.Operator> FAILING = EnumSet.of(
            Expr.Operator.DIVIDE, Expr.Operator.REMAINDER, Expr.Operator.INDEX, Expr.Operator.MIN, Expr.Operator.MAX);

    private final Map<SearchVariable, Set<Object>> thresholds = new HashMap<>();
    private final Map<SearchVariable, FieldGroup> groups = new HashMap<>();
    private final Set<SearchVariable> read = new HashSet<>();
    private final Set<String> assigned = new HashSet<>();
    private final Set<Object> timeConstants = new LinkedHashSet<>();
    private boolean asksJava;
    private boolean readsNow;
    private boolean hasKeyedChildren;

    /** The number of macros around the expression that is being scanned. */
    private int macrosAround;

    private FieldUsage(List<Table> tables, List<Expr> conditions, boolean followsEverything) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Assignment> assignments = new ArrayList<>();
        for (Table table : tables) {
            table.edges().map(Edge::label).filter(seen::add).forEach(label -> {
                label.guards().stream()
                        .filter(seen::add)
                        .flatMap(guard -> followsEverything ? guard.expressions() : Stream.of(guard.expression()))
                        .forEach(expression -> scan(expression, null));
                Operation.withoutLogs(label.operations()).stream()
                        .filter(seen::add)
                        .forEach(operation -> {
                            assignments.addAll(operation.assignments());
                            operation.payload().stream()
                                    .filter(entry -> followsEverything || decidesTheRun(operation, entry))
                                    .forEach(this::scan);
                        });
            });
            table.schedule()
                    .timers()
                    .flatMap(timer -> Stream.ofNullable(timer.expression()))
                    .forEach(deadline -> scanDeadline(deadline, table));
            table.schedule()
                    .plans()
                    .flatMap(plan -> Stream.ofNullable(plan.children()))
                    .forEach(this::scanChildren);
        }

        conditions.forEach(condition -> scan(condition, null));
        for (int before = -1; before != assigned.size() + read.size(); ) {
            before = assigned.size() + read.size();
            assignments.stream()
                    .filter(entry -> followsEverything
                            || mayFail(entry)
                            || isRead(SearchVariable.of(entry.target()))
                            || isAssigned(entry.target().field().name()))
                    .filter(seen::add)
                    .forEach(this::scan);
        }
        tables.stream()
                .flatMap(table -> table.schedule().childWorkflows().stream())
                .forEach(this::scanOutputs);
    }

    /**
     * Returns the usage of the fields that decide the course of a run. The other fields are left out, because following
     * a running total that no guard reads would only make a search endless.
     */
    public static FieldUsage ofControlFlow(Table table, List<Expr> conditions) {
        return new FieldUsage(List.of(table), conditions, false);
    }

    public static FieldUsage all(List<Table> tables) {
        return new FieldUsage(tables, List.of(), true);
    }

    /**
     * Returns whether an assignment can fail its step. Arithmetic overflow is ignored, because the small values that a
     * search tries do not cause it.
     */
    public static boolean mayFail(Assignment entry) {
        Field field = entry.target().field();
        boolean isConstant = entry.value() instanceof Expr.Literal;
        return (field.isRestricted() && (field.allowed().isEmpty() || !isConstant))
                || failsForSmallValues(entry.value());
    }

    /** Returns whether the value of a field of a payload can affect the course of a run. */
    static boolean decidesTheRun(Operation operation, Assignment entry) {
        return operation.kind() == Operation.Kind.RAISE || mayFail(entry);
    }

    /** Returns whether an expression can fail other than by an arithmetic overflow. */
    public static boolean failsForSmallValues(Expr expr) {
        return expr.mayBeAbsent()
                || (expr instanceof Expr.Apply apply
                        && (FAILING.contains(apply.operator())
                                || apply.operands().stream().anyMatch(FieldUsage::failsForSmallValues)));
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
        if (!(only instanceof Expr.Read field) || !field.type().isOrdered()) {
            return null;
        }
        return switch (apply.operator()) {
            case EQUAL, ONE_OF, IN -> field;
            case LESS, GREATER -> field.type().is(Type.Kind.STRING) ? null : field;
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

    /** Returns whether an expression that matters to the search reads {@code now}. */
    boolean readsNow() {
        return readsNow;
    }

    /** Returns the timestamps and the durations that the expressions have as constants. */
    Set<Object> timeConstants() {
        return timeConstants;
    }

    /** Records the fields of a deadline. They are related to the other timers, whose order decides a run. */
    private void scanDeadline(Expr deadline, Table table) {
        List<Object> related = new ArrayList<>(List.of(SearchVariable.TIME));
        table.schedule().delays().limit(MAX_DELAYS).map(Duration::ofMillis).forEach(related::add);
        scan(deadline, related);
        join(related);
    }

    /** Records the fields from which children are made. The number that must count is related to their list. */
    private void scanChildren(ChildrenPlan children) {
        List<Object> related = new ArrayList<>(List.of((long) Math.max(1, children.until())));
        children.expressions().forEach(expr -> scan(expr, related));
        join(related);
        hasKeyedChildren |= children.key() != null;
    }

    /** Relates the outputs of a child to what the expressions do with the list of children, if any reads that list. */
    private void scanOutputs(ChildWorkflow child) {
        SearchVariable children = SearchVariable.of(Expr.Origin.EVENT, ChildrenPlan.CHILDREN);
        if (isRead(children)) {
            List<SearchVariable> outputs = child.table().fields().outputs().values().stream()
                    .flatMap(List::stream)
                    .map(field -> SearchVariable.of(Expr.Origin.EVENT, field.name()))
                    .toList();
            read.addAll(outputs);
            join(Stream.<Object>concat(Stream.of(children), outputs.stream()).toList());
        }
    }

    /** Returns whether a list may need items that differ, because they give the keys of children. */
    boolean needsDistinctItems() {
        return hasKeyedChildren;
    }

    private void scan(Assignment assignment) {
        if (assignment.target().origin() == Expr.Origin.DATA) {
            assigned.add(assignment.target().field().name());
        }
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
        if (expr instanceof Expr.Now) {
            readsNow = true;
            Optional.ofNullable(related).ifPresent(parts -> parts.add(SearchVariable.TIME));
        } else if (expr.type().isTemporal()) {
            timeConstants.addAll(constants(expr));
        }
        if (expr instanceof Expr.Read field) {
            read.add(SearchVariable.of(field));
        }
        if (!(expr instanceof Expr.Apply apply)) {
            if (related != null && !expr.type().is(Type.Kind.BOOL)) {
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
        if (apply.operator() == Expr.Operator.HAS && apply.operand(0) instanceof Expr.Read optional) {
            read.add(SearchVariable.of(optional));
            return;
        }
        // The conditions within a macro are about the items of its list, so their constants are related to that list.
        boolean isAboutItems = macrosAround > 0;
        macrosAround += apply.operator().isMacro() ? 1 : 0;
        boolean isWhole = related == null || (apply.type().is(Type.Kind.BOOL) && !isAboutItems);
        List<Object> own = related == null || isWhole ? new ArrayList<>() : related;
        for (Expr operand :
                apply.operator() == Expr.Operator.SELECT ? apply.operands().subList(0, 1) : apply.operands()) {
            scan(operand, own);
        }
        macrosAround -= apply.operator().isMacro() ? 1 : 0;
        if (isWhole) {
            join(own);
        }
    }

    private static List<?> constants(Expr expr) {
        if (expr instanceof Expr.Literal literal && !expr.mayGiveNoValue()) {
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
