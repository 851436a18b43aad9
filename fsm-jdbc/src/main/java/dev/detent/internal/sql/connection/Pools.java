package dev.detent.internal.sql.connection;

import java.sql.SQLException;
import java.util.Set;
import javax.sql.DataSource;

/** Recognises data sources that lend a connection to one borrower at a time. */
public final class Pools {
    /**
     * The pools that lend exclusively. A subclass does not count, because it may share a connection within a
     * transaction, as the subclasses for JTA do.
     */
    private static final Set<String> EXCLUSIVE = Set.of(
            "com.zaxxer.hikari.HikariDataSource",
            "org.apache.commons.dbcp2.BasicDataSource",
            "org.apache.tomcat.jdbc.pool.DataSource",
            "com.mchange.v2.c3p0.ComboPooledDataSource");

    private static final String LAZY_PROXY = "org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy";

    private Pools() {}

    /** Returns whether nobody else can be using a connection that has just been borrowed. */
    public static boolean lendsExclusively(DataSource source) {
        String name = source.getClass().getName();
        if (!name.equals(LAZY_PROXY)) {
            return EXCLUSIVE.contains(name);
        }
        try {
            return OptionalClass.find(LAZY_PROXY, source).orElseThrow().call(source, "getTargetDataSource")
                            instanceof DataSource target
                    && lendsExclusively(target);
        } catch (SQLException unknown) {
            return false;
        }
    }
}
