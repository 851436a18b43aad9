package dev.detent.internal.compile.resolve;

import java.util.BitSet;

/**
 * What faulty transitions may have been meant to do. The warnings about the graph give them the benefit of the doubt,
 * so that one typo is one finding. The resolver fills these sets; afterwards they are only read.
 *
 * @param entered states that may have a way in
 * @param left states that may have a way out, to anywhere
 * @param used events that may be taken
 */
public record ErrorRecoveryFacts(BitSet entered, BitSet left, BitSet used) {
    ErrorRecoveryFacts() {
        this(new BitSet(), new BitSet(), new BitSet());
    }
}
