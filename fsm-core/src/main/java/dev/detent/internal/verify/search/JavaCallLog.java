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

/** The Java that one {@link SearchStep} calls, noted as the interpreter would call it. */
final class JavaCallLog {
    private final List<JavaCall> calls = new ArrayList<>();

    /** The queries of the selection or the {@code set} at hand, which are asked once there. */
    private final Set<Expr> asked = new HashSet<>();

    private final Map<JavaCode, Integer> timesAsked = new HashMap<>();
    private int answersUsed;
    private LookaheadPhase lookaheadPhase = LookaheadPhase.BEFORE_ACTIONS;

    /** How many calls came before the first action of the step at hand. */
    private int callsBeforeActions;

    List<JavaCall> calls() {
        return calls;
    }

    LookaheadPhase lookaheadPhase() {
        return lookaheadPhase;
    }

    /** Returns how often an expression has needed an answer from Java, whether or not it had been given before. */
    int answersUsed() {
        return answersUsed;
    }

    /** Notes that a step has come to rest, so that the next begins with no action run. */
    void endStep() {
        lookaheadPhase = LookaheadPhase.BEFORE_ACTIONS;
    }

    /** Begins a selection or a {@code set}. */
    void forgetAnswers() {
        asked.clear();
    }

    /** Notes that the lookahead gets no further. */
    void endLookahead() {
        lookaheadPhase = lookaheadPhase.afterJavaHasASay();
    }

    /** Notes that the step fails where the lookahead finds it, and so runs none of its actions. */
    void failAhead() {
        calls.subList(callsBeforeActions, calls.size()).clear();
    }

    /** Notes a query, and returns how often the walk has asked it. */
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
