package dev.detent.internal.pattern;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.internal.automata.Regex;
import dev.detent.internal.automata.SymbolSet;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.syntax.Budget;
import dev.detent.internal.syntax.Production;
import dev.detent.internal.syntax.Reducer;
import dev.detent.internal.syntax.Repetition;
import dev.detent.internal.syntax.SyntaxException;
import dev.detent.internal.syntax.Token;
import dev.detent.internal.syntax.TooLargeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The second of the two passes over a pattern, which runs once the names are resolved. It builds a {@link Regex} tree
 * whose symbols are event numbers. All uses of a definition share the definition's tree, so nothing is expanded here.
 * The size of each part is checked as soon as the part is complete.
 */
final class PatternTranslator implements Reducer<PatternTranslator.Subpattern> {
    /**
     * A parsed part of a pattern: its first token, and the branches of a choice, the elements of a sequence or the
     * members of a set. Later reductions may add to the list.
     */
    record Subpattern(Token first, List<Regex> parts) {
        static Subpattern of(Token first, Regex regex) {
            return new Subpattern(first, new ArrayList<>(List.of(regex)));
        }

        Regex only() {
            return parts.get(0);
        }
    }

    /** Receives each name, dot and bracketed set with its char offsets, and returns the node to use for that atom. */
    interface AtomMapper {
        Regex map(Regex meaning, int start, int end);
    }

    private final Map<String, Regex> regexByName = new HashMap<>();
    private final Budget budget;
    private final AtomMapper atoms;

    /** The token at which the error is reported if a limit is exceeded. */
    private Token errorToken = new Token("", "", 0);

    private PatternTranslator(Budget budget, AtomMapper atoms) {
        this.budget = budget;
        this.atoms = atoms;
    }

    /**
     * Returns the pattern's tree, or nothing after reporting the first mistake. Translation stops at that mistake,
     * because later definitions and the pattern may depend on the text that contains it.
     */
    static Optional<Regex> of(
            SourceExcerpt pattern,
            Map<String, SourceExcerpt> definitions,
            PatternNameResolver names,
            Limits limits,
            Findings findings) {
        return of(pattern, definitions, names, (meaning, start, end) -> meaning, limits, findings);
    }

    /** Translates the pattern with each atom replaced by the node that the mapper returns for it. */
    static Optional<Regex> of(
            SourceExcerpt pattern,
            Map<String, SourceExcerpt> definitions,
            PatternNameResolver names,
            AtomMapper atoms,
            Limits limits,
            Findings findings) {
        PatternTranslator translator = new PatternTranslator(new Budget(limits, "the pattern"), atoms);
        for (String event : names.events()) {
            translator.regexByName.put(event, Regex.of(SymbolSet.of(translator.regexByName.size())));
        }
        for (String name : names.definitionsInOrder()) {
            Optional<Regex> meaning = translator.read(requireNonNull(definitions.get(name)), limits, findings);
            if (meaning.isEmpty()) {
                return meaning;
            }
            translator.regexByName.put(name, meaning.get());
        }
        return translator.read(pattern, limits, findings);
    }

    private Optional<Regex> read(SourceExcerpt text, Limits limits, Findings findings) {
        try {
            Subpattern whole = PatternSyntax.GRAMMAR.parse(text.text(), this);
            return Optional.of(checked(Regex.choice(whole.parts()), whole.first()));
        } catch (SyntaxException mistake) {
            PatternSyntax.report(mistake, text, findings);
        } catch (TooLargeException refusal) {
            refusal.report(
                    limits, text.place(errorToken.offset(), errorToken.text().length()), findings);
        }
        return Optional.empty();
    }

    @Override
    public Subpattern token(Token token) {
        errorToken = token;
        return new Subpattern(token, List.of());
    }

    @Override
    public Subpattern reduce(Production production, List<Subpattern> children) {
        Subpattern left = children.get(0);
        Subpattern right = children.get(children.size() - 1);
        return switch (production.head()) {
            case "Choice" -> extend(children, Regex.sequence(right.parts()));
            case "Sequence" -> extend(children, right.only());
            case "Members" -> extend(children, member(right.first()));
            case "Repeat" ->
                children.size() == 1 ? left : Subpattern.of(left.first(), repeat(left.only(), right.first()));
            default -> Subpattern.of(left.first(), atom(children));
        };
    }

    /**
     * Returns a new list of the one part if the production has a single child. Otherwise appends the part to the first
     * child's list, and returns that list.
     */
    private static Subpattern extend(List<Subpattern> children, Regex part) {
        Subpattern list = children.get(0);
        if (children.size() == 1) {
            return Subpattern.of(list.first(), part);
        }
        list.parts().add(part);
        return list;
    }

    private Regex repeat(Regex body, Token operator) {
        return checked(Repetition.apply(body, operator.text(), operator.offset()), operator);
    }

    private Regex atom(List<Subpattern> children) {
        Token first = children.get(0).first();
        if (first.kind().equals("(")) {
            return Regex.choice(children.get(1).parts());
        }
        Regex meaning = switch (first.kind()) {
            case "." -> Regex.of(SymbolSet.ALL);
            case "[" -> Regex.of(union(children.get(1)));
            case "[^" -> Regex.of(union(children.get(1)).complement());
            default -> regexOf(first);
        };
        Token last = children.get(children.size() - 1).first();
        return atoms.map(meaning, first.offset(), last.offset() + last.text().length());
    }

    private Regex member(Token name) {
        Regex meaning = regexOf(name);
        if (!meaning.isSymbolSet()) {
            throw new SyntaxException(
                    quote(PatternSyntax.name(name)) + " cannot be in a set, as it is not defined as one event or a set",
                    name.offset(),
                    name.text().length());
        }
        budget.addWork(meaning.symbols().ranges());
        return meaning;
    }

    private static SymbolSet union(Subpattern members) {
        return SymbolSet.union(members.parts().stream().map(Regex::symbols).toList());
    }

    private Regex regexOf(Token name) {
        return requireNonNull(regexByName.get(PatternSyntax.name(name)));
    }

    private Regex checked(Regex regex, Token blamed) {
        errorToken = blamed;
        budget.requireStates(regex.states());
        return regex;
    }
}
