package dev.detent.bench.soak.books;

import dev.detent.bench.soak.books.Difference.Kind;
import java.util.ArrayList;
import java.util.List;

/** Compares the books with each other. The result depends on nothing else, and takes linear time. */
public final class Reconciliation {
    private Reconciliation() {}

    /** Returns every difference, and so nothing if the run has kept all promises. */
    public static List<Difference> of(Books books) {
        List<Difference> found = new ArrayList<>();
        CallCheck.run(books, found::add);
        InstanceCheck.run(books, found::add);
        JournalCheck.run(books, found::add);
        MessageCheck.run(books, found::add);
        EffectCheck.run(books, found::add);
        books.workLeft().forEach((place, work) -> found.add(new Difference(Kind.WORK_LEFT, place, work)));
        return found;
    }
}
