package dev.detent.internal.verify.search;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.JavaCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records the Java calls of one {@link SearchStep}, as the interpreter would make them. */
final class JavaCallLog {
    private final List<JavaCall> calls = new ArrayList<>();

    /**
     * The Java guards and context fields that the current selection or {@code set} has asked. Each is asked only once
     * there.
     */
    private final Set<Expr> asked = new HashSet<>();

    private final Map<JavaCode, Integer> timesAsked = new HashMap<>();
    private int answersUsed;
    private LookaheadPhase lookaheadPhase = LookaheadPhase.BEFORE_ACTIONS;

    /** The number of calls that came before the first action of the current step. */
    private int callsBeforeActions;

    List<JavaCall> calls() {
        return calls;
    }

    LookaheadPhase lookaheadPhase() {
        return lookaheadPhase;
    }

    /**
     * Returns how often an expression has needed an answer from Java, including the times that an answer was reused.
     */
    int answersUsed() {
        return answersUsed;
    }

    /** Records the end of a step, so that the next step begins with no action having run. */
    void endStep() {
        lookaheadPhase = LookaheadPhase.BEFORE_ACTIONS;
    }

    /** Begins a selection or a {@code set}, each of which asks Java afresh. */
    void forgetAnswers() {
        asked.clear();
    }

    /** Records that the lookahead cannot see past this point of the step. */
    void endLookahead() {
        lookaheadPhase = lookaheadPhase.afterLookaheadEnds();
    }

    /**
     * Records that the lookahead finds the step's failure, and removes the calls from the step's first action on,
     * because the interpreter would not make them.
     */
    void failInLookahead() {
        calls.subList(callsBeforeActions, calls.size()).clear();
    }

    /** Records a query of a Java guard or a context field, and returns how often the stimulus has asked it. */
    int ask(Expr query, JavaCall.@Nullable View view) {
        JavaCode code = JavaCode.of(query);
        answersUsed++;
        endLookahead();
        if (asked.add(query)) {
            calls.add(new JavaCall(code, view));
            timesAsked.merge(code, 1, Integer::sum);
        }
        return requireNonNull(timesAsked.get(code));
    }

    void run(String action, JavaCall.@Nullable View view) {
        callsBeforeActions = lookaheadPhase == LookaheadPhase.BEFORE_ACTIONS ? calls.size() : callsBeforeActions;
        lookaheadPhase = lookaheadPhase.afterAction();
        calls.add(new JavaCall(new JavaCode(JavaCode.Kind.ACTION, action), view));
    }
}
