package dev.detent.internal.scxml;

import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.input.TextInput;
import dev.detent.internal.input.XmlParsers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.ext.DefaultHandler2;

/** Distinguishes SCXML, even if it has mistakes, from other XML by the name of the root element. */
public final class ScxmlRecognizer extends DefaultHandler2 {
    private boolean hasOtherRoot;

    private ScxmlRecognizer() {}

    /**
     * Returns false only if the input is XML whose root is not {@code <scxml>}.
     *
     * @throws UncheckedIOException if the input cannot be opened
     */
    public static boolean mayBeWorkflow(TextInput input, Limits limits) {
        return input.bytes(limits, new Findings())
                .map(ScxmlRecognizer::mayBeWorkflow)
                .orElse(true);
    }

    private static boolean mayBeWorkflow(byte[] bytes) {
        ScxmlRecognizer recognizer = new ScxmlRecognizer();
        try {
            XmlParsers.reportingTo(recognizer).parse(new InputSource(new ByteArrayInputStream(bytes)));
            return true;
        } catch (SAXException | IOException stopped) {
            return !recognizer.hasOtherRoot;
        }
    }

    /** Stops at the DOCTYPE, which already names the root, so that the parser never defines an entity. */
    @Override
    public void startDTD(String root, @Nullable String publicId, @Nullable String systemId) throws SAXException {
        stopAt(root);
    }

    @Override
    public void startElement(String uri, String local, String qualified, Attributes given) throws SAXException {
        stopAt(qualified);
    }

    private void stopAt(String root) throws SAXException {
        hasOtherRoot = !root.substring(root.indexOf(':') + 1).equalsIgnoreCase("scxml");
        throw new SAXException("only the root is read");
    }
}
