package dev.detent.internal.scxml;

import dev.detent.internal.input.XmlParsers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.ext.DefaultHandler2;

/**
 * Finds the {@code <data>} elements whose value is their content. The tree of elements has neither text nor the
 * elements of other namespaces, so there such a variable looks like one that is undefined.
 */
final class InlineData extends DefaultHandler2 implements Supplier<Set<String>> {
    private final byte[] document;
    private final Set<String> ids = new HashSet<>();
    private boolean isRead;
    private @Nullable String openId;

    /** Prepares to search a document, which is parsed again only if the result is asked for. */
    InlineData(byte[] document) {
        this.document = document;
    }

    /** Returns the ids of those elements. The document must have been parsed without an error before. */
    @Override
    public Set<String> get() {
        if (!isRead) {
            isRead = true;
            try {
                XmlParsers.reportingTo(this).parse(new InputSource(new ByteArrayInputStream(document)));
            } catch (SAXException | IOException e) {
                throw new IllegalStateException("a document that has been parsed cannot be parsed again", e);
            }
        }
        return ids;
    }

    @Override
    public void startElement(String uri, String local, String qualified, Attributes attributes) {
        if (openId != null) {
            ids.add(openId.strip());
        }
        openId = local.equals("data") ? attributes.getValue("id") : null;
    }

    @Override
    public void characters(char[] text, int start, int length) {
        if (openId != null && !new String(text, start, length).isBlank()) {
            ids.add(openId.strip());
        }
    }

    @Override
    public void endElement(String uri, String local, String qualified) {
        openId = null;
    }
}
