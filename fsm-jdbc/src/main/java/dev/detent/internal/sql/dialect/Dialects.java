package dev.detent.internal.sql.dialect;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.sql.connection.ConnectionSource;
import dev.detent.jdbc.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiFunction;

/** The supported databases. This class is the only place that asks which database a connection or a URL leads to. */
public final class Dialects {
    private interface Factory {
        Dialect of(Connection sample) throws SQLException;
    }
    /**
     * A supported database.
     *
     * @param name the product's name, as its driver reports it
     * @param source turns a URL, and whether to forbid writes, into a source of connections
     */
    private record Product(
            String name, String urlPrefix, Factory dialect, BiFunction<String, Boolean, ConnectionSource> source) {}

    private static final List<Product> PRODUCTS = List.of(
            new Product("SQLite", SqliteUrlSource.URL_PREFIX, SqliteDialect::new, SqliteUrlSource::new),
            new Product("PostgreSQL", PostgresUrlSource.URL_PREFIX, PostgresDialect::new, PostgresUrlSource::new),
            new Product("MySQL", "jdbc:mysql:", sample -> new MySqlDialect("MySQL", sample), MySqlUrlSource::new),
            new Product(
                    "MariaDB", "jdbc:mariadb:", sample -> new MySqlDialect("MariaDB", sample), MySqlUrlSource::new));

    private Dialects() {}

    /** Returns a new dialect for the data source that the connection came from. */
    public static Dialect of(Connection sample) throws SQLException {
        String name = sample.getMetaData().getDatabaseProductName();
        for (Product product : PRODUCTS) {
            if (product.name().equals(name)) {
                return product.dialect().of(sample);
            }
        }
        String supported = PRODUCTS.stream().map(Product::name).collect(joining(", "));
        throw new StoreException("the store runs on " + supported + ", not on " + name, null);
    }

    /** Returns whether a connection was refused because another has a lock on the database, as only SQLite does. */
    public static boolean isBusy(SQLException refusal) {
        return SqliteFailures.classify(refusal) == FailureKind.BUSY;
    }

    /**
     * Returns a source of connections.
     *
     * @throws IllegalArgumentException if the URL cannot be used; the message quotes no password
     */
    public static ConnectionSource sourceAt(String url, boolean isReadOnly) {
        return PRODUCTS.stream()
                .filter(product -> url.startsWith(product.urlPrefix()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the database needs a URL that begins with "
                        + PRODUCTS.stream().map(Product::urlPrefix).collect(joining(" or "))))
                .source()
                .apply(url, isReadOnly);
    }
}
