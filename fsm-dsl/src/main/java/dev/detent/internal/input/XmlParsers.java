package dev.detent.internal.input;

import java.util.List;
import java.util.Locale;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;

/**
 * Creates the JDK's own XML parser, even if another parser is on the class path. The parser is configured to open no
 * external resource and to print nothing.
 */
public final class XmlParsers {
    private static final List<String> FEATURES_OFF = List.of(
            "http://xml.org/sax/features/external-general-entities",
            "http://xml.org/sax/features/external-parameter-entities",
            "http://apache.org/xml/features/nonvalidating/load-external-dtd");

    /**
     * The property for the parser's limit on depth. That limit is turned off, because its default differs between JDKs
     * and each reader has a limit of its own.
     */
    private static final String DEPTH_LIMIT = "http://www.oracle.com/xml/jaxp/properties/maxElementDepth";

    private XmlParsers() {}

    public static XMLReader reportingTo(DefaultHandler2 handler) {
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setNamespaceAware(true);
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            XMLReader reader = factory.newSAXParser().getXMLReader();
            for (String feature : FEATURES_OFF) {
                reader.setFeature(feature, false);
            }
            reader.setProperty(DEPTH_LIMIT, "0");
            reader.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
            reader.setProperty("http://xml.org/sax/properties/lexical-handler", handler);
            reader.setContentHandler(handler);
            reader.setErrorHandler(handler);
            return reader;
        } catch (ParserConfigurationException | SAXException e) {
            throw new IllegalStateException("the JDK's XML parser cannot be set up", e);
        }
    }
}
