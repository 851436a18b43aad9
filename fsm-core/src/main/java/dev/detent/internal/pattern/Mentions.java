package dev.detent.internal.pattern;

import dev.detent.internal.diagnostic.Excerpt;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.syntax.Budget;
import dev.detent.internal.syntax.Production;
import dev.detent.internal.syntax.Reducer;
import dev.detent.internal.syntax.SyntaxException;
import dev.detent.internal.syntax.Token;
import dev.detent.internal.syntax.TooLargeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The first reading of a pattern: checks its syntax and its size, and lists the names in it. */
final class Mentions implements Reducer<Token> {
    /** A name, and the stretch of its pattern that it takes. */
    record Mention(String name, int offset, int length) {}

    private final Budget budget;
    private final List<Mention> names = new ArrayList<>();
    private int depth;
    private int offset;

    private Mentions(Budget budget) {
        this.budget = budget;
    }

    /** In written order; empty after reporting a mistake. */
    static Optional<List<Mention>> in(Excerpt pattern, Budget budget, Limits limits, Findings findings) {
        Mentions mentions = new Mentions(budget);
        try {
            PatternSyntax.LANGUAGE.parse(pattern.text(), mentions);
            return Optional.of(mentions.names);
        } catch (SyntaxException mistake) {
            PatternSyntax.report(mistake, pattern, findings);
        } catch (TooLargeException refusal) {
            refusal.report(limits, pattern.placeAt().apply(mentions.offset), findings);
        }
        return Optional.empty();
    }

    @Override
    public Token token(Token token) {
        offset = token.offset();
        budget.addEdges(1);
        if (token.kind().equals(PatternSyntax.NAME)) {
            names.add(
                    new Mention(PatternSyntax.name(token), offset, token.text().length()));
        } else if (token.kind().equals("(")) {
            budget.requireNesting(++depth);
        } else if (token.kind().equals(")")) {
            depth--;
        }
        return token;
    }

    @Override
    public Token reduce(Production production, List<Token> children) {
        return children.get(0);
    }
}
