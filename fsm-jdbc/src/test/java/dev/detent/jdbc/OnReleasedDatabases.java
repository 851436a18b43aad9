package dev.detent.jdbc;

import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a class's tests on the databases that schema 1 existed for. */
@ParameterizedClass
@EnumSource(
        value = TestDatabase.Kind.class,
        names = {"SQLITE", "POSTGRESQL"})
abstract class OnReleasedDatabases extends OnDatabase {
    @Parameter
    TestDatabase.Kind kind;

    @Override
    TestDatabase.Kind kind() {
        return kind;
    }
}
