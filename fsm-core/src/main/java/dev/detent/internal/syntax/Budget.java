package dev.detent.internal.syntax;

import dev.detent.Limit;
import dev.detent.internal.automata.AutomatonLimits;
import dev.detent.internal.automata.BudgetExceededException;
import dev.detent.internal.automata.TooManyEdgesException;
import dev.detent.internal.diagnostic.Limits;
import java.util.function.Supplier;

/**
 * Enforces the limits on one piece of work, such as building a lexer or parsing a text. Throws a
 * {@link TooLargeException} when a limit is exceeded. Not thread-safe.
 */
public final class Budget {
    private final Limits limits;
    private final String subject;
    private final AutomatonLimits automatonLimits;
    private long work;
    private long edges;

    /** Creates a budget whose error messages start with the subject, such as "the pattern". */
    public Budget(Limits limits, String subject) {
        this.limits = limits;
        this.subject = subject;
        automatonLimits =
                new AutomatonLimits(limits.get(Limit.STATES), limits.get(Limit.TRANSITIONS), limits.get(Limit.WORK));
    }

    /** Returns this budget's limits in the form that the automata package takes. */
    public AutomatonLimits automatonLimits() {
        return automatonLimits;
    }

    public void addWork(long units) {
        work += units;
        if (work > automatonLimits.work()) {
            throw exceeded(Limit.WORK);
        }
    }

    public void addEdges(long count) {
        edges += count;
        if (edges > automatonLimits.edges()) {
            throw exceeded(Limit.TRANSITIONS);
        }
    }

    public void requireStates(long count) {
        if (count > automatonLimits.states()) {
            throw exceeded(Limit.STATES);
        }
    }

    public void requireNesting(int depth) {
        if (depth > limits.get(Limit.NESTING)) {
            throw exceeded(Limit.NESTING);
        }
    }

    /**
     * Returns the result of a construction from the automata package. If the construction exceeds a limit, throws a
     * {@link TooLargeException} that names the {@link Limit} which a user can raise.
     */
    public <T> T construct(Supplier<T> construction) {
        try {
            return construction.get();
        } catch (BudgetExceededException refusal) {
            throw exceeded(
                    refusal.budget() == BudgetExceededException.ExceededLimit.STATES ? Limit.STATES : Limit.WORK);
        } catch (TooManyEdgesException refusal) {
            throw exceeded(Limit.TRANSITIONS);
        }
    }

    private TooLargeException exceeded(Limit limit) {
        String excess = switch (limit) {
            case STATES -> " needs more than %,d states";
            case TRANSITIONS -> " needs more than %,d transitions";
            case NESTING -> " nests brackets more than %,d deep";
            default -> " needs more than %,d units of work";
        };
        return new TooLargeException(limit, limits, subject + excess);
    }
}
