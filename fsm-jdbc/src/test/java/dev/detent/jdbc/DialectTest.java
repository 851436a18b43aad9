package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.internal.sql.dialect.Dialect;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Keeps all that differs between the databases behind {@link Dialect}. */
class DialectTest {
    private static final Path SOURCES = Path.of("src/main/java");
    private static final Path DIALECTS = SOURCES.resolve("dev/detent/internal/sql/dialect");

    /** The code of each source file, without its comments. */
    private static final Map<Path, String> CODE = new TreeMap<>();

    @BeforeAll
    static void readSources() throws IOException {
        try (Stream<Path> files = Files.walk(SOURCES)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                CODE.put(file, Files.readString(file).replaceAll("(?s)/\\*.*?\\*/|//[^\\n]*", ""));
            }
        }
    }

    private static List<Path> filesWith(String regex) {
        Pattern pattern = Pattern.compile(regex);
        return CODE.keySet().stream()
                .filter(file -> pattern.matcher(CODE.get(file)).find())
                .toList();
    }

    private static String name(Path file) {
        return file.getFileName().toString();
    }

    @Test
    void aNewDatabaseMustAnswerEveryQuestion() {
        assertThat(Dialect.class).isInterface();
        assertThat(Dialect.class.getMethods()).isNotEmpty().noneMatch(Method::isDefault);
    }

    @Test
    void noDialectInheritsItsAnswersOrIsPublic() {
        assertThat(filesWith("implements Dialect\\b"))
                .hasSize(3)
                .allSatisfy(
                        file -> assertThat(CODE.get(file)).containsPattern("\nfinal class \\w+ implements Dialect "));
    }

    @Test
    void onlyItsOwnClassesAndTheChoiceOfADialectNameADatabase() {
        for (String database : List.of("Sqlite", "Postgres", "MySql")) {
            assertThat(filesWith("(?i)" + database))
                    .allMatch(file -> file.startsWith(DIALECTS))
                    .map(DialectTest::name)
                    .filteredOn(name -> !name.startsWith(database))
                    .containsExactly("Dialects.java");
        }
        assertThat(filesWith("getDatabaseProductName|getDriverName"))
                .map(DialectTest::name)
                .containsExactly("Dialects.java");
    }

    @Test
    void sharedCodeReadsNoErrorCodes() {
        assertThat(filesWith("getSQLState|getErrorCode"))
                .filteredOn(file -> !file.startsWith(DIALECTS))
                .map(DialectTest::name)
                .as("only an exception that copies the codes of its cause")
                .containsExactly("NoConnectionException.java");
    }

    @Test
    void sharedCodeHasNoSqlThatOnlySomeDatabasesTake() {
        assertThat(filesWith("ON CONFLICT|FOR UPDATE|SKIP LOCKED|SET LOCAL|PRAGMA|LATERAL|unnest|json_each|\\bpg_"))
                .isNotEmpty()
                .allMatch(file -> file.startsWith(DIALECTS));
    }
}
