package dev.detent.internal.verify.search;

import dev.detent.internal.expr.Expr;

/**
 * Something that a run depends on, by name, so that two workflows can share it.
 *
 * @param occasion how often the cue has asked Java for it, where each answer is chosen by itself; otherwise 0
 */
public record SearchVariable(Kind kind, String name, int occasion) {
    /** Makes a variable that has one value for a whole cue. */
    SearchVariable(Kind kind, String name) {
        this(kind, name, 0);
    }
    /** Where its value comes from. */
    public enum Kind {
        DATA,
        EVENT,
        CONTEXT,
        GUARD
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
