package dev.detent.internal.expr;

import dev.detent.internal.diagnostic.MessageText;
import java.util.Arrays;
import java.util.BitSet;

/**
 * What evaluation keeps for a short time: the items that the variables of macros stand for, and the answers that Java
 * has given during one selection or one {@code set}. A query that occurs twice there is asked only once, so that the
 * compiler and the prover can assume that both occurrences have the same value.
 */
final class TemporaryValues {
    /** Nested macros multiply their work, so the items that they visit within one outermost macro are limited. */
    private static final int MAX_VISITS = 1 << 24;

    private final BitSet known = new BitSet();
    private long[] numbers = {};
    private Object[] objects = {};
    private Object[] items = {};
    private int visits;

    void forgetAnswers() {
        known.clear();
    }

    /** Returns the int or bool that answers the query with this number, and asks Java only the first time. */
    long number(int query, Evaluator.IntValue ask, Environment environment) throws Exception {
        if (!known.get(query)) {
            numbers = query < numbers.length ? numbers : Arrays.copyOf(numbers, 2 * query + 1);
            numbers[query] = ask.evaluate(environment);
            known.set(query);
        }
        return numbers[query];
    }

    /** Does the same as {@link #number} for a value of any other type. */
    Object object(int query, Evaluator.Value ask, Environment environment) throws Exception {
        if (!known.get(query)) {
            objects = query < objects.length ? objects : Arrays.copyOf(objects, 2 * query + 1);
            objects[query] = ask.evaluate(environment);
            known.set(query);
        }
        return objects[query];
    }

    /** Begins a macro, which has so many macros around it. */
    void beginMacro(int level) {
        items = level < items.length ? items : Arrays.copyOf(items, level + 1);
        visits = level == 0 ? 0 : visits;
    }

    void setItem(int level, Object item) {
        if (++visits > MAX_VISITS) {
            throw new EvaluationException("the expression visits more than " + MessageText.count(MAX_VISITS, "item"));
        }
        items[level] = item;
    }

    Object item(int level) {
        return items[level];
    }
}
