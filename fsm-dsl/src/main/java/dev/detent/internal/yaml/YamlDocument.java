package dev.detent.internal.yaml;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import dev.detent.internal.input.ReadingBudget;
import java.util.List;
import java.util.Optional;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;

/** Runs SnakeYAML's parser over a text, which must contain exactly one document. */
final class YamlDocument {
    private YamlDocument() {}

    /**
     * Returns the only document of the source, or empty after reporting why there is not exactly one valid document.
     */
    static Optional<YamlNode> parse(SourceText source, FileKind kind, ReadingBudget budget, Findings findings) {
        if (!SyntaxErrors.checkPrintable(source, kind, findings)) {
            return Optional.empty();
        }
        TextReader reader = TextReader.ofFile(source.text());
        // The default options are enough. Of their limits, only the one on code points applies to the parser's events,
        // and TextReader does not count toward that limit.
        Parser parser = new ParserImpl(reader, new LoaderOptions());
        YamlTree tree = new YamlTree(source, budget, findings);
        try {
            while (!parser.checkEvent(Event.ID.StreamEnd)) {
                if (!tree.accept(parser.getEvent())) {
                    return Optional.empty();
                }
            }
        } catch (NumberFormatException e) {
            // The scanner throws this exception for an escape that is cut short or is beyond the range of an int.
            SyntaxErrors.reportEscape(SourceSpan.at(source, reader.getIndex()), findings);
            return Optional.empty();
        } catch (YAMLException e) {
            // A tag consumes the comma after it, so a syntax error after a tag comes from a mistake that has already
            // been reported.
            if (!tree.sawTag()) {
                SyntaxErrors.report(source, e, reader.getIndex(), findings);
            }
            return Optional.empty();
        }
        return singleDocument(tree.documents(), source, kind, findings);
    }

    private static Optional<YamlNode> singleDocument(
            List<YamlNode> documents, SourceText source, FileKind kind, Findings findings) {
        if (documents.isEmpty()) {
            findings.add(
                    DiagnosticCode.SYNTAX, SourceSpan.startOf(source), "the file is empty", kind.requiredKeyHelp());
        } else if (documents.size() > 1) {
            findings.add(
                    DiagnosticCode.SYNTAX,
                    documents.get(1).place(),
                    "a second YAML document starts here",
                    "keep one " + kind.noun() + " in a file, or remove the '---' above");
        }
        return documents.size() == 1 ? Optional.of(documents.get(0)) : Optional.empty();
    }
}
