package dev.detent.jdbc;

import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a class's tests on SQLite and on PostgreSQL. */
@ParameterizedClass
@EnumSource(TestDatabase.Kind.class)
abstract class OnEachDatabase extends OnDatabase {
    @Parameter
    TestDatabase.Kind kind;

    @Override
    TestDatabase.Kind kind() {
        return kind;
    }
}
