package dev.detent.jdbc;

/** Runs a class's tests on PostgreSQL alone. */
abstract class OnPostgres extends OnDatabase {
    @Override
    TestDatabase.Kind kind() {
        return TestDatabase.Kind.POSTGRESQL;
    }
}
