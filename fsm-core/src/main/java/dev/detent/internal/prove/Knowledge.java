package dev.detent.internal.prove;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.FieldScope;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Operation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a proof knows of the fields on one way through one transition. It errs only by allowing too much: a value that
 * is not tracked may be anything, and each condition on it may go either way.
 */
final class Knowledge extends Evaluation {
    /** What the ways of one proof share. */
    record Terms(Uses uses, Samples samples, Predicate<Variable> tracked, Choices choices) {}

    /** The class that some fields are in, and the answers to conditions that their classes do not settle. Immutable. */
    record Facts(Map<Variable, Samples.Sample> samples, Map<Expr, Boolean> answers) {
        static final Facts NONE = new Facts(Map.of(), Map.of());

        Facts with(Variable field, Samples.@Nullable Sample sample) {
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

    /** What was left free on one way: the fields that could have been tracked, and in words what could not. */
    record Liberties(Set<Variable> untracked, Set<String> assumed) {
        Liberties() {
            this(new HashSet<>(), new LinkedHashSet<>());
        }

        boolean isEmpty() {
            return untracked.isEmpty() && assumed.isEmpty();
        }
    }

    private final Terms terms;
    private final Liberties liberties = new Liberties();

    /** Of the data; the answers are to conditions on fields that are never set. */
    private Facts lasting;

    /** Of payloads, the context and all other conditions, which are free at each decision. */
    private Facts passing = Facts.NONE;

    private boolean hasPayload = true;

    Knowledge(Terms terms, Facts lasting) {
        this.terms = terms;
        this.lasting = lasting;
    }

    Facts lasting() {
        return lasting;
    }

    Liberties liberties() {
        return liberties;
    }

    /** Begins the next decision. */
    void decide(boolean withPayload) {
        passing = Facts.NONE;
        hasPayload = withPayload;
    }

    @Override
    Object read(Expr.Read read, boolean toCompare) {
        Variable field = Variable.of(read);
        if (read.origin() == Expr.Origin.EVENT && !hasPayload) {
            return read.field().accept(null);
        }
        if (!terms.tracked().test(field)) {
            liberties.untracked().add(field);
            return UNKNOWN;
        }
        boolean isData = read.origin() == Expr.Origin.DATA;
        Samples.Sample sample = (isData ? lasting : passing).samples().get(field);
        if (sample == null && (toCompare || terms.samples().areExact(read.origin(), read.field()))) {
            sample = terms.choices().pick(terms.samples().of(read.origin(), read.field()));
            lasting = isData ? lasting.with(field, sample) : lasting;
            passing = isData ? passing : passing.with(field, sample);
        }
        if (sample != null && (toCompare || sample.exact())) {
            return sample.value();
        }
        String name = quote(FieldScope.written(read.origin(), field.name()));
        liberties
                .assumed()
                .add("calculations with " + name + (Samples.isFinite(read.field()) ? ", whose range is too wide" : ""));
        return UNKNOWN;
    }

    @Override
    boolean assume(Expr condition) {
        boolean lasts = isSettled(condition);
        Boolean answer = (lasts ? lasting : passing).answers().get(condition);
        if (answer == null) {
            answer = terms.choices().either();
            lasting = lasts ? lasting.with(condition, answer) : lasting;
            passing = lasts ? passing : passing.with(condition, answer);
        }
        return answer;
    }

    /** @throws BadValueException or {@link ArithmeticException} where the step would fail */
    void perform(Label label) {
        for (Operation operation : label.operations()) {
            if (operation.kind() == Operation.Kind.SET) {
                set(operation.assignments());
            }
            if ((operation.kind() == Operation.Kind.SET || operation.kind() == Operation.Kind.DO)
                    && !passing.equals(Facts.NONE)) {
                // Of what held for the decision, only the payload is sure to hold after new data or an action.
                Map<Variable, Samples.Sample> payload = new HashMap<>(passing.samples());
                payload.keySet().removeIf(field -> field.kind() != Variable.Kind.EVENT);
                passing = new Facts(payload, Map.of());
            }
        }
    }

    private void set(List<Assignment> assignments) {
        List<Assignment> tracked = assignments.stream()
                .filter(entry -> terms.tracked().test(Variable.of(entry.target())))
                .toList();
        List<Object> values = tracked.stream()
                .map(entry -> entry.value() instanceof Expr.Literal
                                || Samples.isFinite(entry.target().field())
                        ? value(entry.value())
                        : UNKNOWN)
                .toList();
        for (int i = 0; i < tracked.size(); i++) {
            Expr.Read target = tracked.get(i).target();
            boolean known = !UNKNOWN.equals(values.get(i));
            if (!known) {
                liberties
                        .assumed()
                        .add("the values that " + quote(target.field().name()) + " is set to");
            }
            lasting = lasting.with(
                    Variable.of(target),
                    known ? new Samples.Sample(target.field().accept(values.get(i)), true) : null);
        }
    }

    /** Whether it reads only tracked data that is never set. */
    private boolean isSettled(Expr expr) {
        if (expr instanceof Expr.Apply apply) {
            return apply.operands().stream().allMatch(this::isSettled);
        }
        return expr instanceof Expr.Literal
                || (expr instanceof Expr.Read read
                        && read.origin() == Expr.Origin.DATA
                        && terms.tracked().test(Variable.of(read))
                        && !terms.uses().isAssigned(read.field().name()));
    }
}
