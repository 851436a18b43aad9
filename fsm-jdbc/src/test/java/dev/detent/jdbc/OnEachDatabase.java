package dev.detent.jdbc;

import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a class's tests on each database. */
@ParameterizedClass
@MethodSource("dev.detent.jdbc.TestDatabase#kinds")
abstract class OnEachDatabase extends OnDatabase {
    @Parameter
    TestDatabase.Kind kind;

    @Override
    TestDatabase.Kind kind() {
        return kind;
    }
}
