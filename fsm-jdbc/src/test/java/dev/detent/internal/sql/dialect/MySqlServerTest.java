package dev.detent.internal.sql.dialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jdbc.StoreException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MySqlServerTest {
    @ParameterizedTest
    @CsvSource({
        "MySQL, 8.0.19, false",
        "MySQL, 8.4.0-commercial, false",
        "MySQL, 26.0.0, false",
        "MySQL, 5.5.5-10.6.0-MariaDB-log, true",
        "MariaDB, 11.4.2, true"
    })
    void aServerIsKnownByItsVersionWhicheverDriverReportsIt(String product, String version, boolean isMariaDb) {
        assertThat(MySqlServer.of(product, version).isMariaDb()).isEqualTo(isMariaDb);
    }

    @ParameterizedTest
    @CsvSource({
        "MySQL, 5.7.44-log, MySQL 8.0.19",
        "MySQL, 8.0.18, MySQL 8.0.19",
        "MySQL, 5.5.5-10.5.27-MariaDB, MariaDB 10.6",
        "MariaDB, 10.4.3-MariaDB, MariaDB 10.6"
    })
    void anOlderServerIsRefused(String product, String version, String needed) {
        assertThatThrownBy(() -> MySqlServer.of(product, version))
                .isInstanceOf(StoreException.class)
                .hasMessageContainingAll(needed, version);
    }
}
