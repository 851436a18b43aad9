package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;
import org.yaml.snakeyaml.Yaml;

/** What must not depend on the version of a library. The build runs these tests on the oldest versions too. */
class OldestLibrariesTest {
    @Test
    @EnabledIfSystemProperty(named = "detent.oldest-libraries", matches = "true")
    void runsOnTheVersionsThatTheManualStates() {
        assertThat(Stream.of(Yaml.class, MeterRegistry.class, JsonFactory.class, Logger.class))
                .map(type ->
                        type.getProtectionDomain().getCodeSource().getLocation().getPath())
                .map(path -> path.substring(path.lastIndexOf('/') + 1))
                .containsExactly(
                        "snakeyaml-2.4.jar",
                        "micrometer-core-1.15.0.jar",
                        "jackson-core-2.19.0.jar",
                        "slf4j-api-2.0.17.jar");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\n\t\"states\": [\n\t\t\"a\tb]\",\n\t\t\"c\"\n\t]\n}\n",
                "{\n\t  \"states\": [\t \"a\tb]\", \t \"c\"]}",
                "{\"states\":\t[\"a\tb]\",\t\"c\"\t]\t}",
                "\t{\n\t\t\"states\": [\"a\tb]\", \"c\"]\n\t}\t\n\t\n",
                "description: it's [open\nstates: [\t# a ] comment\n\t'a\tb]',\n\tc\t]\n"
            })
    void tabsBetweenBracketsSeparateValuesAndStayWithinThem(String text) {
        assertThat(Yamls.compile(text).states()).containsExactly("a\tb]", "c");
    }

    @Test
    void jacksonWritesARefusal() throws JsonProcessingException {
        var instance = Yamls.compile("{states: A, data: {n: {type: int, default: 0}},"
                        + " transitions: {from: A, on: e, if: n > 0}}")
                .start();

        assertThat(new ObjectMapper().writeValueAsString(instance.fire("e"))).contains("\"guard\":\"n > 0\"");
    }
}
