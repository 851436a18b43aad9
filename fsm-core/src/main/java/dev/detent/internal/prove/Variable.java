package dev.detent.internal.prove;

import dev.detent.internal.expr.Expr;

/** Something that a run depends on, by name, so that two workflows can share it. */
record Variable(Kind kind, String name) {
    /** Where its value comes from. */
    enum Kind {
        DATA,
        EVENT,
        CONTEXT,
        GUARD
    }

    static Variable of(Expr.Origin origin, String name) {
        return new Variable(
                switch (origin) {
                    case DATA -> Kind.DATA;
                    case EVENT -> Kind.EVENT;
                    case CONTEXT -> Kind.CONTEXT;
                },
                name);
    }

    static Variable of(Expr.Read read) {
        return of(read.origin(), read.field().name());
    }
}
