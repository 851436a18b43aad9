package dev.detent.internal.automata;

import java.util.List;

/**
 * A regular expression over integer symbols. Immutable, and compared by identity.
 *
 * <p>A repetition stores its body only once, and a subexpression may be shared, so a small tree can stand for a huge
 * automaton. Each node therefore records its expanded size, which lets a construction refuse an expression before
 * expanding any of it. A tree may have any depth, because no code traverses a tree recursively.
 */
public final class Regex {
    /** The maximum count of a repetition that has no maximum. */
    public static final int UNBOUNDED = -1;

    /** Matches only the empty word. */
    public static final Regex EMPTY = new Regex(Kind.SEQUENCE, SymbolSet.ALL, List.of(), 0, 0);

    /**
     * The cap on recorded sizes. The cap is above every limit, yet small enough that multiplying it by a repetition
     * count cannot overflow a long.
     */
    private static final long MAX_RECORDED_SIZE = 1L << 31;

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
                MAX_RECORDED_SIZE,
                switch (kind) {
                    case SYMBOLS -> 0;
                    case SEQUENCE -> inner + Math.max(0, parts.size() - 1);
                    case CHOICE -> inner + 2L * parts.size();
                    case REPEAT -> (inner + 1) * length() + (max == UNBOUNDED ? 1 : -1);
                });
    }

    /** Returns an expression that matches any one of the symbols. */
    public static Regex of(SymbolSet symbols) {
        return new Regex(Kind.SYMBOLS, symbols, List.of(), 0, 0);
    }

    public static Regex sequence(List<Regex> parts) {
        return parts.size() == 1 ? parts.get(0) : new Regex(Kind.SEQUENCE, SymbolSet.ALL, List.copyOf(parts), 0, 0);
    }

    public static Regex choice(List<Regex> parts) {
        return parts.size() == 1 ? parts.get(0) : new Regex(Kind.CHOICE, SymbolSet.ALL, List.copyOf(parts), 0, 0);
    }

    /**
     * Returns an expression that matches from {@code min} to {@code max} repetitions of this expression. The maximum
     * may be {@link #UNBOUNDED}.
     */
    public Regex repeat(int min, int max) {
        if (min < 0 || (max != UNBOUNDED && max < min)) {
            throw new IllegalArgumentException("cannot repeat from " + min + " to " + max + " times");
        }
        if (max == 0) {
            return EMPTY;
        }
        // Such a repetition would add a tree node but no NFA state. Leaving it out means that the number of states
        // bounds the cost of traversing the tree.
        if (max == 1 && (min == 1 || nullable)) {
            return this;
        }
        return new Regex(Kind.REPEAT, SymbolSet.ALL, List.of(this), min, max);
    }

    /** Returns whether this expression matches the empty word. */
    public boolean nullable() {
        return nullable;
    }

    /**
     * Returns, in O(1), the number of states that {@link Thompson} builds for this expression. The number is exact if
     * it fits in an int.
     */
    public long states() {
        return innerStates + 2;
    }

    /** Returns whether this expression is a leaf, as made by {@link #of}. */
    public boolean isSymbolSet() {
        return kind == Kind.SYMBOLS;
    }

    /** Returns the symbols that this leaf matches. The result has a meaning only if {@link #isSymbolSet} is true. */
    public SymbolSet symbols() {
        return symbols;
    }

    Kind kind() {
        return kind;
    }

    /** Returns the subexpressions as they were written, so a repetition has only one. */
    List<Regex> parts() {
        return parts;
    }

    /**
     * Returns the number of parts, counting each copy of a repetition's body as a part. The last copy of an unbounded
     * repetition is a loop.
     */
    int length() {
        return kind != Kind.REPEAT ? parts.size() : max == UNBOUNDED ? Math.max(min, 1) : max;
    }

    Regex part(int index) {
        return parts.get(kind == Kind.REPEAT ? 0 : index);
    }

    /** Returns whether this is a repetition that may end before the copy with this index. */
    boolean mayEndBefore(int index) {
        return kind == Kind.REPEAT && index >= min;
    }

    /** Returns whether the part with this index is a loop: the last copy of an unbounded repetition. */
    boolean loopsAt(int index) {
        return max == UNBOUNDED && index == length() - 1;
    }
}
