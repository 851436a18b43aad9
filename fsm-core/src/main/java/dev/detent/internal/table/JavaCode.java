package dev.detent.internal.table;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.JavaQueries;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A Java guard, an action or a context field that a workflow refers to by name. */
public record JavaCode(Kind kind, String name) {
    /** The order in which diagnostics list code: by kind, with guards first, and then by name. */
    public static final Comparator<JavaCode> ORDER =
            Comparator.comparing(JavaCode::kind).thenComparing(JavaCode::name);

    private static final int MAX_LISTED = 24;

    /** The role in which the code is called. */
    public enum Kind {
        GUARD,
        ACTION,
        CONTEXT_FIELD
    }

    /** Returns the Java guard that a query calls, or the context field that it reads. See {@link JavaQueries}. */
    public static JavaCode of(Expr query) {
        return query instanceof Expr.JavaGuard guard
                ? new JavaCode(Kind.GUARD, guard.name())
                : new JavaCode(Kind.CONTEXT_FIELD, ((Expr.Read) query).field().name());
    }

    /**
     * Returns the guards and actions that one part of an edge may call.
     *
     * @param operation a position among the edge's operations, or {@link CallSites#GUARD}
     */
    public static List<JavaCode> calledBy(Edge edge, int operation) {
        if (operation == CallSites.GUARD) {
            return guardsIn(Stream.ofNullable(edge.label().guard()).map(Condition::expression));
        }
        Operation performed = edge.label().operations().get(operation);
        return performed.kind() == Operation.Kind.DO
                ? List.of(new JavaCode(Kind.ACTION, performed.name()))
                : guardsIn(performed.entries().stream().map(Assignment::value));
    }

    private static List<JavaCode> guardsIn(Stream<Expr> expressions) {
        return expressions
                .flatMap(expression -> JavaQueries.guardsIn(expression).stream())
                .distinct()
                .map(name -> new JavaCode(Kind.GUARD, name))
                .toList();
    }

    /**
     * Returns a phrase that lists the code as alternatives, such as
     * {@code the guard 'a' or the action 'b', 'c' or 'd'}.
     */
    public static String anyOf(Collection<JavaCode> code) {
        Map<Kind, List<String>> names = code.stream()
                .sorted(ORDER)
                .limit(MAX_LISTED)
                .collect(groupingBy(JavaCode::kind, TreeMap::new, mapping(each -> quote(each.name), toList())));
        return names.entrySet().stream()
                        .map(group -> role(group.getKey()) + alternatives(group.getValue()))
                        .collect(joining(" or "))
                + (code.size() > MAX_LISTED ? " or one of " + (code.size() - MAX_LISTED) + " more" : "");
    }

    private static String alternatives(List<String> names) {
        int last = names.size() - 1;
        return (last == 0 ? "" : String.join(", ", names.subList(0, last)) + " or ") + names.get(last);
    }

    private static String role(Kind kind) {
        return "the " + MessageText.kebabCase(kind).replace('-', ' ') + " ";
    }

    @Override
    public String toString() {
        return role(kind) + quote(name);
    }
}
