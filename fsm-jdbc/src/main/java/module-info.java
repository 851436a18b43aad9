/** Durable instances on SQLite, PostgreSQL, MySQL and MariaDB. */
@SuppressWarnings("requires-automatic") // Micrometer has no module descriptor.
module dev.detent.jdbc {
    requires transitive dev.detent.async;
    requires transitive java.sql;
    requires dev.detent.dsl;
    requires org.slf4j;
    requires static com.fasterxml.jackson.annotation;

    exports dev.detent.jdbc;
}
