package dev.detent.internal.compile.resolve;

import java.util.BitSet;

/**
 * What faulty transitions may have been meant to do. The checks of the graph assume that the transitions do it, so that
 * one typo causes one finding. These sets are filled while names are resolved, and are only read afterwards.
 *
 * @param entered the states that a faulty transition may enter
 * @param left the states that a faulty transition may leave, for any target
 * @param used the events that a faulty transition may take
 */
public record ErrorRecoveryFacts(BitSet entered, BitSet left, BitSet used) {
    ErrorRecoveryFacts() {
        this(new BitSet(), new BitSet(), new BitSet());
    }
}
