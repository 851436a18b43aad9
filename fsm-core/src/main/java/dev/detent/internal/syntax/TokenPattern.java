package dev.detent.internal.syntax;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.automata.Regex;
import dev.detent.internal.diagnostic.NameSuggester;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/**
 * Parses a regular expression over code points. This is the only hand-written parser in the package: it cannot be
 * generated from a grammar, because building any grammar's lexer requires it.
 */
final class TokenPattern {
    /** The whole pattern, or a parenthesized group that has not been closed yet. */
    private static final class Group {
        final int offset;
        final List<Regex> branches = new ArrayList<>();
        final List<Regex> parts = new ArrayList<>();

        Group(int offset) {
            this.offset = offset;
        }

        void endBranch() {
            branches.add(Regex.sequence(parts));
            parts.clear();
        }

        Regex close() {
            endBranch();
            return Regex.choice(branches);
        }
    }

    private final CharacterReader in;
    private final Map<String, Regex> definitions;
    private final Budget budget;
    private final Deque<Group> outer = new ArrayDeque<>();
    private Group group = new Group(0);

    private TokenPattern(String pattern, Map<String, Regex> definitions, Budget budget) {
        in = new CharacterReader(pattern);
        this.definitions = definitions;
        this.budget = budget;
    }

    /**
     * Returns the expression that the pattern denotes. Throws a {@link SyntaxException} if the pattern is malformed,
     * and a {@link TooLargeException} if the budget runs out.
     */
    static Regex parse(String pattern, Map<String, Regex> definitions, Budget budget) {
        // A char becomes at most one edge before repetitions are expanded, so counting the chars bounds the size of the
        // tree.
        budget.addEdges(pattern.length());
        TokenPattern parser = new TokenPattern(pattern, definitions, budget);
        while (!parser.in.atEnd()) {
            parser.step();
        }
        if (!parser.outer.isEmpty()) {
            throw new SyntaxException("this '(' is never closed; write \\( for the character", parser.group.offset, 1);
        }
        Regex regex = parser.group.close();
        budget.requireStates(regex.states());
        return regex;
    }

    private void step() {
        int offset = in.offset();
        String next = String.valueOf(in.peek());
        if (in.take("(")) {
            outer.push(group);
            budget.requireNesting(outer.size());
            group = new Group(offset);
        } else if (in.take(")")) {
            if (outer.isEmpty()) {
                throw new SyntaxException("this ')' closes nothing; write \\) for the character", offset, 1);
            }
            Regex inner = group.close();
            group = outer.pop();
            group.parts.add(inner);
        } else if (in.take("|")) {
            group.endBranch();
        } else if (in.take("*") || in.take("+") || in.take("?")) {
            repeat(next, offset);
        } else if (in.take("^") || in.take("$")) {
            throw new SyntaxException("a token has no anchors; write \\" + next + " for the character", offset, 1);
        } else if (next.equals("{")) {
            braces(in.braces(), offset);
        } else {
            group.parts.add(Regex.of(in.set()));
        }
    }

    private void braces(String braces, int offset) {
        if (!Character.isUnicodeIdentifierStart(braces.codePointAt(1)) && braces.charAt(1) != '_') {
            repeat(braces, offset);
            return;
        }
        String name = braces.substring(1, braces.length() - 1);
        Regex defined = definitions.get(name);
        if (defined == null) {
            throw new SyntaxException(
                    quote(name) + " is not defined before this; "
                            + NameSuggester.help(name, definitions.keySet(), "earlier definitions"),
                    offset,
                    braces.length());
        }
        group.parts.add(defined);
    }

    private void repeat(String operator, int offset) {
        int last = group.parts.size() - 1;
        if (last < 0) {
            throw new SyntaxException(
                    quote(operator) + " has nothing to repeat; write \\" + operator.charAt(0) + " for the character",
                    offset,
                    operator.length());
        }
        group.parts.set(last, Repetition.apply(group.parts.get(last), operator, offset));
    }
}
