package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.input.ReadingBudget;
import dev.detent.internal.scxml.ScriptNode.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the subset of ECMAScript's expressions that may have an equivalent, by precedence climbing. */
final class ScriptParser {
    static final String FORMS = "an expression is made of data, whole numbers, strings, true, false, In('id'),"
            + " + - * %, comparisons, !, &&, || and ?:";

    static final String NAME = "[\\p{L}_$][\\p{L}\\p{M}\\p{N}_$]*+";

    /** Operators that are not supported are tokens too, so that none is read as two that are. */
    private static final Pattern TOKEN = Pattern.compile("(?sU)\\s*+((?<number>0[xX][0-9a-fA-F]++"
            + "|(?:[0-9]++\\.?+[0-9]*+|\\.[0-9]++)(?:[eE][-+]?+[0-9]++)?+)"
            + "|(?<string>'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")"
            + "|(?<name>" + NAME + "(?:\\." + NAME + ")*+)"
            + "|[=!]==|[-+*<>=!]=|\\+\\+|--|\\*\\*|&&|\\|\\||<<|>>|\\?\\?|.|\\z)");

    /** The binary operators, from the lowest precedence to the highest. */
    private static final List<Set<String>> LEVELS = List.of(
            Set.of("||"),
            Set.of("&&"),
            Set.of("==", "!=", "===", "!=="),
            Set.of("<", "<=", ">", ">="),
            Set.of("+", "-"),
            Set.of("*", "/", "%"));

    private static final Set<String> UNARY = Set.of("!", "-", "+", "typeof");

    /** Thrown when an expression is nested beyond the limit, or so deeply that it could overflow a stack. */
    static final class TooDeepScriptException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        TooDeepScriptException() {
            super(null, null, false, false);
        }
    }

    private final Matcher token;
    private final Runnable eachToken;
    private final int maxNesting;
    private int nesting;

    private ScriptParser(String text, Runnable eachToken, int maxNesting) {
        token = TOKEN.matcher(text);
        this.eachToken = eachToken;
        this.maxNesting = Math.min(maxNesting, ReadingBudget.MAX_DEPTH);
    }

    /**
     * Returns the tree of an expression, which may end with a semicolon.
     *
     * @throws UntranslatableException if the text is not an expression of the subset
     */
    static ScriptNode parse(String text, Runnable eachToken, int maxNesting) {
        ScriptParser parser = new ScriptParser(text, eachToken, maxNesting);
        parser.advance();
        ScriptNode tree = parser.conditional();
        parser.skip(";");
        if (!parser.next().isEmpty()) {
            throw parser.unexpected();
        }
        return tree;
    }

    private ScriptNode conditional() {
        ScriptNode condition = binary(0);
        if (!skip("?")) {
            return condition;
        }
        ScriptNode ifTrue = nested(this::conditional);
        expect(":");
        return node(Kind.CONDITIONAL, "?:", List.of(condition, ifTrue, nested(this::conditional)));
    }

    private ScriptNode binary(int lowestLevel) {
        ScriptNode left = unary();
        for (int level = levelOfNext(); level >= lowestLevel; level = levelOfNext()) {
            String operator = next();
            advance();
            List<ScriptNode> operands = new ArrayList<>(List.of(left, binary(level + 1)));
            while ((operator.equals("&&") || operator.equals("||")) && skip(operator)) {
                operands.add(binary(level + 1));
            }
            left = node(Kind.BINARY, operator, operands);
        }
        return left;
    }

    /** Returns the precedence of the next token, or -1 if that token is not a binary operator. */
    private int levelOfNext() {
        String operator = next();
        int level = LEVELS.size() - 1;
        while (level >= 0 && !LEVELS.get(level).contains(operator)) {
            level--;
        }
        return level;
    }

    private ScriptNode unary() {
        String text = next();
        if (UNARY.contains(text)) {
            advance();
            return node(Kind.UNARY, text, List.of(nested(this::unary)));
        }
        if (skip("(")) {
            ScriptNode inner = nested(this::conditional);
            expect(")");
            return inner;
        }
        boolean isName = token.start("name") >= 0;
        boolean isNumber = token.start("number") >= 0;
        if (!isName && !isNumber && token.start("string") < 0) {
            throw unexpected();
        }
        advance();
        return isName && skip("(")
                ? call(text)
                : node(isName ? Kind.NAME : isNumber ? Kind.NUMBER : Kind.STRING, text, List.of());
    }

    private ScriptNode call(String function) {
        List<ScriptNode> arguments = new ArrayList<>();
        while (!skip(")")) {
            if (!arguments.isEmpty()) {
                expect(",");
            }
            arguments.add(nested(this::conditional));
        }
        return node(Kind.CALL, function, arguments);
    }

    private ScriptNode nested(Supplier<ScriptNode> part) {
        if (++nesting > maxNesting) {
            throw new TooDeepScriptException();
        }
        ScriptNode node = part.get();
        nesting--;
        return node;
    }

    private static ScriptNode node(Kind kind, String text, List<ScriptNode> operands) {
        int depth = 1 + operands.stream().mapToInt(ScriptNode::depth).max().orElse(0);
        if (depth > ReadingBudget.MAX_DEPTH) {
            throw new TooDeepScriptException();
        }
        return new ScriptNode(kind, text, operands, depth);
    }

    /** Returns the next token, which is empty at the end of the text. */
    private String next() {
        return token.group(1);
    }

    private void advance() {
        eachToken.run();
        if (!token.find()) {
            throw new IllegalStateException("the parser has read past the end of the text");
        }
    }

    private boolean skip(String wanted) {
        boolean isNext = next().equals(wanted);
        if (isNext) {
            advance();
        }
        return isNext;
    }

    private void expect(String wanted) {
        if (!skip(wanted)) {
            throw unexpected();
        }
    }

    private UntranslatableException unexpected() {
        String reason = switch (next()) {
            case "" -> "it ends too soon";
            case "[", "{", "." -> "there are no arrays or objects";
            default -> quote(next()) + " cannot be read here";
        };
        return new UntranslatableException(reason, FORMS);
    }
}
