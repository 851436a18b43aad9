package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.testing.ManualClock;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A timer is due at its state's entry plus its present delay, and one that has fired stays fired. */
interface TimerUpgradeContract extends Contract {
    String CLAIM = """
            states: {Open: , Closed: {final: true}}
            transitions:
              - {from: Open, after: %s, emit: nudge}
              - {from: Open, after: %s, emit: closed, to: Closed}
            """;

    String NESTED = """
            states: {Live: {states: [Open, Waiting]}, Closed: {final: true}}
            transitions:
              - {from: Open, on: wait, to: Waiting}
              - {from: Live, on: close, to: Closed}
            """;

    private VersionedRun started(String yaml) {
        return new VersionedRun(driver()).start(yaml);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            2, 30s, 7d,  5d,  45s, 6d
            1, 30s, 7d,  5d,  45s, 6d
            2, 1h,  9h,  2h,  3h,  20h
            1, 1h,  9h,  2h,  3h,  20h
            2, 1d,  7d,  36h, 10d, 12d
            1, 1d,  7d,  36h, 10d, 12d
            2, 2d,  3d,  50h, 3d,  4d
            1, 2d,  30d, 3d,  5d,  4d
            """)
    default void changedDelaysCountFromTheEntryAndAFiredTimerStaysFired(
            int format, String nudge, String close, String deployed, String newNudge, String newClose) {
        VersionedRun claim = started(CLAIM.formatted(nudge, close));
        assertThat(claim.at(deployed).heard()).containsExactly("nudge");

        claim.deploy(2, CLAIM.formatted(newNudge, newClose), format).assertEmitsAt(newClose, "closed");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    default void aTimerThatIsShortenedIntoThePastFiresBeforeTheNextEvent(int format) {
        String yaml = """
                states: {Open: , Expired: {final: true}, Paid: {final: true}}
                transitions: [{from: Open, after: %s, to: Expired}, {from: Open, on: pay, to: Paid}]
                """;
        String saved = started(yaml.formatted("6h")).at("5h").snapshot();
        var shortened = Journal.draft("version: 2\n" + yaml.formatted("20m"))
                .clock(new ManualClock(VersionedRun.START.plus(Duration.ofHours(5))))
                .compile();

        var run = driver().restore(shortened, format == 1 ? VersionedRun.inFormatOne(saved) : saved, new Journal());

        assertThat(run.refusalOf("pay").state()).isEqualTo("Expired");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    default void aTimerThatMovesToANewParentKeepsItsDeadline(int format) {
        VersionedRun claim = started(CLAIM.formatted("30s", "7d"));
        assertThat(claim.at("5d").heard()).containsExactly("nudge");

        claim.deploy(2, NESTED + """
                          - {from: Open, after: 30s, emit: nudge}
                          - {from: Live, after: 7d, emit: closed, to: Closed}
                        """, format).assertEmitsAt("7d", "closed");
    }

    @Test
    default void aTimerThatMovesCountsFromTheEntryOfItsNewState() {
        String yaml = NESTED + "  - {from: %s, after: 4d, emit: nudge}";

        started(yaml.formatted("Waiting"))
                .at("1d")
                .send("wait")
                .at("2d")
                .deploy(2, yaml.formatted("Live"))
                .assertEmitsAt("4d", "nudge");
        started(yaml.formatted("Live"))
                .at("1d")
                .send("wait")
                .at("2d")
                .deploy(2, yaml.formatted("Waiting"))
                .assertEmitsAt("5d", "nudge");
    }

    @ParameterizedTest
    @CsvSource({"1, Open, Live", "2, Open, Live", "1, Live, Open", "2, Live, Open"})
    default void aFiredTimerStaysFiredWhenItMovesAndIsLengthened(int format, String from, String to) {
        String yaml = NESTED + "  - {from: %s, after: %s, emit: nudge}";
        VersionedRun claim = started(yaml.formatted(from, "1h"));
        assertThat(claim.at("2h").heard()).containsExactly("nudge");

        assertThat(claim.deploy(2, yaml.formatted(to, "3h"), format).at("99d").heard())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    default void aParentThatIsRenamedWithoutWasKeepsItsDeadline(int format) {
        String yaml = NESTED + "  - {from: Live, after: 4d, emit: nudge}";

        started(yaml)
                .at("1d")
                .send("wait")
                .at("2d")
                .deploy(2, yaml.replace("Live", "Active"), format)
                .assertEmitsAt("4d", "nudge");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    default void anAddedTimerCountsFromTheEntryEvenIfItDoesWhatAFiredOneDid(int format) {
        String yaml = CLAIM.formatted("1d", "9d");
        VersionedRun claim = started(yaml);
        assertThat(claim.at("2d").heard()).containsExactly("nudge");

        claim.deploy(2, yaml + "  - {from: Open, after: 3d, emit: nudge}", format);

        claim.assertEmitsAt("3d", "nudge");
        claim.assertEmitsAt("9d", "closed");
    }

    @Test
    default void aTimerThatIsAddedToAChildDoesNotFireEarlyIfOnlyTheParentsEntryIsKnown() {
        String yaml = NESTED + "  - {from: Live, after: 30d, to: Closed}\n";

        started(yaml)
                .at("5d")
                .send("wait")
                .deploy(2, yaml + "  - {from: Waiting, after: 1d, emit: nudge}", 1)
                .assertEmitsAt("6d", "nudge");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    default void alikeTimersKeepTheirOrderWhenAllAreLengthened(int format) {
        String yaml = NESTED + "  - {from: Open, after: %s, emit: nudge}\n  - {from: Open, after: %s, emit: nudge}";
        VersionedRun claim = started(yaml.formatted("1d", "2d"));
        assertThat(claim.at("30h").heard()).containsExactly("nudge");

        claim.deploy(2, yaml.formatted("3d", "4d"), format).assertEmitsAt("4d", "nudge");
    }

    @Test
    default void aNewTimerIsNotTakenForAFiredOneThatSetAnotherFieldOrHadAnotherTarget() {
        String data = "data: {a: {type: int, default: 0}, b: {type: int, default: 0}}\n" + NESTED;
        VersionedRun claim = started(data + """
                  - {from: Open, after: 1h, set: {a: 1}}
                  - {from: Open, after: 2h, if: a == 5, to: Waiting}
                """);

        claim.at("3h").deploy(2, data + """
                  - {from: Open, after: 4h, set: {b: 1}, emit: nudge}
                  - {from: Open, after: 5h, emit: closed, to: Closed}
                """);

        claim.assertEmitsAt("4h", "nudge");
        claim.assertEmitsAt("5h", "closed");
    }

    @Test
    default void aFiredTimerIsRecognisedThroughTheRenamingOfTheFieldThatItSets() {
        String yaml = "data: {%1$s: {type: int, default: 0%2$s}}\n" + NESTED
                + "  - {from: Open, after: %3$s, set: {%1$s: %1$s + 1}}";
        VersionedRun claim = started(yaml.formatted("fees", "", "1h")).at("2h");

        claim.deploy(2, yaml.formatted("charges", ", was: fees", "3h")).at("9h");

        assertThat(claim.data()).isEqualTo(Map.of("charges", 1L));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    default void aFiredTimerThatOnlyChangedTheChildStaysFired(int format) {
        String yaml = NESTED + "  - {from: Live, after: 1h, internal: true, emit: nudge, to: Waiting}";
        VersionedRun claim = started(yaml);
        assertThat(claim.at("2h").heard()).containsExactly("nudge");

        assertThat(claim.deploy(2, yaml, format).at("9h").heard()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    default void aVersionWithNoTimersKeepsTheEntryAndWhatHasFired(int format) {
        String yaml = NESTED + "  - {from: Open, after: 1d, emit: nudge}\n  - {from: Open, after: 5d, emit: warn}\n";
        VersionedRun claim = started(yaml);
        assertThat(claim.at("2d").heard()).containsExactly("nudge");

        claim.deploy(2, NESTED, format).at("3d").deploy(3, yaml + "  - {from: Open, after: 4d, emit: added}");

        claim.assertEmitsAt("4d", "added");
        claim.assertEmitsAt("5d", "warn");
    }

    @Test
    default void aTimerThatIsRemovedAndBroughtBackCountsFromTheEntry() {
        String yaml = NESTED + "  - {from: Open, after: 5d, emit: nudge}";

        started(yaml).at("1d").deploy(2, NESTED).at("2d").deploy(1, yaml).assertEmitsAt("5d", "nudge");
    }
}
