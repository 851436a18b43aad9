package dev.detent.internal.verify.proof;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.FieldScope;
import dev.detent.internal.expr.JavaQueries;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.verify.search.ChoiceEnumerator;
import dev.detent.internal.verify.search.FieldUsage;
import dev.detent.internal.verify.search.LookaheadPhase;
import dev.detent.internal.verify.search.RuleMonitor;
import dev.detent.internal.verify.search.SearchEvaluator;
import dev.detent.internal.verify.search.SearchVariable;
import dev.detent.internal.verify.search.ValuePartition;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a proof knows about the fields on one path through one microstep. The valuation only ever over-approximates: a
 * value that is not tracked may be anything, and each condition on that value may be true or false.
 */
public class AbstractValuation extends SearchEvaluator {
    /** The settings and the budget that all the paths of one proof share. */
    record ProofParameters(
            FieldUsage uses, ValuePartition samples, Predicate<SearchVariable> tracked, ChoiceEnumerator choices) {}

    /**
     * The classes of values that some fields are in, and the answers to conditions that those classes do not decide.
     * This record is immutable.
     */
    public record Facts(Map<SearchVariable, ValuePartition.Sample> samples, Map<Expr, Boolean> answers) {
        static final Facts NONE = new Facts(Map.of(), Map.of());

        Facts with(SearchVariable field, ValuePartition.@Nullable Sample sample) {
            return new Facts(changed(samples, field, sample), answers);
        }

        Facts with(Expr condition, boolean answer) {
            return new Facts(samples, changed(answers, condition, answer));
        }

        private static <K, V> Map<K, V> changed(Map<K, V> map, K key, @Nullable V value) {
            Map<K, V> next = new HashMap<>(map);
            next.compute(key, (same, old) -> value);
            return Map.copyOf(next);
        }
    }

    /**
     * What one path left unconstrained: the fields that could have been tracked, and descriptions in words of what
     * could not be tracked.
     */
    public record Assumptions(Set<SearchVariable> untracked, Set<String> assumed) {
        Assumptions() {
            this(new HashSet<>(), new LinkedHashSet<>());
        }

        boolean isEmpty() {
            return untracked.isEmpty() && assumed.isEmpty();
        }
    }

    static final String ANSWERS_OF_JAVA = "what Java answers each time that it is asked";

    /** A path is charged as one more for so many answers that it copies. */
    private static final int ANSWERS_PER_PATH = 32;

    private final ProofParameters terms;
    private final Assumptions assumptions = new Assumptions();

    /**
     * The facts about the data, which outlast the microstep. Their answers are to conditions on fields that are never
     * set.
     */
    private Facts dataFacts;

    /** The facts about payloads, the context and all other conditions, which are chosen afresh for each decision. */
    private Facts transientFacts = Facts.NONE;

    private boolean hasPayload = true;

    private LookaheadPhase lookaheadPhase;

    AbstractValuation(ProofParameters terms, Facts lasting, LookaheadPhase lookaheadPhase) {
        this.lookaheadPhase = lookaheadPhase;
        this.terms = terms;
        this.dataFacts = lasting;
    }

    Facts dataFacts() {
        return dataFacts;
    }

    Assumptions assumptions() {
        return assumptions;
    }

    LookaheadPhase lookaheadPhase() {
        return lookaheadPhase;
    }

    /** Returns the monitor state with which a step comes to rest. */
    int atRest(RuleMonitor monitor, ProofState state) {
        return monitor.atRest(state.monitorState(), state.row(), this);
    }

    /** Begins the selection for a raised or deferred event. */
    void beginQueuedEvent(boolean withPayload) {
        lookaheadPhase = lookaheadPhase.afterLookaheadEnds();
        transientFacts = Facts.NONE;
        hasPayload = withPayload;
    }

    @Override
    protected Object read(Expr.Read read, boolean toCompare) {
        SearchVariable field = SearchVariable.of(read);
        if (read.origin() == Expr.Origin.EVENT && !hasPayload) {
            return read.field().accept(null);
        }
        if (!terms.tracked().test(field)) {
            assumptions.untracked().add(field);
            return UNKNOWN;
        }
        boolean isData = read.origin() == Expr.Origin.DATA;
        ValuePartition.Sample sample =
                (isData ? dataFacts : transientFacts).samples().get(field);
        if (sample == null && (toCompare || terms.samples().areExact(read.origin(), read.field()))) {
            sample = terms.choices().pick(terms.samples().of(read.origin(), read.field()));
            dataFacts = isData ? dataFacts.with(field, sample) : dataFacts;
            transientFacts = isData ? transientFacts : transientFacts.with(field, sample);
        }
        if (sample != null && (toCompare || sample.exact())) {
            return sample.value();
        }
        String name = quote(FieldScope.written(read.origin(), field.name()));
        assumptions
                .assumed()
                .add("calculations with " + name
                        + (ValuePartition.isFinite(read.field()) ? ", whose range is too wide" : ""));
        return UNKNOWN;
    }

    @Override
    protected Object now() {
        assumptions.assumed().add("the time of each step");
        return UNKNOWN;
    }

    @Override
    public @Nullable Edge select(Row row, int trigger) {
        List<Edge> edges = row.edgesOn(trigger);
        noteSelection(edges);

        try {
            return super.select(row, trigger);
        } catch (ArithmeticException failure) {
            ignoreIfAfterAction(failure, lookaheadPhase, "a guard");
            int picked = terms.choices().pick(edges.size() + 1);
            return picked < edges.size() ? edges.get(picked) : null;
        }
    }

    /** Ends the lookahead if the selection among these edges asks Java. */
    final void noteSelection(List<Edge> edges) {
        if (lookaheadPhase == LookaheadPhase.FORESEEN
                && edges.stream()
                        .flatMap(edge -> edge.label().guards().stream())
                        .anyMatch(guard -> JavaQueries.areIn(guard.expression()))) {
            lookaheadPhase = lookaheadPhase.afterLookaheadEnds();
        }
    }

    /**
     * Lets the step continue in spite of a failure that comes after an action has run, and rethrows any other failure.
     * What the action has done is not undone, so a rule must be true without relying on that failure.
     */
    private void ignoreIfAfterAction(RuntimeException failure, LookaheadPhase atFailure, String what) {
        if (atFailure != LookaheadPhase.UNFORESEEN) {
            throw failure;
        }
        assumptions.assumed().add("steps in which " + what + " fails only after an action has run");
    }

    @Override
    protected boolean assume(Expr condition) {
        noteQueriesIn(condition);
        boolean lasts = readsOnlyConstantData(condition);
        Boolean answer = (lasts ? dataFacts : transientFacts).answers().get(condition);
        if (answer == null) {
            // Each new answer copies the earlier ones, which is costly in a long chain of guards.
            for (int known = transientFacts.answers().size(); known >= ANSWERS_PER_PATH; known -= ANSWERS_PER_PATH) {
                terms.choices().spend();
            }
            answer = terms.choices().pickBoolean();
            dataFacts = lasts ? dataFacts.with(condition, answer) : dataFacts;
            transientFacts = lasts ? transientFacts : transientFacts.with(condition, answer);
        }
        return answer;
    }

    private void noteQueriesIn(Expr expr) {
        if (JavaQueries.areIn(expr)) {
            assumptions.assumed().add(ANSWERS_OF_JAVA);
        }
    }

    /**
     * Applies the operations of an edge to the known facts.
     *
     * @throws BadValueException if a value does not fit its field, and the step would fail with no action having run
     * @throws ArithmeticException if a calculation fails, and the step would fail with no action having run
     */
    void perform(Label label) {
        for (Operation operation : label.operations()) {
            if (operation.kind() == Operation.Kind.SET) {
                forget(JavaQueries::areIn);
                set(operation.assignments());
                forget(condition -> true);
            } else if (operation.payload().stream().map(Assignment::value).anyMatch(JavaQueries::areIn)) {
                lookaheadPhase = lookaheadPhase.afterLookaheadEnds();
                forget(JavaQueries::areIn);
            } else if (operation.kind() == Operation.Kind.DO) {
                lookaheadPhase = lookaheadPhase.afterAction();
            }
        }
    }

    /**
     * Forgets the context, which each {@code set} and each selection reads afresh, and the answers to some conditions.
     */
    private void forget(Predicate<Expr> conditions) {
        if (!transientFacts.equals(Facts.NONE)) {
            Map<SearchVariable, ValuePartition.Sample> samples = new HashMap<>(transientFacts.samples());
            Map<Expr, Boolean> answers = new HashMap<>(transientFacts.answers());
            samples.keySet().removeIf(field -> field.kind() != SearchVariable.Kind.EVENT);
            answers.keySet().removeIf(conditions);
            transientFacts = new Facts(samples, answers);
        }
    }

    private void set(List<Assignment> assignments) {
        Map<SearchVariable, Optional<ValuePartition.Sample>> values = new HashMap<>();
        LookaheadPhase before = lookaheadPhase;
        for (Assignment entry : assignments) {
            LookaheadPhase atEntry = before == LookaheadPhase.FORESEEN && JavaQueries.areIn(entry.value())
                    ? LookaheadPhase.UNFORESEEN
                    : before;
            lookaheadPhase = atEntry == LookaheadPhase.UNFORESEEN ? atEntry : lookaheadPhase;
            try {
                if (terms.tracked().test(SearchVariable.of(entry.target()))) {
                    values.put(SearchVariable.of(entry.target()), newValue(entry));
                }
            } catch (ArithmeticException | BadValueException failure) {
                ignoreIfAfterAction(
                        failure,
                        atEntry,
                        "setting " + quote(entry.target().field().name()));
            }
        }
        values.forEach((field, value) -> dataFacts = dataFacts.with(field, value.orElse(null)));
    }

    /** Returns the value that the assignment sets. The result is empty if that value is not known. */
    private Optional<ValuePartition.Sample> newValue(Assignment entry) {
        Field field = entry.target().field();
        noteQueriesIn(entry.value());
        Object value = entry.value() instanceof Expr.Literal || ValuePartition.isFinite(field)
                ? value(entry.value())
                : UNKNOWN;
        if (UNKNOWN.equals(value)) {
            assumptions.assumed().add("the values that " + quote(field.name()) + " is set to");
            // Any value is possible, but an optional field is known to have one.
            return !field.optional() || entry.value().mayGiveNoValue()
                    ? Optional.empty()
                    : Optional.of(terms.choices()
                            .pick(terms.samples().of(Expr.Origin.DATA, field).stream()
                                    .filter(sample -> !Field.NO_VALUE.equals(sample.value()))
                                    .toList()));
        }
        return Optional.of(new ValuePartition.Sample(field.accept(value), true));
    }

    /** Returns whether the expression reads only tracked data that is never set. */
    private boolean readsOnlyConstantData(Expr expr) {
        if (expr instanceof Expr.Apply apply) {
            return apply.operands().stream().allMatch(this::readsOnlyConstantData);
        }
        return expr instanceof Expr.Literal
                || expr instanceof Expr.Item
                || (expr instanceof Expr.Read read
                        && read.origin() == Expr.Origin.DATA
                        && terms.tracked().test(SearchVariable.of(read))
                        && !terms.uses().isAssigned(read.field().name()));
    }
}
