package dev.detent.internal.verify.search;

import dev.detent.internal.expr.Expr;

/**
 * A value that a run depends on: a field, or the answer of a Java guard. A variable is identified by name, so that two
 * workflows can share it.
 *
 * @param occasion how often Java has been asked for the value during the current stimulus, if the search chooses each
 *     answer separately; otherwise 0
 */
public record SearchVariable(Kind kind, String name, int occasion) {
    /** The time of the step. Its value is never chosen, but fields that are compared with it are related to it. */
    static final SearchVariable TIME = new SearchVariable(Kind.TIME, "now");

    /** Creates a variable that has one value throughout a stimulus. */
    SearchVariable(Kind kind, String name) {
        this(kind, name, 0);
    }
    /** Where a variable's value comes from. */
    public enum Kind {
        DATA,
        EVENT,
        CONTEXT,
        GUARD,
        TIME
    }

    static SearchVariable of(Expr.Origin origin, String name) {
        return new SearchVariable(
                switch (origin) {
                    case DATA -> Kind.DATA;
                    case EVENT -> Kind.EVENT;
                    case CONTEXT -> Kind.CONTEXT;
                },
                name);
    }

    public static SearchVariable of(Expr.Read read) {
        return of(read.origin(), read.field().name());
    }
}
