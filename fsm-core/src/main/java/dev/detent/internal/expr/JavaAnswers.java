package dev.detent.internal.expr;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Caches the answers that Java has given during one selection or one {@code set}. A query that occurs twice there is
 * asked only once, so that the compiler and the prover can assume that both occurrences have the same value.
 */
final class JavaAnswers {
    private final BitSet known = new BitSet();
    private long[] numbers = {};
    private Object[] objects = {};

    void clear() {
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
}
