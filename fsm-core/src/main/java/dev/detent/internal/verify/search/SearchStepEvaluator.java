package dev.detent.internal.verify.search;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.JavaQueries;
import dev.detent.internal.expr.ValueConversion;
import dev.detent.internal.expr.logic.ValueRange;
import dev.detent.internal.table.CallSites;
import dev.detent.internal.table.Clause;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Evaluates the guards and {@code set} operations of one {@link SearchStep}, and records the Java that they call. */
public final class SearchStepEvaluator extends SearchEvaluator {
    /** A path is charged as one more for so many guards, or items of lists, that it evaluates. */
    private static final int ITEMS_PER_PATH = 16;

    private final SearchedTable searched;
    private final LazyValuation valuation;
    private final Map<String, Object> assigned;
    private final LongSupplier clock;
    private final JavaCallLog log = new JavaCallLog();

    /** The payload that expressions read, or null while they read the payload of the stimulus. */
    private @Nullable Map<String, Object> payload;

    private Supplier<Optional<Object>> payloadForJava = Optional::empty;

    // The step's position in the table: at an edge's last guard, or at the edge's operation with this index.
    private int row;
    private Edge edge;
    private int operation;

    private int unpaid;

    private @Nullable Assignment lateFailure;
    private @Nullable Assignment outOfBounds;

    SearchStepEvaluator(
            SearchedTable searched, Map<String, Object> assigned, LazyValuation valuation, LongSupplier clock) {
        this.clock = clock;
        this.searched = searched;
        this.valuation = valuation;
        this.assigned = new HashMap<>(assigned);
        edge = searched.table().start();
    }

    JavaCallLog log() {
        return log;
    }

    Map<String, Object> assigned() {
        return Map.copyOf(assigned);
    }

    /** Returns the assignment that failed the step after an action had run, if there is one. */
    public Optional<Assignment> lateFailure() {
        return Optional.ofNullable(lateFailure);
    }

    /** Returns the assignment that failed the step because its value is outside its field's bounds, if there is one. */
    public Optional<Assignment> outOfBounds() {
        return Optional.ofNullable(outOfBounds);
    }

    public Object data(Field field) {
        return valueIn(assigned, field);
    }

    private Object valueIn(Map<String, Object> values, Field field) {
        Object value = values.get(field.name());
        return value != null ? value : valuation.field(Expr.Origin.DATA, field);
    }

    /** Returns whether a data field has another value than it had with the given assignments. */
    boolean hasChanged(Field field, Map<String, Object> before) {
        return !Objects.equals(before.get(field.name()), assigned.get(field.name()))
                && !ValueConversion.canonical(valueIn(before, field)).equals(ValueConversion.canonical(data(field)));
    }

    /** Sets what Java sees as the payload of the stimulus. */
    void useStimulusPayload(Supplier<Optional<Object>> forJava) {
        payloadForJava = forJava;
    }

    /**
     * Uses the values that were stored with a deferred event as the payload, or no payload if {@code fields} is null.
     */
    void useStoredPayload(@Nullable Map<String, Object> fields) {
        payload = requireNonNullElse(fields, Map.of());
        payloadForJava = () -> Optional.ofNullable(fields);
    }

    /**
     * Returns the edge that a trigger selects, or null if no edge's guards are all true. The guards' decision tree is
     * traversed as the interpreter traverses it.
     */
    @Nullable
    Edge selectIn(int source, int trigger) {
        log.forgetAnswers();
        List<Edge> edges = searched.table().row(source).edgesOn(trigger);
        for (int i = 0; i < edges.size(); i++) {
            List<Condition> guards = edges.get(i).label().guards();
            int passed = 0;
            while (passed < guards.size() && isLastGuardTrue(source, endingWith(edges, i, passed + 1))) {
                passed++;
            }
            if (passed == guards.size()) {
                return edges.get(i);
            }
        }
        return null;
    }

    /** Returns the reason for which the selection that has just ended has refused an event, or null if it has none. */
    @Nullable
    String reasonIn(int source, int event) {
        List<Condition> guards = searched.table().row(source).refusingGuards(event);
        return searched.isCompared()
                ? reasonOf(Condition.refusingClause(guards, (position, clause) -> isTrue(clause.condition())))
                : null;
    }

    private @Nullable String reasonOf(Clause refusing) {
        return refusing.reason(index -> value(refusing.reasonValues().get(index)));
    }

    /**
     * Returns the edge whose guards are exactly the first {@code guards} guards of the edge at {@code position}. That
     * edge is at or after {@code position} in the list.
     */
    private static Edge endingWith(List<Edge> edges, int position, int guards) {
        int found = position;
        while (edges.get(found).label().guards().size() > guards) {
            found++;
        }
        return edges.get(found);
    }

    private boolean isLastGuardTrue(int source, Edge guarded) {
        charge(1);
        moveTo(source, guarded, CallSites.GUARD);
        return isTrue(requireNonNull(guarded.label().guard()).expression());
    }

    void moveTo(int source, Edge taken, int position) {
        row = source;
        edge = taken;
        operation = position;
    }

    void run(String action) {
        log.run(action, view(action));
    }

    /**
     * Performs the assignments of one {@code set}. Like the lookahead, this method goes on to the remaining assignments
     * after one whose failure depends on Java.
     */
    void set(List<Assignment> assignments) {
        assigned.putAll(evaluate(
                assignments, entry -> valuation.isTracked(entry.target().field())));
    }

    /** Returns the fields of a {@code raise} or an {@code emit}, apart from those that do not matter to the search. */
    Map<String, Object> payloadOf(Operation carrier) {
        if (carrier.payload().isEmpty()) {
            return Map.of();
        }
        Map<String, Object> fields =
                evaluate(carrier.payload(), entry -> searched.isCompared() || FieldUsage.decidesTheRun(carrier, entry));
        fields.values().removeIf(Field.NO_VALUE::equals);
        return fields;
    }

    private Map<String, Object> evaluate(List<Assignment> assignments, Predicate<Assignment> isTracked) {
        log.forgetAnswers();
        LookaheadPhase before = log.lookaheadPhase();
        Map<String, Object> values = new HashMap<>();

        RuntimeException failure = null;
        for (Assignment entry : assignments) {
            Field field = entry.target().field();
            int answersUsed = log.answersUsed();
            try {
                if (isTracked.test(entry)) {
                    Object value = value(entry.value());
                    outOfBounds = outOfBounds == null && ValueRange.isOutside(field, value) ? entry : outOfBounds;
                    values.put(field.name(), field.accept(value));
                } else if (JavaQueries.areIn(entry.value())) {
                    log.endLookahead();
                }
            } catch (ArithmeticException | BadValueException doesNotFit) {
                boolean isForeseen = before == LookaheadPhase.FORESEEN && answersUsed == log.answersUsed();
                lateFailure = isForeseen || before == LookaheadPhase.BEFORE_ACTIONS ? null : entry;
                failure = doesNotFit;
                if (isForeseen) {
                    log.failInLookahead();
                    break;
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
        return values;
    }

    @Override
    protected void charge(int items) {
        for (unpaid += items; unpaid >= ITEMS_PER_PATH; unpaid -= ITEMS_PER_PATH) {
            valuation.choices().spendOrAbandon();
        }
    }

    @Override
    protected Object now() {
        return Instant.ofEpochMilli(clock.getAsLong());
    }

    @Override
    protected Object read(Expr.Read read, boolean toCompare) {
        return switch (read.origin()) {
            case DATA -> data(read.field());
            case CONTEXT -> valuation.context(read.field(), log.ask(read, null));
            case EVENT ->
                payload == null
                        ? valuation.field(Expr.Origin.EVENT, read.field())
                        : read.field().accept(payload.get(read.field().name()));
        };
    }

    @Override
    protected boolean assume(Expr condition) {
        String guard = ((Expr.JavaGuard) condition).name();
        return valuation.guard(guard, log.ask(condition, view(guard)));
    }

    private JavaCall.@Nullable View view(String code) {
        if (!searched.isCompared()) {
            return null;
        }
        Table table = searched.table();
        Map<String, Object> now = assigned();
        return new JavaCall.View(
                table.isEvent(edge.trigger()) ? table.triggerName(edge.trigger()) : null,
                payloadForJava,
                searched.sites().name(CallSites.End.SOURCE, row, edge, operation, code),
                searched.sites().name(CallSites.End.TARGET, row, edge, operation, code),
                now.keySet(),
                field -> valueIn(now, field));
    }
}
