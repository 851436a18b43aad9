package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** After an outage a repeating timer fires once, and keeps its rhythm. */
interface MissedRoundsContract extends Contract {
    String POLL = """
            states: {Live: {states: [Watching]}, Stopped: {final: true}}
            transitions:
              - {from: Live, on: stop, to: Stopped}
              - {from: Watching, after: 5m, emit: remind, to: Watching}
            """;

    String SHIFTS = """
            states: [Open, Shut]
            transitions:
              - {from: Open, after: 8h, emit: shut, to: Shut}
              - {from: Shut, after: 16h, emit: open, to: Open}
            """;

    private VersionedRun started(String yaml) {
        return new VersionedRun(driver()).start(yaml);
    }

    @ParameterizedTest
    @CsvSource({"6h, 6h5m", "6h2m, 6h5m", "10m, 15m", "9m, 10m", "3650d1ms, 3650d5m"})
    default void aRepeatingTimerFiresOnceAndKeepsItsRhythm(String back, String next) {
        VersionedRun poll = started(POLL);

        assertThat(poll.at(back).heard()).containsExactly("remind");
        poll.assertEmitsAt(next, "remind");
    }

    @Test
    default void catchUpFiresEveryRound() {
        VersionedRun poll = started(POLL.replace("5m,", "5m, catchUp: true,"));

        assertThat(poll.at("1h2m").heard()).hasSize(12);
        poll.assertEmitsAt("1h5m", "remind");
    }

    @Test
    default void aCycleOfTwoStatesGoesRoundOnce() {
        VersionedRun shop = started(SHIFTS);

        assertThat(shop.at("30d1h").heard()).containsExactly("shut", "open");
        shop.assertEmitsAt("30d8h", "shut");
    }

    @Test
    default void aCycleRestsInTheStateInWhichItWouldHaveBeen() {
        VersionedRun shop = started(SHIFTS);

        assertThat(shop.at("30d9h").heard()).containsExactly("shut", "open", "shut");
        shop.assertEmitsAt("31d", "open");
    }

    @ParameterizedTest
    @ValueSource(strings = {"8h,", "16h,"})
    default void catchUpOnOneTimerOfACycleFiresEveryRound(String delay) {
        VersionedRun shop = started(SHIFTS.replace(delay, delay + " catchUp: true,"));

        assertThat(shop.at("5d").heard()).hasSize(10);
    }

    @Test
    default void anotherTimerOfTheStateDoesNotCostItTheNextRound() {
        VersionedRun poll = started(POLL + "  - {from: Watching, after: 1m, emit: look}");

        assertThat(poll.at("6h2m").heard()).containsExactly("look", "remind", "look");
        poll.assertEmitsAt("6h5m", "remind");
    }

    @Test
    default void aParentsDeadlineWithinTheOutageIsKept() {
        VersionedRun poll = started(POLL + "  - {from: Live, after: 2h, emit: stopped, to: Stopped}");

        assertThat(poll.at("6h").heard()).containsExactly("remind", "stopped");
    }

    @Test
    default void aParentsDeadlineAfterTheOutageDoesNotMove() {
        VersionedRun poll = started(POLL + "  - {from: Live, after: 6h3m, emit: stopped, to: Stopped}");

        assertThat(poll.at("6h").heard()).containsExactly("remind");
        poll.assertEmitsAt("6h3m", "stopped");
    }

    @Test
    default void aParentThatEntersTheStateAgainStartsANewRhythm() {
        VersionedRun poll = started(POLL + "  - {from: Live, after: 62m, internal: true, emit: reset, to: Watching}");

        assertThat(poll.at("6h").heard()).containsExactly("remind", "reset", "remind");
        poll.assertEmitsAt("6h2m", "remind");
    }

    @Test
    default void eachRegionKeepsItsOwnRhythm() {
        VersionedRun both = started("""
                states: {Both: {parallel: true, states: {L: {states: [A]}, R: {states: [B]}}}}
                transitions: [{from: A, after: 5m, emit: a, to: A}, {from: B, after: 7m, emit: b, to: B}]
                """);

        assertThat(both.at("6h1m").heard()).containsExactly("a", "b");
        both.assertEmitsAt("6h4m", "b");
        both.assertEmitsAt("6h5m", "a");
    }

    @Test
    default void aChainOfTimersIsNotARound() {
        VersionedRun chain = started("""
                states: {A: , B: , C: , D: {final: true}}
                transitions:
                  - {from: A, after: 5m, emit: remind, to: B}
                  - {from: B, after: 5m, emit: remind, to: C}
                  - {from: C, after: 5m, emit: remind, to: D}
                """);

        assertThat(chain.at("6h").heard()).hasSize(3);
    }

    @Test
    default void skippingRoundsDoesNotLetAChildsLongerTimerOvertakeItsParents() {
        VersionedRun both = started("""
                states: {Both: {parallel: true, states: {L: {states: {P: {states: [A, B]}}}, R: {states: [C]}}}}
                transitions:
                  - {from: P, after: 5m, if: g(), emit: round, to: P}
                  - {from: A, on: poke, to: B}
                  - {from: B, after: 10m, emit: never}
                  - {from: C, after: 1h1m, raise: poke}
                """);

        assertThat(both.at("6h").heard()).containsExactly("round");
        both.assertEmitsAt("6h5m", "round");
    }
}
