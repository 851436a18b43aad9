package dev.detent.internal.automata;

import java.util.List;

/**
 * A regular expression over integer symbols. Immutable, and compared by identity.
 *
 * <p>A repetition holds its body once, and a part may be shared, so a small tree can stand for a huge automaton. Each
 * node therefore knows its expanded size, and a construction can refuse before it expands anything. Trees may be of
 * any depth: nothing that walks one recurses.
 */
public final class Regex {
    /** As the greatest count of a repetition: there is none. */
    public static final int UNBOUNDED = -1;

    /** Matches only the empty word. */
    public static final Regex EMPTY = new Regex(Kind.SEQUENCE, SymbolSet.ALL, List.of(), 0, 0);

    /** Sizes stop growing here, which is past every limit, and where a product with a count still fits a long. */
    private static final long HUGE = 1L << 31;

    enum Kind {
        SYMBOLS,
        SEQUENCE,
        CHOICE,
        REPEAT
    }

    private final Kind kind;
    private final SymbolSet symbols;
    private final List<Regex> parts;
    private final int min;
    private final int max;
    private final boolean nullable;
    private final long innerStates;

    private Regex(Kind kind, SymbolSet symbols, List<Regex> parts, int min, int max) {
        this.kind = kind;
        this.symbols = symbols;
        this.parts = parts;
        this.min = min;
        this.max = max;
        long inner = 0;
        int nullables = 0;
        for (Regex part : parts) {
            inner += part.innerStates;
            nullables += part.nullable ? 1 : 0;
        }
        nullable = switch (kind) {
            case SYMBOLS -> false;
            case SEQUENCE -> nullables == parts.size();
            case CHOICE -> nullables > 0;
            case REPEAT -> nullables > 0 || min == 0;
        };
        innerStates = Math.min(
                HUGE,
                switch (kind) {
                    case SYMBOLS -> 0;
                    case SEQUENCE -> inner + Math.max(0, parts.size() - 1);
                    case CHOICE -> inner + 2L * parts.size();
                    case REPEAT -> (inner + 1) * length() + (max == UNBOUNDED ? 1 : -1);
                });
    }

    /** Matches any one of the symbols. */
    public static Regex of(SymbolSet symbols) {
        return new Regex(Kind.SYMBOLS, symbols, List.of(), 0, 0);
    }

    public static Regex sequence(List<Regex> parts) {
        return parts.size() == 1 ? parts.get(0) : new Regex(Kind.SEQUENCE, SymbolSet.ALL, List.copyOf(parts), 0, 0);
    }

    public static Regex choice(List<Regex> parts) {
        return parts.size() == 1 ? parts.get(0) : new Regex(Kind.CHOICE, SymbolSet.ALL, List.copyOf(parts), 0, 0);
    }

    /** From {@code min} to {@code max} times this; {@code max} may be {@link #UNBOUNDED}. */
    public Regex repeat(int min, int max) {
        if (min < 0 || (max != UNBOUNDED && max < min)) {
            throw new IllegalArgumentException("cannot repeat from " + min + " to " + max + " times");
        }
        if (max == 0) {
            return EMPTY;
        }
        // These would add a node and no state. Without them, the number of states bounds the cost of a walk.
        if (max == 1 && (min == 1 || nullable)) {
            return this;
        }
        return new Regex(Kind.REPEAT, SymbolSet.ALL, List.of(this), min, max);
    }

    /** Whether it matches the empty word. */
    public boolean nullable() {
        return nullable;
    }

    /** The states that {@link Thompson} makes of it; exact as far as an int reaches. O(1). */
    public long states() {
        return innerStates + 2;
    }

    /** Whether it was made by {@link #of}. */
    public boolean isSymbolSet() {
        return kind == Kind.SYMBOLS;
    }

    /** Has a meaning only if {@link #isSymbolSet}. */
    public SymbolSet symbols() {
        return symbols;
    }

    Kind kind() {
        return kind;
    }

    /** The parts as they are written: a repetition has one. */
    List<Regex> parts() {
        return parts;
    }

    /** The number of parts once a repetition is written out. Of an unbounded one, the last copy loops. */
    int length() {
        return kind != Kind.REPEAT ? parts.size() : max == UNBOUNDED ? Math.max(min, 1) : max;
    }

    Regex part(int index) {
        return parts.get(kind == Kind.REPEAT ? 0 : index);
    }

    /** Whether this is a repetition that may end before the copy with this index. */
    boolean mayEndBefore(int index) {
        return kind == Kind.REPEAT && index >= min;
    }

    /** Whether the part with this index may be taken again and again. */
    boolean loopsAt(int index) {
        return max == UNBOUNDED && index == length() - 1;
    }
}
