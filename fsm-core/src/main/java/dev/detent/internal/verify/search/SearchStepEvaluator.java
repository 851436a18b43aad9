package dev.detent.internal.verify.search;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.JavaQueries;
import dev.detent.internal.table.CallSites;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Evaluates the guards and {@code set} operations of one {@link SearchStep}, and records the Java that they call. */
public final class SearchStepEvaluator extends SearchEvaluator {
    private final SearchedTable searched;
    private final LazyValuation valuation;
    private final Map<String, Object> assigned;
    private final JavaCallLog log = new JavaCallLog();

    /** The payload that expressions read, or null while they read the payload of the stimulus. */
    private @Nullable Map<String, Object> payload;

    private Supplier<Optional<Object>> payloadForJava = Optional::empty;

    // The step's position in the table: at an edge's last guard, or at the edge's operation with this index.
    private int row;
    private Edge edge;
    private int operation;

    private @Nullable Assignment lateFailure;

    SearchStepEvaluator(SearchedTable searched, Map<String, Object> assigned, LazyValuation valuation) {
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

    public Object data(Field field) {
        return valueIn(assigned, field);
    }

    private Object valueIn(Map<String, Object> values, Field field) {
        Object value = values.get(field.name());
        return value != null ? value : valuation.field(Expr.Origin.DATA, field);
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
        log.forgetAnswers();
        LookaheadPhase before = log.lookaheadPhase();
        Map<String, Object> values = new HashMap<>();
        RuntimeException failure = null;
        for (Assignment entry : assignments) {
            Field field = entry.target().field();
            int answersUsed = log.answersUsed();
            try {
                if (valuation.isTracked(field)) {
                    values.put(field.name(), field.accept(value(entry.value())));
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
        assigned.putAll(values);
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
