package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import dev.detent.internal.input.ReadingBudget;
import dev.detent.internal.input.TextInput;
import dev.detent.internal.input.XmlParsers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.ext.Locator2;

/** Builds the tree of a document's SCXML elements. The tree's depth is bounded, so that later passes may recurse. */
final class XmlTree extends DefaultHandler2 {
    private static final String NAMESPACE = "http://www.w3.org/2005/07/scxml";

    /**
     * The cost of an element or an attribute in the reading budget. Each takes this many times the memory of a YAML
     * value.
     */
    private static final int PARTS_PER_ITEM = 2;

    /** Thrown to stop the parser after an error has been reported. */
    private static final class StopParsingException extends SAXException {
        private static final long serialVersionUID = 1L;
    }

    private final TextInput input;
    private final byte[] bytes;
    private final ReadingBudget budget;
    private final Findings findings;
    private final Deque<Element> open = new ArrayDeque<>();
    private int openForeign;
    private @Nullable Element root;
    private @Nullable Locator2 locator;
    private @Nullable SourceText source;
    private @Nullable TagLocator tags;

    private XmlTree(TextInput input, byte[] bytes, ReadingBudget budget, Findings findings) {
        this.input = input;
        this.bytes = bytes;
        this.budget = budget;
        this.findings = findings;
    }

    /** Returns the {@code <scxml>} element, or empty after reporting why the document cannot be read. */
    static Optional<Element> parse(TextInput input, byte[] bytes, ReadingBudget budget, Findings findings) {
        XmlTree tree = new XmlTree(input, bytes, budget, findings);
        try {
            XmlParsers.reportingTo(tree).parse(new InputSource(new ByteArrayInputStream(bytes)));
            return Optional.ofNullable(tree.root);
        } catch (StopParsingException e) {
            return Optional.empty();
        } catch (SAXException | IOException e) {
            // The bytes are in memory, so only their encoding can be the cause of an IOException.
            SourceSpan start = SourceSpan.startOf(tree.source());
            if (e instanceof IOException) {
                tree.reportEncoding(start, "the file's encoding cannot be read: " + e.getMessage());
            } else {
                tree.reportMalformed(start, e);
            }
            return Optional.empty();
        }
    }

    @Override
    public void setDocumentLocator(Locator given) {
        locator = (Locator2) given;
    }

    @Override
    public void fatalError(SAXParseException e) throws SAXException {
        SourceSpan place = source().nearest(e.getLineNumber(), e.getColumnNumber());
        if (e.getException() instanceof IOException) {
            // The parser decodes ahead of the position that it reports, so that position is before the bad byte.
            int bad = source().text().indexOf('\uFFFD');
            reportEncoding(bad < 0 ? place : SourceSpan.at(source(), bad), "the file is not " + charset() + " text");
        } else if (source().text().isBlank()) {
            findings.add(
                    DiagnosticCode.SYNTAX,
                    place,
                    "the file is empty",
                    "a workflow needs <scxml> with at least one <state>");
        } else {
            reportMalformed(place, e);
        }
        throw new StopParsingException();
    }

    private void reportEncoding(SourceSpan place, String message) {
        findings.add(DiagnosticCode.SYNTAX, place, message, "save it as UTF-8, or name its encoding in <?xml ... ?>");
    }

    private void reportMalformed(SourceSpan place, Exception e) {
        findings.add(
                DiagnosticCode.SYNTAX,
                place,
                "the file is not well-formed XML: " + e.getMessage(),
                "a file that ends in .scxml or .xml is read as SCXML; in a value, write & as &amp; and < as &lt;");
    }

    /**
     * Rejects a DOCTYPE. The parser calls this method before it reads any declaration, so no entity is ever defined.
     */
    @Override
    public void startDTD(String element, @Nullable String publicId, @Nullable String systemId) throws SAXException {
        findings.add(
                DiagnosticCode.UNSUPPORTED,
                tags().next("!DOCTYPE"),
                "a DOCTYPE is not supported",
                "remove it, and write out any entities that it declares");
        throw new StopParsingException();
    }

    @Override
    public void startElement(String uri, String local, String qualified, Attributes given) throws SAXException {
        SourceSpan place = tags().next(qualified);
        if (open.isEmpty()) {
            checkRoot(uri, local, place);
        }
        if (open.size() + openForeign > ReadingBudget.MAX_DEPTH) {
            budget.reportTooDeep("elements", place);
            throw new StopParsingException();
        }
        if (openForeign > 0 || isForeign(uri)) {
            startForeign(uri, local, qualified, place);
            return;
        }
        if (Element.isState(local) && open.size() > budget.limits().get(Limit.NESTING)) {
            budget.limits().report(Limit.NESTING, place, "states are nested more than %,d deep", findings);
            throw new StopParsingException();
        }
        budget.spend(PARTS_PER_ITEM * (1L + given.getLength()), place);
        open.push(new Element(local, place, attributes(given), new ArrayList<>(), false));
    }

    private void startForeign(String uri, String local, String qualified, SourceSpan place) {
        Optional<ForeignElements.Refusal> refusal = ForeignElements.ofInclude(uri, local, qualified);
        if (refusal.isEmpty() && openForeign == 0) {
            refusal = ForeignElements.ofChild(open.element().name(), uri, local, qualified);
        } else if (!isForeign(uri)) {
            refusal = ForeignElements.ofEnclosed(local, qualified);
        }
        refusal.ifPresent(reason -> {
            findings.add(DiagnosticCode.UNSUPPORTED, place, reason.message(), reason.help());
            open.push(open.pop().asPartial());
        });
        openForeign++;
    }

    @Override
    public void endElement(String uri, String local, String qualified) {
        if (openForeign > 0) {
            openForeign--;
        } else if (open.size() == 1) {
            root = open.pop();
        } else {
            Element closed = open.pop();
            open.element().children().add(closed);
        }
    }

    private void checkRoot(String uri, String local, SourceSpan place) throws StopParsingException {
        if (!local.equals("scxml") || isForeign(uri)) {
            findings.add(
                    DiagnosticCode.SYNTAX,
                    place,
                    "the document is not SCXML: its root is " + quote(local)
                            + (isForeign(uri) ? " in the namespace " + quote(uri) : ""),
                    "start with <scxml xmlns=\"" + NAMESPACE + "\">");
            throw new StopParsingException();
        }
    }

    private List<Attribute> attributes(Attributes given) {
        List<Attribute> own = new ArrayList<>();
        for (int i = 0; i < given.getLength(); i++) {
            if (!isForeign(given.getURI(i))) {
                Attribute attribute = tags().attribute(given.getQName(i), given.getLocalName(i), given.getValue(i));
                budget.spend(attribute.extraWordCount(), attribute.place());
                own.add(attribute);
            }
        }
        return List.copyOf(own);
    }

    private static boolean isForeign(String uri) {
        return !uri.isEmpty() && !uri.equals(NAMESPACE);
    }

    private TagLocator tags() {
        if (tags == null) {
            tags = new TagLocator(source());
        }
        return tags;
    }

    /**
     * Returns the decoded text, which is used only to locate findings. The text is decoded on first use, because by
     * then the parser knows the encoding.
     */
    private SourceText source() {
        if (source == null) {
            String text = new String(bytes, charset());
            source = input.source(text.startsWith("\uFEFF") ? text.substring(1) : text, budget.limits());
        }
        return source;
    }

    private Charset charset() {
        try {
            return locator == null ? UTF_8 : Charset.forName(requireNonNullElse(locator.getEncoding(), "UTF-8"));
        } catch (IllegalArgumentException unknownToJava) {
            return UTF_8;
        }
    }
}
