package dev.detent.internal.pattern;

import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.syntax.Budget;
import dev.detent.internal.syntax.Production;
import dev.detent.internal.syntax.Reducer;
import dev.detent.internal.syntax.SyntaxException;
import dev.detent.internal.syntax.Token;
import dev.detent.internal.syntax.TooLargeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The first of the two passes over a pattern. It checks the pattern's syntax and size, and lists the names that the
 * pattern mentions.
 */
final class PatternReferences implements Reducer<Token> {
    /** A mention of a name, with its offset and length in the pattern's text. */
    record Reference(String name, int offset, int length) {}

    private final Budget budget;
    private final List<Reference> names = new ArrayList<>();
    private int depth;
    private int offset;

    private PatternReferences(Budget budget) {
        this.budget = budget;
    }

    /** Returns the pattern's references in written order, or nothing after reporting a mistake. */
    static Optional<List<Reference>> in(SourceExcerpt pattern, Budget budget, Limits limits, Findings findings) {
        PatternReferences references = new PatternReferences(budget);
        try {
            PatternSyntax.GRAMMAR.parse(pattern.text(), references);
            return Optional.of(references.names);
        } catch (SyntaxException mistake) {
            PatternSyntax.report(mistake, pattern, findings);
        } catch (TooLargeException refusal) {
            refusal.report(limits, pattern.placeAt().apply(references.offset), findings);
        }
        return Optional.empty();
    }

    @Override
    public Token token(Token token) {
        offset = token.offset();
        budget.addEdges(1);
        if (token.kind().equals(PatternSyntax.NAME)) {
            names.add(new Reference(
                    PatternSyntax.name(token), offset, token.text().length()));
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
