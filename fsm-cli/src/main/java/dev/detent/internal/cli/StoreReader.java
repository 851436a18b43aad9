package dev.detent.internal.cli;

import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.InstanceQueries;
import dev.detent.internal.sql.SchemaMigrator;
import dev.detent.jdbc.Page;
import dev.detent.jdbc.StoreException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Opens a store's database so that nothing can be written to it. No error message contains the URL, because the URL may
 * contain a password.
 */
final class StoreReader {
    static final String URL_HELP = "The store: jdbc:sqlite:FILE, or jdbc:postgresql://HOST/DATABASE?user=NAME.";

    private static final int PAGE_SIZE = 1_000;

    /** A query that returns the page after a cursor. */
    interface Query<T> {
        Page<T> page(int limit, @Nullable String after);
    }

    private StoreReader() {}

    /**
     * Applies the function to the store's queries, and returns its result. A failure of the database becomes a
     * {@link UsageException}, which is printed as one line.
     */
    static <T> T read(String url, Function<InstanceQueries, T> reading) {
        try {
            Database database = Database.readOnlyAt(url)
                    .orElseThrow(() -> new UsageException(
                            "--db takes a URL" + " that begins with " + String.join(" or ", Database.urlPrefixes())));
            int schema = SchemaMigrator.versionOf(database);
            if (schema == 0) {
                throw new UsageException("the database has no Detent tables");
            }
            return reading.apply(new InstanceQueries(database, schema));
        } catch (StoreException | IllegalArgumentException failure) {
            throw new UsageException(String.valueOf(failure.getMessage()).replace(url, "the URL"));
        }
    }

    /** Passes each page to the reader until the reader returns false. Only one page is kept in memory at a time. */
    static <T> void forEachPage(Query<T> query, Predicate<List<T>> reader) {
        Page<T> page = query.page(PAGE_SIZE, null);
        while (reader.test(page.items()) && page.next().isPresent()) {
            page = query.page(PAGE_SIZE, page.next().get());
        }
    }
}
