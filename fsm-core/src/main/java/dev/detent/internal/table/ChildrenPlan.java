package dev.detent.internal.table;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.ChildrenDeclaration;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Slots;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A state's child instances, after their declaration has been checked against the child workflow. The expressions read
 * only the parent's data, {@code now} and the item.
 *
 * @param item stands for the list's item in the key and the data; null for a single child
 * @param data the value of each data field that the children are given, by name
 * @param until how many children must count, or {@link ChildrenDeclaration#ALL}
 * @param failOn the final states in which a child does not count, with their former names
 */
public record ChildrenPlan(
        ChildWorkflow workflow,
        @Nullable Expr each,
        Expr.@Nullable Read item,
        @Nullable Expr key,
        Map<String, Expr> data,
        int until,
        Set<String> failOn,
        boolean abandons) {
    /** The most children that one state can start. */
    public static final int MAX_CHILDREN = 100_000;

    /** The name of the payload field that lists the children which have ended, and of two fields of each item. */
    public static final String CHILDREN = "children";

    public static final String KEY = "key";
    public static final String STATE = "state";

    /** Returns how many of so many children must count. */
    public int neededOf(int children) {
        return until == ChildrenDeclaration.ALL ? children : until;
    }

    /** Returns whether a child counts that has ended in a state with these present and former names. */
    public boolean counts(List<String> stateNames) {
        return Collections.disjoint(failOn, stateNames);
    }

    public Stream<Expr> expressions() {
        return Stream.of(Stream.ofNullable(each), Stream.ofNullable(key), data.values().stream())
                .flatMap(Function.identity());
    }

    /**
     * Returns the starting data of each child by its key, in the order of the items.
     *
     * @param valueOf evaluates an expression with the parent's data
     * @throws BadValueException if there are too many items, a key is repeated, or a value does not fit its field
     */
    public Map<String, Slots> expand(Function<Expr, Object> valueOf) {
        List<?> items = each == null ? List.of(Field.NO_VALUE) : (List<?>) valueOf.apply(each);
        if (items.size() > MAX_CHILDREN) {
            throw new BadValueException(String.format(
                    Locale.ROOT,
                    "a state can have at most %,d children, and the list has %,d items",
                    MAX_CHILDREN,
                    items.size()));
        }
        Map<String, Slots> children = new LinkedHashMap<>();
        for (Object value : items) {
            Function<Expr, Object> forItem = expr -> valueOf.apply(
                    expr.withLeaves(leaf -> leaf.equals(item) ? new Expr.Literal(leaf.type(), value) : leaf));
            String name = String.valueOf(key == null ? children.size() : forItem.apply(key));
            Map<String, Object> values = new HashMap<>();
            data.forEach((field, expr) -> values.put(field, forItem.apply(expr)));
            if (children.put(name, Slots.of(workflow.table().fields().data(), values)) != null) {
                throw new BadValueException("two children have the key " + quote(MessageText.printable(name)));
            }
        }
        return children;
    }
}
