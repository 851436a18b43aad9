package dev.detent.internal.syntax;

import dev.detent.Diagnostic;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The result of reading a text with a user's grammar. If the grammar has a conflict, the text is split into tokens but
 * not parsed.
 *
 * @param tokens the tokens of the text, up to the first character that does not start a token
 */
public record ParsedText(List<Token> tokens, Optional<ParseTree> tree, Optional<Diagnostic> error) {
    /** Reads the text. An error refers to the text by the given source name. */
    public static ParsedText of(CompiledGrammar grammar, String sourceName, String text, Limits limits) {
        SourceText source = new SourceText(sourceName, text);
        List<Token> tokens = new ArrayList<>();
        List<ParseTree> trees = new ArrayList<>();
        Optional<Diagnostic> error = attempt(() -> grammar.scan(text, tokens::add), source, limits);
        if (grammar.conflicts().isEmpty()) {
            // The parser's error replaces the lexer's, because the parser stops no later than the lexer does and knows
            // better what was expected.
            error = attempt(() -> trees.add(ParseTree.of(grammar, text, limits)), source, limits);
        }
        return new ParsedText(tokens, trees.stream().findFirst(), error);
    }

    private static Optional<Diagnostic> attempt(Runnable reading, SourceText source, Limits limits) {
        Findings findings = new Findings();
        try {
            reading.run();
        } catch (SyntaxException mistake) {
            SourceSpan start = SourceSpan.at(source, mistake.offset());
            int width = source.text().codePointCount(mistake.offset(), mistake.offset() + mistake.length());
            boolean atSpace = width > 0 && Character.isWhitespace(source.text().charAt(mistake.offset()));
            findings.add(
                    DiagnosticCode.SYNTAX,
                    new SourceSpan(source, start.line(), start.column(), width),
                    mistake.getMessage(),
                    atSpace
                            ? "to allow white space between tokens, give the grammar a 'skip' that matches it"
                            : "compare the tokens with the rules; a symbol with no rule and no token is a literal");
        } catch (TooLargeException tooLarge) {
            tooLarge.report(limits, SourceSpan.startOf(source), findings);
        }
        return findings.list().stream().findFirst();
    }
}
