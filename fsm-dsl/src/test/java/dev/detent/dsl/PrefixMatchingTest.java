package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Outcome;
import dev.detent.testing.WorkflowDiff;
import org.junit.jupiter.api.Test;

class PrefixMatchingTest {
    private static final String UPLOAD = """
            states: {Sending: , Failed: {final: true}, Full: {final: true}}
            transitions:
              - {from: Sending, on: error, to: Failed}
              - {from: Sending, on: error.disk, to: Full}
            """;

    @Test
    void anUndeclaredEventStandsForItsLongestDeclaredPrefix() {
        var upload = Yamls.compile("prefixMatching: true\n" + UPLOAD);

        assertThat(upload.start().fire("error.net").states()).containsExactly("Failed");
        assertThat(upload.start().fire("error.disk.full").states()).containsExactly("Full");
        assertThat(upload.start().fire("errors")).isInstanceOf(Outcome.Refused.class);
        assertThat(Yamls.compile(UPLOAD).start().fire("error.net")).isInstanceOf(Outcome.Refused.class);
    }

    @Test
    void theBuilderCanSayTheSame() {
        // spotless:off
        var built = Workflows.define("upload", String.class, String.class).prefixMatching()
                .initial("Sending").finals("Failed", "Full")
                .from("Sending").on("error").to("Failed")
                .from("Sending").on("error.disk").to("Full")
                .compile();
        // spotless:on

        assertThat(built.start().fire("error.net").states()).containsExactly("Failed");
    }

    @Test
    void aWorkflowThatMatchesPrefixesDiffersFromOneThatDoesNot() {
        var matching = Yamls.compile("prefixMatching: true\n" + UPLOAD);

        assertThat(WorkflowDiff.between(matching, Yamls.compile(UPLOAD)).isEquivalent())
                .isFalse();
        assertThat(WorkflowDiff.between(Yamls.compile(UPLOAD), matching).isEquivalent())
                .isFalse();
        assertThat(WorkflowDiff.between(matching, matching).isEquivalent()).isTrue();
    }
}
